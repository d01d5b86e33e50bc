"""Apple Dearie's rules and rulings, by example."""

import pytest

from appledial.games import record
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import Kind
from tests.support.records import (
    EAT,
    PASS,
    STOP,
    VOID,
    apple,
    bite,
    correct,
    join,
    leave,
    move,
    names,
    offer,
    only,
    pick,
    play,
    refused,
    roll,
    scores,
    spin,
    turn,
)
from tests.support.records import dearie_header as header

RING = apple("skull", "green", "yellow", "red", "purple", start=1)
SKULLS = [only("skull")] * 8


def witch(state):
    return record.result(state)["witch"]


@pytest.mark.parametrize(
    ("face", "score"),
    [("green", (1, 0)), ("yellow", (2, 0)), ("red", (3, 0)), ("purple", (5, 0)), ("skull", (0, 1))],
)
def test_a_bite_scores_its_face_and_the_eater_is_the_next_witch(face, score):
    state = play(header(only(face), only(face)), *bite(0, "Cy"))
    assert scores(state) == [(0, 0), (0, 0), score]
    assert (witch(state), state.middle) == ("Cy", (1,))


@pytest.mark.parametrize(
    ("value", "direction", "seen"),
    [
        (2, "cw", ("yellow", "red")),
        (2, "ccw", ("skull", "purple")),
        (6, "cw", ("yellow", "red", "purple", "skull", "green", "yellow")),
    ],
)
def test_the_holder_sees_the_faces_that_pass_and_the_last_is_eaten(value, direction, seen):
    state = play(header(RING), pick(0), *turn("Ben", value, direction), EAT)
    assert state.rounds[0].turn.seen == seen
    assert state.rounds[0].eaten == seen[-1]


def test_a_passed_dial_is_turned_on_from_where_it_stands():
    state = play(header(RING), pick(0), *turn("Ben", 3), PASS, *turn("Cy", 1, "ccw"), EAT)
    assert state.rounds[0].eaten == "red"


def test_the_witch_is_whoever_waits_for_an_answer_until_it_is_a_pass():
    asked = [header(), pick(0), *turn("Ben")]
    assert witch(play(*asked)) == "Ana"
    assert (witch(play(*asked, PASS)), play(*asked, PASS).phase) == ("Ben", "roll")


def test_each_pass_after_the_first_takes_one_off_the_roll():
    passes = [*turn("Ben"), PASS, *turn("Cy"), PASS, *turn("Dee"), PASS, *turn("Eli")]
    state = play(header(players=5), pick(0), *passes)
    assert [each.steps for each in state.round.turns] == [6, 6, 5, 4]


def test_with_no_steps_there_is_no_spin_but_the_holder_sees_the_face():
    passes = [*turn("Ben", 1), PASS, *turn("Cy", 1), PASS, roll(1), offer("Dee"), PASS, roll(1)]
    game = [header(RING, players=5), pick(0), *passes]
    state = play(*game)
    assert (state.phase, state.round.turn.steps, state.round.turn.seen) == ("offer", 0, ("red",))
    refused("With 0 steps there is no spin", *game, spin())


def test_a_bite_that_puts_the_eater_out_leaves_the_offerer_witch():
    before = [header(*SKULLS, players=4), correct("Dee", poison=2)]
    state = play(*before, pick(0), *turn("Cy"), PASS, *turn("Dee"), EAT)
    assert (witch(state), names(state, state.living)) == ("Cy", ["Ana", "Ben", "Cy"])


@pytest.mark.parametrize(("points", "ending"), [(5, None), (6, "points"), (10, "points")])
def test_eleven_points_or_more_win(points, ending):
    state = play(header(*[only("purple")] * 2), correct("Ben", points=points), *bite(0, "Ben"))
    assert state.ending == ending
    assert names(state, state.winners) == (["Ben"] if ending else [])


def test_the_last_one_standing_wins_whatever_the_points_of_those_who_are_out():
    out = [correct("Cy", points=10, poison=3), correct("Ben", points=9, poison=2)]
    state = play(header(*SKULLS), *out, *bite(0, "Ben"))
    assert (state.ending, names(state, state.winners), witch(state)) == (
        "last-standing",
        ["Ana"],
        None,
    )


@pytest.mark.parametrize(
    ("corrections", "winners"),
    [
        ([correct("Cy", points=4, poison=2)], ["Cy"]),
        ([correct("Cy", points=3, poison=1)], ["Ben"]),
        ([correct("Ana", points=3)], ["Ana", "Ben"]),
        ([correct("Cy", points=9, poison=3)], ["Ben"]),
    ],
)
def test_with_no_apples_left_most_points_then_least_poison_wins(corrections, winners):
    state = play(header(only("red")), *corrections, *bite(0, "Ben"))
    assert (state.ending, names(state, state.winners)) == ("no-apples", winners)


def test_only_colour_and_skull_odds_are_public():
    apples = [apple("red", "skull"), apple("green", "red"), apple("skull", "red"), only("skull")]
    assert dearie.kinds_left(play(header(*apples))) == [
        (Kind("red", 1, 2), [0, 2]),
        (Kind(None, 0, 2), [1]),
        (Kind(None, 2, 2), [3]),
    ]
    hidden = play(header(*apples, house={"hidden_colours": True}), pick(1))
    assert (dearie.kinds_left(hidden), hidden.round.kind) == ([(Kind(), [0, 2, 3])], Kind())


ASKED = [pick(0), *turn("Ben")]


@pytest.mark.parametrize(
    ("rule", "moves"),
    [
        ("Ana must pick an apple", [roll(1)]),
        ("Ana must roll the die", [pick(0), pick(1)]),
        ("Ana must roll the die", [pick(0), spin()]),
        ("Ana must spin the dial", [pick(0), roll(1), roll(2)]),
        ("Ana must spin the dial", [pick(0), roll(1), offer("Ben")]),
        ("A witch spins only once", [pick(0), roll(1), spin(), spin("ccw")]),
        ("Ana must offer the apple", [pick(0), roll(1), spin(), EAT]),
        ("Ben must eat or pass", [*ASKED, offer("Cy")]),
        ("Ben must roll the die", [*ASKED, PASS, EAT]),
        ("Ben must roll the die", [*ASKED, PASS, pick(1)]),
        ("not in the middle", [pick(3)]),
        ("not in the middle", [pick(-1)]),
        ("not in the middle", [*bite(0, "Ben"), pick(0)]),
        ("six sides", [pick(0), roll(0)]),
        ("six sides", [pick(0), roll(7)]),
        ("'left' is not allowed in \"direction\"", [pick(0), roll(1), spin("left")]),
        ("has not held it", [pick(0), *turn("Ana")]),
        ("has not held it", [*ASKED, PASS, *turn("Ana")]),
        ("living player", [correct("Cy", poison=3), pick(0), *turn("Cy")]),
        ("'Zed' is not a player", [pick(0), *turn("Zed")]),
        ("the last player who can be asked must eat", [*ASKED, PASS, *turn("Cy"), PASS]),
        ("the last player who can be asked must eat", [correct("Cy", poison=3), *ASKED, PASS]),
        ("The game is over", [correct("Ben", points=10), *bite(0, "Ben"), pick(1)]),
        ("The game is over", [STOP, VOID]),
        ("The game is over", [correct("Ben", points=11), join("Dee")]),
        ("'award' is not allowed in \"move\"", [move("award", to="Ben")]),
        ("no Garden of Eden", [correct("Ben", eden_used=True)]),
        ("no round to void", [VOID]),
        ("no round to void", [*bite(0, "Ben"), *bite(1, "Cy"), VOID, VOID]),
    ],
)
def test_an_illegal_move_names_its_line_and_the_rule(rule, moves):
    refused(rule, header(), *moves)


def test_house_rules_move_the_goal_and_the_poison_limit():
    assert play(header(house={"points_to_win": 1}), *bite(0, "Ben")).winners == (1,)
    assert play(header(*SKULLS, house={"poison_limit": 1}), *bite(0, "Ben")).living == (0, 2)


def test_offer_back_lets_the_second_of_two_witches_pass_and_forces_the_first():
    back = [header(house={"offer_back": True}), correct("Cy", poison=3), *ASKED, PASS, *turn("Ana")]
    assert scores(play(*back, EAT))[0] == (1, 0)
    refused("must eat", *back, PASS)


def test_offer_back_does_nothing_while_three_are_in():
    game = [header(house={"offer_back": True}), *ASKED, PASS]
    refused("has not held it", *game, *turn("Ana"))
    refused("must eat", *game, *turn("Cy"), PASS)


def test_practice_ends_at_the_first_bite_that_stands_with_no_winner():
    game = [header(practice=True), pick(0), VOID]
    assert play(*game).ending is None
    state = play(*game, *bite(0, "Ben"))
    assert (state.ending, state.winners) == ("practice", ())
    assert play(*game, *bite(0, "Ben"), VOID).ending is None


@pytest.mark.parametrize(
    ("moves", "middle"),
    [
        ([pick(0)], (0, 1, 2)),
        ([pick(0), roll(3)], (0, 1, 2)),
        ([pick(0), roll(3), spin()], (1, 2)),
        ([*ASKED, PASS], (1, 2)),
        (bite(0, "Ben"), (1, 2)),
    ],
)
def test_a_void_restarts_the_round_and_returns_only_an_unseen_apple(moves, middle):
    state = play(header(), *moves, VOID)
    assert (state.middle, state.phase, witch(state)) == (middle, "pick", "Ana")
    assert scores(state) == [(0, 0)] * 3


def test_voiding_the_last_bite_brings_its_eater_back_and_reopens_the_game():
    game = [header(*SKULLS), correct("Cy", poison=3), correct("Ben", poison=2), *bite(0, "Ben")]
    assert play(*game).ending == "last-standing"
    assert (play(*game, VOID).ending, play(*game, VOID).living) == (None, (0, 1))


def test_a_correction_can_end_a_game_and_reopen_it_at_the_same_step():
    won = [header(), *ASKED, correct("Cy", points=11)]
    assert play(*won).winners == (2,)
    assert play(*won, correct("Cy", points=0)) == play(header(), *ASKED)


def test_a_late_arrival_watches_this_round_and_plays_the_next():
    refused("who is in this round", header(), pick(0), join("Dee"), *turn("Dee"))
    state = play(header(), pick(0), join("Dee"), *turn("Ben"), EAT, *bite(1, "Dee"))
    assert scores(state)[3] == (1, 0)


def test_a_holder_who_leaves_and_returns_cannot_be_offered_the_face_she_saw():
    game = [header(players=4), *ASKED, PASS, leave("Ana"), join("Ana")]
    refused("has not held it", *game, *turn("Ana"))


def test_the_round_is_void_when_its_witch_leaves_before_offering():
    state = play(header(players=4), pick(0), roll(1), spin(), leave("Ana"))
    assert (state.phase, witch(state), state.rounds[0].void) == ("pick", "Ben", True)


def test_an_offer_stands_when_its_witch_leaves():
    game = [header(*SKULLS, players=4), correct("Ben", poison=2), *ASKED, leave("Ana"), EAT]
    assert (scores(play(*game))[1], witch(play(*game))) == ((0, 3), "Cy")


def test_the_witch_offers_again_when_the_one_she_asked_leaves():
    state = play(header(players=4), *ASKED, leave("Ben"))
    assert (state.phase, names(state, dearie.candidates(state))) == ("offer", ["Cy", "Dee"])


def test_the_round_is_void_when_nobody_is_left_to_ask():
    state = play(header(), *ASKED, PASS, *turn("Cy"), leave("Cy"))
    assert (state.phase, witch(state), state.rounds[0].void) == ("pick", "Ana", True)


def test_a_stopped_game_has_no_winner():
    state = play(header(), *bite(0, "Ben"), STOP)
    assert (state.ending, state.winners) == ("stopped", ())


def test_undo_never_crosses_a_roll_a_spin_or_a_bite():
    assert not any(map(dearie.undoable, (dearie.Roll(1), dearie.Spin("cw"), dearie.Eat())))
    assert all(map(dearie.undoable, (dearie.Pick(0), dearie.Offer("Ben"), dearie.Pass())))


def test_undo_never_crosses_a_tell():
    assert not dearie.undoable(dearie.Offer("Ben", tell="sweet"))


def test_a_record_holds_a_tell_only_where_there_is_one():
    lines = record.write(play(header()).header, [dearie.Offer("Ben"), dearie.Offer("Ben", "skull")])
    assert lines.splitlines()[1:] == [
        b'{"move": "offer", "to": "Ben"}',
        b'{"move": "offer", "to": "Ben", "tell": "skull"}',
    ]


def test_a_tell_is_a_bots_and_suggests_a_skull_or_something_sweet():
    spun = [pick(0), roll(1), spin()]
    telling = move("offer", to="Ben", tell="sweet")
    assert play(header(bots=["Ana"]), *spun, telling).round.turn.tell == "sweet"
    refused("only a bot's offer has a tell", header(bots=["Ben"]), *spun, telling)
    refused("'red' is not allowed", header(bots=["Ana"]), *spun, telling | {"tell": "red"})
