"""One person is one person: a birthday, a phone and past games follow them, and nobody else."""

from contextlib import suppress
from random import Random

import pytest

from appledial.errors import Refused
from appledial.games import record
from appledial.games.names import name_key
from appledial.games.seats import Player
from appledial.history import sheets
from appledial.history.player import profile
from appledial.history.statistics import boards
from appledial.history.summary import summarise
from appledial.store import integrity
from tests.support.finished_games import poisoning, random_game, store
from tests.support.random_play import KINDS


def win(night, name):
    night.host("start", game="rotten-apples")
    night.host("correct", name=name, points=3)
    night.host("new-game")


def wins(night, stat="rotten-wins"):
    (board,) = [each for each in boards(night.table.history) if each.stat == stat]
    return sorted((row.player, row.count, row.out_of) for row in board.rows)


@pytest.fixture
def night(evening):
    """Zoë, on a phone, has won a game. Max, who picks first by birthday, has since gone home."""
    night = evening()
    night.phone("Zoë's", "sit", name="Zoë")
    for name in ("Ben", "Max"):
        night.host("add-player", name=name)
    for name, day in (("Zoë", "June 17"), ("Ben", "March 3"), ("Max", "Jan 4")):
        night.host("set-birthday", name=name, text=day)
    win(night, "Zoë")
    night.host("remove-player", name="Max")
    return night


def kept(night):
    roster = night.table.roster
    return roster.birthdays, sorted(roster.regulars), roster.phones, wins(night)


def test_stored_games_with_two_spellings_of_a_name_count_one_person_under_the_latest(evening):
    night = evening(dial=False)
    store(night.database, [poisoning(("Ann", "bob", "Cy")), poisoning(("Cy", "ann", "Bob"))])
    history = night.table.history
    assert wins(night, "dearie-wins") == [("Bob", 1, 2), ("Cy", 1, 2), ("ann", 0, 2)]
    _, *rows = sheets.statistics_rows(history.totals(), history.display_name)
    assert {name for row in rows for name in row[1:3]} == {"ann", "Bob", "Cy", ""}
    rivals = profile(Player("ann"), history, {}).rivals
    assert {row.player for board in rivals for row in board.rows} == {"Bob", "Cy"}


def test_correcting_capitals_asks_nothing_and_respells_past_games(night):
    assert night.host("weigh-correction", name="Zoë", to="ZOË").same_person == ""
    night.host("rename", name="Zoë", to="ZOË")
    assert ("ZOË", 1, 1) in wins(night) and night.seat("Zoë's").birthday == "17 June"


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize(
    ("to", "same_person"), [("Max", False), ("Max", True), ("Zed", False), ("Zed", True)]
)
def test_undoing_a_change_of_name_gives_everyone_their_own_back(night, to, same_person, finished):
    night.host("start", game="rotten-apples")
    if finished:
        night.play_on()
    birthdays, regulars, phones, won = kept(night)
    night.host("rename", name="Zoë", to=to, same_person=same_person)
    assert night.table.roster.birthday("Max") == "01-04"
    night.restart()
    night.host("undo", mark=night.table.revision)
    after = kept(night)
    assert (after[0], after[2], after[3]) == (birthdays, phones, won)
    assert set(after[1]) - {"Zed"} == set(regulars)
    if not finished:
        night.host("stop")
    night.host("start", game="rotten-apples")
    assert night.public().game.picker == "Ben"


def test_a_new_guest_over_a_lobby_seat_gets_nothing_of_the_old_ones(night):
    assert "Is Zed the same person as Zoë?" in (
        night.host("weigh-correction", name="Zoë", to="Zed").same_person
    )
    night.host("rename", name="Zoë", to="Zed", same_person=False)
    host = night.host_view()
    assert "Zed" not in host.birthdays and "Zoë" in host.regulars
    assert night.seat("Zoë's").status == "none" and night.table.roster.birthday("Zoë") == "06-17"
    win(night, "Zed")
    assert {each.name: each.wins for each in tally(night)} == {
        "Zed": 1,
        "Zoë": 1,
        "Ben": 1,
        "Max": 0,
    }


def tally(night):
    night.host("start", game="rotten-apples")
    night.host("correct", name="Ben", points=3)
    return night.public().game.outcome.tonight.players


@pytest.mark.parametrize("when", ["in the lobby", "in a game", "after leaving the finished game"])
def test_the_same_person_takes_everything_to_the_new_name(night, when):
    if when != "in the lobby":
        night.host("add-player", name="Cy")
        night.host("start", game="rotten-apples")
    if when == "after leaving the finished game":
        night.host("remove-player", name="Zoë")
        night.play_on()
        night.host("add-player", name="Zoë")
    night.host("rename", name="Zoë", to="Zoe B", same_person=True)
    night.play_on()
    for _ in range(2):
        seat = night.seat("Zoë's")
        assert (seat.name, seat.birthday) == ("Zoe B", "17 June")
        assert [row[2] for row in wins(night) if "Zo" in row[0]] == [1 + (when != "in the lobby")]
        assert "Zoë" not in night.table.roster.regulars
        night.restart()
    assert night.table.history.load(1)[0].birthdays["Zoe B"] == "06-17"
    integrity.check_file(night.database.path)


def test_a_slip_for_a_regulars_name_is_put_together_with_them_in_the_lobby(night):
    night.host("remove-player", name="Zoë")
    night.phone("new", "sit", name="Zoey")
    win(night, "Zoey")
    night.phone("new", "add-card", card={"text": "a kayak"})
    assert "already knows Zoë" in night.host("weigh-correction", name="Zoey", to="Zoë").same_person
    night.host("rename", name="Zoey", to="Zoë", same_person=True)
    seat = night.seat("new")
    assert (seat.name, seat.birthday, len(seat.adding.cards)) == ("Zoë", "17 June", 1)
    assert [row for row in wins(night) if "Z" in row[0]] == [("Zoë", 2, 2)]
    integrity.check_file(night.database.path)


def test_two_who_have_played_together_are_never_one_person(night):
    before = wins(night)
    assert night.host("weigh-correction", name="Zoë", to="Max").same_person == ""
    night.host("rename", name="Zoë", to="Max", same_person=True)
    assert wins(night) == before and night.table.roster.birthday("Zoë") == "06-17"


def test_the_dial_asks_too(night):
    night.host("start", game="rotten-apples")
    night.menu("Mend a mistake", "Correct a name", "Zoë", "Z", "o", "Done")
    night.dial.settle()
    assert night.dial.prompt.title == "Same person?"
    night.choose("The same person")
    assert night.seat("Zoë's").birthday == "17 June" and ("Zo", 1, 1) in wins(night)


def test_a_phone_is_told_what_a_regular_keeps_and_a_newcomer_keeps_their_own(night):
    assert "Zoë has played here before" in night.phone("Zoë's", "weigh-renaming")
    night.phone("new", "sit", name="Dea")
    night.phone("new", "my-birthday", text="May 5")
    assert night.phone("new", "weigh-renaming") == ""
    night.phone("new", "my-name", name="Dee")
    assert night.seat("new").birthday == "5 May" and night.table.roster.birthday("Dea") is None


@pytest.mark.parametrize("kind", KINDS)
def test_games_full_of_renames_replay_to_the_same_ends_under_new_names(evening, kind):
    night, rng = evening(dial=False), Random(kind)
    history = night.table.history
    games = [random_game(seed, kind, mending=0.3) for seed in range(8)]
    store(night.database, games)
    passing = sorted({m.to for _, moves in games for m in moves if hasattr(m, "someone_else")})
    renamed = 0
    for number in range(6):
        old = rng.choice(rng.choice(history.games()).summary.players).name
        # A name that someone had in the middle of a game, if there is one that nobody ended under.
        free = (name for name in passing if not list(history.finished_as(name)))
        new = next(free, f"New {number}")
        theirs = [game for game, _ in history.finished_as(old)]
        with suppress(Refused):
            night.host("add-player", name=old)
        night.host("rename", name=old, to=new, same_person=True)
        renamed += name_key(old) != name_key(new)
        assert [game for game, _ in history.finished_as(new)] == theirs
        for game in history.games():
            written = record.write(*history.load(game.id)).decode()
            assert summarise(record.replay(written)) == game.summary
    assert renamed == 6
    integrity.check_file(night.database.path)
