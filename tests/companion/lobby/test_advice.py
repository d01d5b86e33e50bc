"""The quick ways into a game, and what the lobby says of its length."""

from random import Random
from statistics import fmean

import msgspec
import pytest

from appledial.errors import Refused
from appledial.games import length, record, rulebook
from appledial.games.dearie import trials
from appledial.games.house import PRINTED, SHORT_GAME, House
from appledial.history.play_by_play import play_by_play
from appledial.lobby.boxes import our_box
from appledial_firmware.protocol import Reel
from tests.support.evening import labels
from tests.support.headers import dealt_header
from tests.support.random_play import NAMES, next_move, smallest_deck

RISKY_BOX = (("skull", "skull", "green"), ("red", "purple", "skull")) * 30


@pytest.mark.parametrize(
    ("players", "house", "box"),
    [
        *((3, PRINTED, our_box()), (6, PRINTED, our_box()), (12, SHORT_GAME, our_box())),
        (5, House(points_to_win=20, poison_limit=5), RISKY_BOX),
    ],
)
def test_the_rounds_to_expect_are_those_of_the_real_rules(players, house, box):
    played = trials.run(trials.Trial(box, players, 100, seed=1, house=house)).rounds
    assert length.dearie_rounds(players, house, box) == pytest.approx(fmean(played), rel=0.1)


@pytest.mark.parametrize("players", [2, 6])
def test_and_in_rotten_apples(players):
    def rounds(rng):
        names = NAMES[:players]
        state = rulebook.start(dealt_header(smallest_deck(players), players=names, first=names[0]))
        while not state.ending:
            state = rulebook.apply(state, next_move(state, rng))
        return len(state.rounds)

    played = [rounds(Random(seed)) for seed in range(40)]
    assert length.rotten_rounds(players, PRINTED) == pytest.approx(fmean(played), rel=0.15)


def test_the_lobby_suggests_the_short_game_from_six_witches_until_it_is_taken(evening):
    night = evening()
    night.host("set-house", house={"no_steve": True})
    for _ in range(5):
        night.host("add-player")
    assert night.host_view().games[0].suggestion is None
    night.host("add-player")
    dearie, *_, dealt = night.host_view().games
    assert (dearie.rounds, dealt.rounds, dealt.suggestion.label) == (
        "About 20 rounds",
        "About 7 rounds",
        "Hands of five",
    )
    assert dearie.suggestion.why.endswith("about 10 rounds, not 20.")
    night.choose("Apple Dearie")
    assert night.dial.prompt.title == "6 players, ~20 rounds"
    night.choose("Try the short game", "Yes")
    assert (
        night.table.settings.preferences.house
        == dearie.suggestion.house
        == House(6, 4, no_steve=True)
    )
    assert night.host_view().games[0].suggestion is None
    assert "Try the short game" not in labels(night.dial)


def test_the_first_press_on_the_dial_starts_a_game_and_a_face_soon_follows(evening):
    night = evening()
    dial, began = night.dial, night.dial.now
    for _ in range(3):
        dial.wait(2)  # To read each screen.
        dial.press()
    dial.turn(1)
    assert isinstance(dial.prompt, Reel) and dial.secret and dial.now - began < 15
    assert [(p.name, p.bot) for p in night.state.players] == [
        ("Pippin", False),
        ("Circe", True),
        ("Hecate", True),
        ("Morgana", True),
    ]


def test_three_bots_join_whoever_is_seated_and_nobody_loses_a_seat(evening):
    night = evening(dial=False)
    for name in ("", "", ""):
        night.host("add-player", name=name, bot=True)
    night.host("remove-player", name="Circe")
    night.phone("p", "sit", name="circe")
    night.host("add-player", name="Ben")
    night.host("against-bots")
    assert night.table.roster.names == ["circe", "Ben", "Hecate", "Morgana", "Baba Yaga"]
    assert night.seat("p").step
    before = night.table.game
    with pytest.raises(Refused, match="in progress"):
        night.host("against-bots")
    assert night.table.game is before


def test_bots_give_way_as_people_sit_down_but_can_be_had_while_there_is_room(evening):
    night = evening()
    offers = []
    for _ in range(4):
        dearie, *others = night.host_view().games
        offers.append((dearie.against_bots, labels(night.dial)[night.dial.prompt.selected]))
        assert {choice.against_bots for choice in others} == {"unwanted"}
        night.host("add-player")
    assert offers == [
        ("leading", "Play at once"),
        ("leading", "Play at once"),
        ("modest", "Play at once"),
        ("unwanted", "Apple Dearie"),
    ]
    for _ in range(6):
        night.host("add-player")
    assert "Play at once" not in labels(night.dial)
    with pytest.raises(Refused, match="no room for 3 bots"):
        night.host("against-bots")
    night.host("remove-player", name="Pippin")
    assert night.dial.prompt.options[0].detail == "9 against 3 bots"
    night.host("against-bots")
    assert len(night.state.players) == 12


def test_the_quick_game_does_not_lead_for_someone_who_has_seated_bots_of_their_own(evening):
    night = evening(dial=False)
    night.host("add-player")
    for _ in range(2):
        night.host("add-player", bot=True)
    assert night.host_view().games[0].against_bots == "modest"


def test_the_page_and_the_dial_select_the_game_that_was_played_last(evening):
    night = evening()
    for _ in range(3):
        night.host("add-player")
    assert night.host_view().selected_game == 0
    for place, choice in reversed(list(enumerate(night.host_view().games))):
        night.host("start", game=choice.game, phones=choice.dealt, real_dials=choice.real_dials)
        night.play_on()
        night.host("new-game")
        assert night.host_view().selected_game == place
        assert night.dial.prompt.selected == place + 1, "after Play at once"


def test_hands_of_five_are_suggested_for_the_dial_which_can_set_a_clock_too(evening):
    night = evening()
    for name in ("Ana", "Ben"):
        night.phone(name, "sit", name=name)
    assert night.host_view().games[-1].suggestion is None
    night.choose(-2, "+ Pippin", "Hands of five", "Yes")
    night.choose("Rules: the house's", "A minute to answer", "Yes")
    assert night.host_view().games[-1].house_rules == ["Hands of five", "60 s to answer"]
    assert night.host_view().games[-1].suggestion is None


def test_with_steve_on_top_a_round_is_one_press_and_he_is_still_counted(evening):
    night = evening()
    house = night.host_view().games[2].suggestion.house
    night.host("set-house", house=msgspec.to_builtins(house))
    *_, real, dealt = night.host_view().games
    assert (real.house_rules, dealt.house_rules) == (["Steve takes the top cards"], [])
    night.start("rotten-apples")
    for winner in ("Ben", "Nobody's: Steve Jobs", "Cy", "Ben"):
        assert "mix in a top card" in night.dial.prompt.caption
        night.choose(winner)
    game = night.public().game
    assert (game.outcome.winners, game.steve.draws, game.steve.wins) == (["Ben"], 4, 1)
    tallies = {(t.stat, t.player): t.count for t in night.table.history.totals()}
    assert (tallies["steve-hunts", "Ben"], tallies["steve-found", "Ben"]) == (2, 1)
    told = play_by_play(*night.table.history.load(game.id)).rounds
    assert [(str(each.opening), each.steve) for each in told[:2]] == [
        ("Ana plays a Brown Card.", False),
        ("Ben plays a Brown Card.", True),
    ]
    night.host("undo", mark=night.table.revision)
    assert night.public().game.picker == "Cy" and night.public().game.steve.draws == 3
    night.choose("Ben")
    text = night.table.export(game.id).decode()
    assert len(text.splitlines()) == 1 + 4 and record.result(record.replay(text))["winners"] == [
        "Ben"
    ]
