"""Rotten Apples with real cards, and the scoring that it shares with phones, by example."""

from random import Random

import pytest

from appledial.games import record, rulebook
from tests.support.records import (
    FIVE,
    STOP,
    VOID,
    correct,
    join,
    leave,
    move,
    names,
    play,
    refused,
    without,
)
from tests.support.records import rotten_header as header

PROMPT, STEVE, TO_STEVE = move("prompt", blanks=1), move("steve", rolls=[4]), move("award-steve")


def to(name):
    return [PROMPT, STEVE, move("award", to=name)]


def eden(name):
    return move("eden", player=name)


def standing(*entries):
    result = record.result(play(*entries))
    return result["picker"], [player["brown_cards"] for player in result["players"]]


def born(*days, **keys):
    return without(header(), "first") | {"birthdays": dict(zip(FIVE, days, strict=False))} | keys


@pytest.mark.parametrize(
    ("opening", "picker"),
    [
        (born("01-20", "12-30", "07-04"), "Ben"),
        (born("01-05", "01-02", "01-04"), "Cy"),
        (born("12-30", "01-09", "02-29", first="Ben"), "Ben"),
        (header(first="Cy"), "Cy"),
    ],
)
def test_newton_or_the_table_names_the_first_picker(opening, picker):
    assert standing(opening)[0] == picker


@pytest.mark.parametrize(
    ("rule", "opening"),
    [
        ("Ana and Ben tie", born("12-30", "01-09", "02-29")),
        ("nearest January 4: Ana or Ben", born("12-30", "01-09", "02-29", first="Cy")),
        ("'Zed' is not a player", born("12-30", "01-09", "02-29", first="Zed")),
        ("give every birthday", born("12-30", "01-20")),
        ("give every birthday", without(header(), "first")),
        ("'Dee' is not a player", born("12-30", "01-20", "02-02", "03-03")),
        ("MM-DD", born("02-30", "01-20", "02-02")),
        ("MM-DD", born("Jan 4", "01-20", "02-02")),
        ("2 to 12 players, not 1", header(players=1)),
        ("With no Steve the game needs 3", header(players=2, house={"no_steve": True})),
        ('"cards" must be table or phones', without(header(), "cards")),
    ],
)
def test_a_bad_header_is_refused(rule, opening):
    refused(rule, opening)


def test_the_winner_of_a_round_takes_the_brown_card_and_picks_next():
    assert standing(header(), *to("Cy")) == ("Cy", [0, 0, 1])


def test_steves_answer_scores_for_the_picker_who_stays():
    assert standing(header(players=2), PROMPT, STEVE, TO_STEVE) == ("Ana", [1, 0])


def test_three_brown_cards_win():
    game = [header(), *to("Ben"), PROMPT, STEVE, TO_STEVE, *to("Cy")]
    assert play(*game).ending is None
    state = play(*game, *to("Ben"))
    assert (names(state, state.winners), record.result(state)["picker"]) == (["Ben"], None)


@pytest.mark.parametrize("moves", [[], [PROMPT], [PROMPT, STEVE]])
def test_eden_is_open_to_the_picker_too_at_any_point(moves):
    state = play(header(), *moves, eden("Ana"))
    assert [player.eden_used for player in state.players] == [True, False, False]
    assert state.phase == play(header(), *moves).phase


@pytest.mark.parametrize(
    ("rule", "moves"),
    [
        ("a round begins with a Brown Card", [STEVE]),
        ("a round begins with a Brown Card", [TO_STEVE]),
        ("rolled for Steve's draw", [PROMPT, move("award", to="Ben")]),
        ("rolled for Steve's draw", [PROMPT, PROMPT]),
        ("must award the round", [PROMPT, STEVE, STEVE]),
        ("one or two blanks", [move("prompt", blanks=0)]),
        ("one or two blanks", [move("prompt", blanks=3)]),
        ("one roll for each blank", [move("prompt", blanks=2), STEVE]),
        ("one roll for each blank", [PROMPT, move("steve", rolls=[])]),
        ("six sides", [PROMPT, move("steve", rolls=[7])]),
        ("six sides", [move("prompt", blanks=2), move("steve", rolls=[1, 0])]),
        ("Ana is the Picker", to("Ana")),
        ("'Steve' is not a player", to("Steve")),
        ("Cy has left", [leave("Cy"), *to("Cy")]),
        ("once a game", [eden("Ben"), *to("Cy"), eden("Ben")]),
        ("once a game", [eden("Ben"), leave("Ben"), join("Ben"), eden("Ben")]),
        ("once a game", [PROMPT, eden("Ben"), VOID, eden("Ben")]),
        ("The game is over", [correct("Ben", points=2), *to("Ben"), eden("Cy")]),
        ("The game is over", [STOP, PROMPT]),
        ("no poison", [correct("Ben", poison=1)]),
        ("Bots play Apple Dearie only", [move("join", player="Circe", bot=True)]),
        ("no round to void", [VOID]),
        ("no round to void", [*to("Ben"), VOID, VOID]),
    ],
)
def test_an_illegal_move_names_its_line_and_the_rule(rule, moves):
    refused(rule, header(), *moves)


def test_the_dealer_rolls_a_die_for_each_blank():
    state, rng = play(header(), move("prompt", blanks=2)), Random(1)
    rolls = {rulebook.dealer_move(state, rng).rolls for _ in range(300)}
    assert rolls == {(a, b) for a in range(1, 7) for b in range(1, 7)}


def test_the_next_player_at_the_table_draws_for_steve():
    assert play(header(players=4, first="Dee"), leave("Ana")).neighbour == 1


def test_house_rules():
    no_steve = header(house={"no_steve": True, "brown_cards_to_win": 1})
    assert play(no_steve, PROMPT, move("award", to="Ben")).winners == (1,)
    refused("no Steve", no_steve, PROMPT, TO_STEVE)
    refused("out of order", no_steve, PROMPT, STEVE)


def test_practice_ends_at_the_first_award_with_no_winner():
    state = play(header(practice=True), PROMPT, VOID, *to("Ben"))
    assert (state.ending, state.winners) == ("practice", ())


def test_a_void_cancels_the_round_in_play_and_otherwise_the_last_award():
    assert standing(header(), *to("Ben"), PROMPT, STEVE, VOID) == ("Ben", [0, 1, 0])
    assert standing(header(), correct("Ben", points=2), *to("Ben"), VOID) == ("Ana", [0, 2, 0])


def test_only_the_pickers_leaving_voids_the_round():
    assert play(header(), PROMPT, STEVE, leave("Ben")).phase == "award"
    state = play(header(), PROMPT, STEVE, leave("Ana"))
    assert (state.phase, state.picker, state.rounds[0].void) == ("prompt", 1, True)


def test_the_last_one_at_the_table_wins():
    state = play(header(players=2), *to("Ben"), leave("Ben"))
    assert (state.ending, state.winners) == ("last-standing", (0,))


def test_a_correction_gives_eden_back():
    state = play(header(), eden("Ben"), correct("Ben", eden_used=False))
    assert not state.players[1].eden_used


def test_the_picker_is_corrected_in_mid_round_and_no_score_changes():
    state = play(header(), {"move": "prompt", "blanks": 1}, {"move": "picker", "player": "Cy"})
    assert (state.picker, state.phase) == (2, "steve")
    assert not any(player.points for player in state.players)
