"""After a mistake, a leaving or a practice round, what is told and counted is what happened."""

import pytest

from appledial.errors import Refused
from appledial.games import record
from appledial.games.dearie import rules as dearie
from appledial.games.house import House
from appledial.games.rotten import dealt_moves, real_cards
from appledial.games.rotten.scoring import Give
from appledial.games.seats import Correct, Join, Leave, Stop, Void
from appledial.history.play_by_play import play_by_play
from appledial.history.story import story
from appledial.history.summary import summarise
from tests.support.evening import NAMES, labels, mends
from tests.support.finished_games import final_state, offer
from tests.support.headers import dearie_header, real_cards_header, showing

FOUR = NAMES[:4]
DEALT = [real_cards.Prompt(1), real_cards.Steve((1,))]


def awards(*winners):
    return [move for to in winners for move in (*DEALT, real_cards.Award(to))]


def points(state):
    return [player.points for player in state.players]


def favoured(summary):
    return {(t.player, t.other): t.count for t in summary.tallies if t.stat == "favoured"}


def hand_in_all(night):
    night.play_on(lambda: night.state.phase == "judge")


def favour(night, name):
    seat = night.table.roster.names.index(name) if name in night.table.roster.names else name
    authors = [answer.author for answer in night.state.round.answers]
    night.table.play(dealt_moves.Favour(authors.index(seat)))


# Giving a round to someone else.


def test_a_given_round_is_told_and_counted_as_if_it_had_been_awarded_so():
    header = real_cards_header(players=FOUR)
    moves = [*awards("Ben", "Cy", "Dee", "Cy"), Give(1, "Cy")]
    state = final_state(header, moves)
    assert points(state) == [0, 0, 3, 1] and state.winners == (2,)
    assert favoured(summarise(state)) == {
        ("Ana", "Cy"): 1,
        ("Ben", "Cy"): 1,
        ("Cy", "Dee"): 1,
        ("Dee", "Cy"): 1,
    }
    told = play_by_play(header, moves)
    assert [str(m.short_text) for m in told.story.moments] == [
        "Cy scored first",
        "Cy took the last card",
    ]
    assert str(told.rounds[0].result).startswith("Cy takes the round")


def test_giving_the_last_round_changes_the_picker_and_can_reopen_the_game():
    header = real_cards_header(players=FOUR, house=House(brown_cards_to_win=2))
    moves = awards("Ben", "Cy", "Ben")
    assert final_state(header, moves).ending == "points"
    state = final_state(header, [*moves, Give(3, "Dee")])
    assert (state.ending, state.picker, points(state)) == (None, 3, [0, 1, 1, 1])
    assert final_state(header, [*moves, Give(3, None)]).winners == (2,)
    assert final_state(header, [*awards("Ben"), *DEALT, Give(1, "Cy")]).picker == 1


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([Give(2, "Cy")], "Nobody has won round 2"),
        ([Give(0, "Cy")], "Nobody has won round 0"),
        ([Void(), Give(1, "Cy")], "Nobody has won round 1"),
        ([Give(1, "Ben")], "Ben has round 1 already"),
        ([Give(1, "Ana")], "Ana is the Picker"),
        ([Join("Dee"), Give(1, "Dee")], "Dee had no answer in round 1"),
        ([Stop(), Give(1, "Cy")], "The game is over"),
    ],
)
def test_a_round_goes_only_to_someone_who_could_have_won_it(moves, why):
    with pytest.raises(Refused, match=why):
        final_state(real_cards_header(), [*awards("Ben"), *moves])


def test_with_dealt_cards_the_winning_line_changes_too_and_it_can_be_undone(evening):
    night = evening(dial=False).start("rotten-apples", FOUR, phones=True)
    hand_in_all(night)
    favour(night, "Ben")
    before = night.state
    assert [each.to for each in night.host("weigh-giving", round=1)] == ["Cy", "Dee", None]
    night.host("give", round=1, to="Cy")
    assert str(night.table.announcer.text) == (
        "Corrected: round 1 goes to Cy. Ben has 0 Brown Cards. Cy has 1 Brown Card."
        " Cy is the Apple Picker."
    )
    night.host("undo", mark=night.table.revision)
    assert night.state == before
    night.host("give", round=1, to="Cy")
    (chosen,) = [answer for answer in night.public().game.dealt.judged if answer.chosen]
    night.host("stop")
    (line,) = night.public().game.outcome.story.lines
    assert (line.author, line.sentence) == (chosen.author, chosen.sentence)
    assert chosen.author == "Cy"
    (round,) = play_by_play(*night.table.history.load(1)).rounds
    assert [answer.author for answer in round.answers if answer.chosen] == ["Cy"]
    assert record.replay(night.table.export(1).decode()) == night.state


def test_the_dial_gives_the_last_round_or_an_earlier_one(evening):
    night = evening().start("rotten-apples", FOUR)
    for to in ("Ben", "Cy"):
        night.table.play(real_cards.Prompt(1))
        night.table.play(real_cards.Award(to))
    night.menu("Mend a mistake", "Give round 2 to…")
    assert labels(night.dial) == ["Ana", "Dee", "Steve Jobs", "Back"]
    night.choose("Dee", "Yes")
    night.menu("Mend a mistake", "Give an earlier round", "Give round 1 to…", "Dee", "Yes")
    assert points(night.state) == [0, 0, 0, 2]


# What is said of a bite, an award and a win.


def test_someone_who_leaves_after_one_skull_was_poisoned_and_is_not_out(evening):
    night = evening(dial=False)
    night.table.start(dearie_header(showing("skull", "red"), players=FOUR))
    for move in (dearie.Pick(0), *offer("Ben"), dearie.Eat(), Leave("Ben")):
        night.table.play(move)
    bite = night.public().game.bite
    assert (bite.text, bite.out) == ("Ben is poisoned", False)


def test_a_rematch_goes_by_the_last_bite_that_counted():
    header = dearie_header(showing("red", "red", "red"))
    bites = [
        dearie.Pick(0),
        *offer("Ben"),
        dearie.Eat(),
        dearie.Pick(1),
        *offer("Cy"),
        dearie.Eat(),
    ]
    assert final_state(header, [*bites, Void(), Stop()]).first_in_rematch == "Ben"
    assert final_state(header, [*bites[:5], Void(), Stop()]).first_in_rematch is None


def born_again(told):
    return [name for award in told.awards if award.kind == "reborn" for name in award.holders]


@pytest.mark.parametrize("eden_first", [False, True])
def test_born_again_is_for_an_answer_that_was_handed_in_after_eden(evening, eden_first):
    night = evening(dial=False).start("rotten-apples", phones=True)
    table = night.table
    table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))

    def hand_in(name):
        cards = [card.id for card in night.seat(name).hand[: night.state.blanks]]
        night.phone(name, "hand-in", round_key=table.game.round_key, cards=cards)

    def eden():
        night.phone("Ben", "eden", cards=[night.seat("Ben").hand[-1].id])

    for deed in (eden, lambda: hand_in("Ben"))[:: 1 if eden_first else -1]:
        deed()
    hand_in("Cy")
    while night.state.phase == "read":
        table.play(dealt_moves.Read())
    favour(night, "Ben")
    night.host("stop")
    assert born_again(night.public().game.outcome.story) == (["Ben"] if eden_first else [])


def test_with_real_cards_an_eden_in_mid_round_counts_from_the_next():
    header, eden = real_cards_header(), real_cards.Eden("Cy")
    assert not born_again(story(header, [*DEALT, eden, real_cards.Award("Cy"), Stop()]))
    later = [*DEALT, eden, real_cards.Award("Ben"), *awards("Cy"), Stop()]
    assert born_again(story(header, later)) == ["Cy"]


def test_a_game_that_someone_leaves_before_any_round_is_nobodys_win(evening):
    night = evening(dial=False).start("rotten-apples", NAMES[:2])
    night.host("remove-player", name="Ben")
    outcome = night.public().game.outcome
    assert (outcome.winners, outcome.headline) == ([], "Nobody wins")
    assert night.table.history.totals() == []


def test_a_game_that_was_scored_by_corrections_alone_still_has_its_winner():
    out = [Correct("Ben", poison=3), Correct("Cy", poison=3)]
    assert final_state(dearie_header(showing("red")), out).winners == (0,)


@pytest.mark.parametrize("game", ["apple-dearie", "rotten-apples"])
def test_nobody_wins_a_practice_round(evening, game):
    night = evening(dial=False)
    for name in NAMES[:3]:
        night.host("add-player", name=name)
    night.host("start", game=game, practice=True)
    night.host("correct", name="Ana", points=30)
    assert night.table.playing
    for name in ("Ben", "Cy"):
        night.host("remove-player", name=name)
    outcome = night.public().game.outcome
    assert (outcome.winners, outcome.headline) == ([], "Practice is over")


def test_a_game_against_bots_can_be_practice(evening):
    night = evening(dial=False)
    night.host("against-bots", practice=True)
    assert night.public().game.practice


# Leaving and coming back.


def test_when_a_witch_who_was_passed_the_apple_leaves_the_first_witch_starts_again():
    header = dearie_header(showing("red", "red"), players=FOUR)
    state = final_state(header, [dearie.Pick(0), *offer("Ben"), dearie.Pass(), Leave("Ben")])
    assert state.rounds[-1].void and state.players[state.witch].name == "Ana"


@pytest.fixture
def walked_out(evening):
    night = evening().start("rotten-apples", NAMES[:2], phones=True)
    night.play_on(lambda: night.state.rounds)
    night.phone("Ben", "leave")
    assert night.state.winners == (0,)
    return night


@pytest.mark.parametrize("by", ["host", "phone"])
def test_seating_a_leaver_for_the_next_game_leaves_the_last_one_finished(walked_out, by):
    night = walked_out
    night.host("add-player", name="Ben") if by == "host" else night.phone("Ben", "sit", name="Ben")
    assert night.state.winners == (0,) and night.table.roster.names == ["Ana", "Ben"]


@pytest.mark.parametrize("by", ["host", "phone", "dial"])
def test_playing_on_is_a_choice_of_its_own(walked_out, by):
    night = walked_out
    assert "play-on" in mends(night.host_view()) and night.seat("Ben").door.play_on
    with pytest.raises(Refused, match="cannot go on"):
        night.phone("Ana", "play-on")
    if by == "dial":
        night.menu("Players", "Play on with Ben", "Yes")
    else:
        night.host("play-on") if by == "host" else night.phone("Ben", "play-on")
    assert night.table.playing and len(night.seat("Ben").hand) == 10


@pytest.mark.parametrize("how", ["judged", "void"])
def test_a_guest_who_comes_back_with_the_winning_card_waits_for_the_round_to_end(evening, how):
    night = evening(dial=False).start("rotten-apples", FOUR, phones=True)
    night.host("correct", name="Ben", points=2)
    hand_in_all(night)
    night.phone("Ben", "leave")
    favour(night, 1)
    night.play_on(lambda: night.state.round)
    night.phone("Ben", "sit", name="Ben")
    assert (
        str(night.table.announcer.text)
        == "Ben is back with enough to win, so this round is the last."
    )
    night.host("rename", name="Cy", to="Cyril")
    night.restart()
    assert night.table.playing
    if how == "void":
        night.host("void", round_key=night.table.game.round_key)
    else:
        night.play_on(lambda: len(night.state.rounds) == 2)
    assert night.public().game.outcome.winners == ["Ben"]
