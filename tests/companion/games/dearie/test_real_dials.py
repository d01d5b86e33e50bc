"""Apple Dearie with real dials, read from records as `appledial replay` reads them."""

import pytest

from appledial.games import record
from tests.support.records import (
    VOID,
    correct,
    join,
    leave,
    move,
    names,
    play,
    real_dials_header,
    refused,
    roll,
    scores,
)

HEADER = real_dials_header(players=4)
WITH_DIE = real_dials_header(players=5, house={"dial_rolls": True})
NO_APPLES = move("no-apples")


def ate(eater, face, offerer=None):
    return move("bite", eater=eater, face=face, **({"from": offerer} if offerer else {}))


def witch(state):
    return record.result(state)["witch"]


def test_each_face_scores_and_the_eater_is_the_next_witch():
    bites = [ate("Ben", "green"), ate("Cy", "yellow"), ate("Ben", "red"), ate("Ana", "purple")]
    state = play(HEADER, *bites, ate("Dee", "skull"))
    assert scores(state) == [(5, 0), (4, 0), (2, 0), (0, 1)]
    assert witch(state) == "Dee"


@pytest.mark.parametrize(("offerer", "next_witch"), [("Dee", "Dee"), (None, "Ana")])
def test_after_a_fatal_bite_the_witch_is_whoever_offered_it(offerer, next_witch):
    state = play(HEADER, correct("Ben", poison=2), ate("Ben", "skull", offerer))
    assert (witch(state), names(state, state.living)) == (next_witch, ["Ana", "Cy", "Dee"])


@pytest.mark.parametrize(
    ("moves", "ending", "winners"),
    [
        ([correct("Ben", points=8), ate("Ben", "red")], "points", ["Ben"]),
        ([leave("Cy"), leave("Dee"), correct("Ben", poison=2), ate("Ben", "skull")],
         "last-standing", ["Ana"]),
        ([ate("Ben", "red"), ate("Cy", "red"), NO_APPLES], "no-apples", ["Ben", "Cy"]),
        ([ate("Ben", "red"), ate("Cy", "red"), ate("Ben", "skull"), NO_APPLES],
         "no-apples", ["Cy"]),
        ([ate("Ben", "red"), NO_APPLES, correct("Cy", points=4)], "no-apples", ["Cy"]),
        ([NO_APPLES], "no-apples", []),
    ],
)  # fmt: skip
def test_the_printed_endings(moves, ending, winners):
    state = play(HEADER, *moves)
    assert (state.ending, names(state, state.winners)) == (ending, winners)


def test_a_void_takes_back_the_bite_and_the_witch_picks_again():
    state = play(HEADER, ate("Ben", "red"), ate("Cy", "skull"), VOID)
    assert (scores(state), witch(state)) == ([(0, 0), (3, 0), (0, 0), (0, 0)], "Ben")


def test_someone_who_arrives_can_eat_the_next_apple():
    assert witch(play(HEADER, join("Eli"), ate("Eli", "green"))) == "Eli"


def test_the_first_witch_can_be_offered_the_apple_back_only_by_the_house_rule_for_two():
    house = real_dials_header(house={"offer_back": True})
    refused("first witch", house, ate("Ana", "red"))
    state = play(house, leave("Cy"), correct("Ana", poison=2), ate("Ana", "skull"))
    assert names(state, state.winners) == ["Ben"] == names(state, [state.last_bite.offerer])


def test_each_pass_after_the_first_takes_one_off_until_the_last_must_eat():
    assert [play(WITH_DIE, *[roll(6)] * n).reduction for n in (1, 2, 3, 4)] == [0, 0, 1, 2]
    refused("must eat", WITH_DIE, *[roll(6)] * 5)
    assert play(WITH_DIE, *[roll(6)] * 4, ate("Ben", "red"), roll(6)).reduction == 0


def test_someone_who_passes_and_then_leaves_forces_nobody_to_eat():
    state = play(WITH_DIE, roll(1), roll(1), roll(1), leave("Ben"))
    assert state.can_roll


@pytest.mark.parametrize(
    ("moves", "offerers"),
    [
        ([], ["Ana", "Ben", "Dee", "Eli"]),
        ([roll(1)], ["Ana"]),
        ([roll(1), roll(1)], ["Ben", "Dee", "Eli"]),
        ([leave("Dee"), leave("Eli"), roll(1), roll(1)], ["Ben"]),
        ([leave("Eli"), roll(1), roll(1), leave("Ben")], ["Ana", "Dee"]),
    ],
)
def test_the_rolls_tell_who_could_have_offered_unless_someone_has_gone(moves, offerers):
    state = play(WITH_DIE, *moves)
    assert names(state, state.offerers(eater=2)) == offerers


@pytest.mark.parametrize(("mend", "next_witch"), [(VOID, "Ana"), (leave("Ana"), "Ben")])
def test_a_cancelled_round_begins_the_count_of_passes_again(mend, next_witch):
    state = play(WITH_DIE, roll(1), roll(2), mend)
    assert (state.rolls, state.bites, witch(state)) == ((), (), next_witch)


OUT = correct("Ben", poison=3)


@pytest.mark.parametrize(
    ("why", "entries"),
    [
        ("Ana is this round's first witch", [HEADER, ate("Ana", "red")]),
        ("Ben is out, and so cannot eat", [HEADER, OUT, ate("Ben", "red")]),
        ("Ben has left", [HEADER, leave("Ben"), ate("Ben", "red")]),
        ("'Zed' is not a player", [HEADER, ate("Zed", "red")]),
        ("'Zed' is not a player", [HEADER, ate("Ben", "red", "Zed")]),
        ("cannot also have offered", [HEADER, ate("Ben", "red", "Ben")]),
        ("Ben is out, and so cannot have offered", [HEADER, OUT, ate("Cy", "red", "Ben")]),
        ("'blue' is not allowed in \"face\"", [HEADER, ate("Ben", "blue")]),
        ('"face" is missing', [HEADER, move("bite", eater="Ben")]),
        ("'pick' is not allowed", [HEADER, move("pick", apple=0)]),
        ("needs the house rule dial_rolls", [HEADER, roll(3)]),
        ("rolls, Cy cannot have offered", [WITH_DIE, roll(3), ate("Ben", "red", "Cy")]),
        ("cannot roll 7", [WITH_DIE, roll(7)]),
        ("game is over", [HEADER, NO_APPLES, ate("Ben", "red")]),
        ("practice round", [HEADER | {"practice": True}, NO_APPLES]),
        ("Bots cannot hold real dials", [HEADER | {"bots": ["Cy"]}]),
        ("Bots cannot hold real dials", [HEADER, move("join", player="Circe", bot=True)]),
        ('"dials" must be table', [HEADER | {"dials": "real"}]),
        ("3 to 12 players", [real_dials_header(players=2)]),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(why, entries):
    refused(why, *entries)
