import pytest
from msgspec.structs import replace

from appledial.decks.sentence import plain
from appledial.games import rulebook, seats
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import Apple
from appledial.games.house import House
from appledial.games.rotten import dealt_moves
from appledial.history.play_by_play import play_by_play
from appledial.history.summary import summarise
from appledial_languages import ENGLISH
from tests.support.finished_games import final_state, offer, poisoning, random_game
from tests.support.headers import dearie_header, showing
from tests.support.random_play import KINDS


def texts(lines):
    return [str(line.text) for line in lines]


def test_each_round_is_told_from_pick_to_bite():
    first, second = play_by_play(*poisoning()).rounds
    assert first.face == "skull"
    assert str(first.result) == "Ben eats a skull: poison 1 of 3."
    assert (
        str(second.opening)
        == "Ben picks an apple. It is red, and worth 3. It has 0 skulls in 2 faces."
    )
    assert texts(second.lines) == [
        "Ben rolls 5 and offers it to Ana.",
        "Ana passes.",
        "Ana rolls 2 and offers it to Cy.",
        "Nobody is left to ask, so Cy must eat.",
    ]
    assert str(second.result) == "Cy eats and scores 3."


def test_interruptions_stand_where_they_happened():
    header, moves = poisoning()
    moves[5:5] = [seats.Correct("Ben", poison=0)]
    moves[4:4] = [seats.Leave("Dee")]
    told = play_by_play(header, [seats.Join("Dee"), *moves])
    assert texts(told.beforehand) == ["Dee joins."]
    assert [line.interruption for line in told.rounds[0].lines] == [False, True]
    assert texts(told.rounds[0].afterwards) == ["Corrected: Ben has 0 poison."]


def test_void_and_unfinished_rounds_are_told_as_such():
    moves = [
        *(dearie.Pick(0), *offer("Ben"), dearie.Eat(), seats.Void()),
        *(dearie.Pick(1), *offer("Cy"), dearie.Eat()),
        *(dearie.Pick(2), *offer("Ana"), seats.Stop()),
    ]
    rounds = play_by_play(dearie_header(showing("red", "green", "skull")), moves).rounds
    assert [(r.face, r.void) for r in rounds] == [("red", True), ("green", False), (None, False)]
    assert str(rounds[2].result) == ""


def test_games_that_differ_only_in_secrets_differ_only_in_the_story_of_an_eaten_apple():
    def told(faces, direction, last=dearie.Eat):
        header = dearie_header((Apple(faces, 0),))
        spin = dearie.Spin(direction)
        moves = [dearie.Pick(0), dearie.Roll(1), spin, dearie.Offer("Ben"), dearie.Pass()]
        return play_by_play(header, [*moves, dearie.Roll(1), spin, dearie.Offer("Cy"), last()])

    saw_a_skull = told(("red", "skull", "red", "red"), "cw")
    saw_an_apple = told(("skull", "red", "red", "red"), "ccw")
    assert replace(saw_a_skull, story=saw_an_apple.story) == saw_an_apple != saw_a_skull
    assert saw_a_skull.rounds != told(("red", "red", "skull", "red"), "cw").rounds
    uneaten = told(("red", "skull", "red", "red"), "cw", seats.Stop)
    assert uneaten == told(("skull", "red", "red", "red"), "ccw", seats.Stop)


def test_a_hidden_colour_stays_hidden_unless_it_is_eaten():
    header = dearie_header(showing("purple"), house=House(hidden_colours=True))
    told = play_by_play(header, [dearie.Pick(0), *offer("Ben"), seats.Stop()])
    assert str(told.rounds[0].opening) == "Ana picks an apple."
    assert b"purple" not in ENGLISH.encode(told)


def test_only_the_cards_of_judged_rounds_are_told():
    for seed in range(15):
        header, moves = random_game(seed, "phones", mending=0.1)
        deck, state, judged = header.deck, rulebook.start(header), []
        for move in moves:
            state = rulebook.apply(state, move)
            if isinstance(move, dealt_moves.Favour):
                judged += [
                    (
                        list(state.words(answer)),
                        None if answer.author is None else state.players[answer.author].name,
                        place == move.answer,
                    )
                    for place, answer in enumerate(state.just_judged.answers)
                ]
        rounds = play_by_play(header, moves).rounds
        assert judged == [
            (
                [part.text.lower() for part in a.sentence.in_language(ENGLISH) if part.answer],
                a.author,
                a.chosen,
            )
            for round in rounds
            for a in round.answers
        ]
        played = [deck.prompts[m.card].text for m in moves if isinstance(m, dealt_moves.PlayBrown)]
        assert [plain(round.brown_card.in_language(ENGLISH)) for round in rounds] == played


@pytest.mark.parametrize("kind", KINDS)
def test_any_game_is_told_with_the_rounds_that_its_summary_counts(kind):
    for seed in range(30):
        header, moves = random_game(seed, kind, mending=0.15)
        counted = [r for r in play_by_play(header, moves).rounds if r.result and not r.void]
        assert len(counted) == summarise(final_state(header, moves)).rounds
