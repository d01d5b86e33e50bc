"""After someone is made anonymous, nothing holds a name that they had, or their birthday."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import record
from appledial.games.seats import Rename
from appledial.history.play_by_play import play_by_play
from appledial.history.summary import summarise
from appledial.upkeep.other_names import OtherName
from appledial_languages import ENGLISH, language, msg
from tests.support.finished_games import poisoning, random_game, store
from tests.support.random_play import KINDS


def everything(night):
    """Every stored byte, and all that a page or an export is made from."""
    night.finish_forgetting()
    history = night.table.history
    accounts = [play_by_play(*history.load(game.id)) for game in history.games()]
    shown = ENGLISH.encode([night.public(), night.host_view(), accounts, history.totals()])
    return shown + b"".join(file.read_bytes() for file in night.database.path.parent.iterdir())


def players(night):
    return [[p.name for p in game.summary.players] for game in night.table.history.games()[::-1]]


def play(night, *renames):
    night.host("start", game="rotten-apples")
    for name, to in renames:
        night.host("rename", name=name, to=to, same_person=True)
    night.play_on()
    night.host("new-game")


def table_of(night, *names):
    for name in names:
        night.host("add-player", name=name)
        night.host("set-birthday", name=name, text="June 17" if name == names[0] else "March 3")
    return night


@pytest.mark.parametrize("asked", ["Wilhelmina", "Billie", "Minnow"])
def test_every_name_that_they_had_goes_with_their_birthday(evening, asked):
    night = table_of(evening(dial=False), "Wilhelmina", "Ben")
    play(night)
    night.host("rename", name="Wilhelmina", to="Billie", same_person=True)
    play(night, ("Billie", "Minnow"), ("Ben", "Benedict"))
    assert len(night.host("other-names", name=asked)) == 2
    night.host("anonymise", name=asked)
    assert players(night) == [["Anonymous 1", "Benedict"]] * 2
    left = everything(night).lower()
    for secret in (b"wilhelmina", b"billie", b"minnow", b"06-17", b"anonymous 1 is now"):
        assert secret not in left
    assert b"ben is now called benedict" in left


def test_a_rename_is_followed_in_games_stored_before_the_roster_kept_them(evening):
    night = evening(dial=False)
    header, moves = poisoning(("Wilhelmina", "Ben", "Cy"))
    store(night.database, [(header, moves), (header, [*moves, Rename("Wilhelmina", "Al")])])
    night.table.save_roster(night.table.roster.with_birthday("Wilhelmina", "06-17"))
    night.host("anonymise", name="Al")
    assert players(night) == [["Anonymous 1", "Ben", "Cy"]] * 2
    assert b"wilhelmina" not in everything(night).lower() and not night.table.roster.birthdays


def test_two_people_whose_names_were_mixed_up_are_still_two_people(evening):
    night = table_of(evening(dial=False), "Wilhelmina", "Ben")
    play(night, ("Wilhelmina", "Swap"), ("Ben", "Wilhelmina"), ("Swap", "Ben"))
    night.host("anonymise", name="Wilhelmina")
    assert players(night) == [["Ben", "Anonymous 1"]] and night.table.roster.names == ["Ben"]
    assert b"wilhelmina" not in everything(night).lower()


@pytest.mark.parametrize(
    ("also", "left"),
    [
        (None, ["Pippin", "Anonymous 1"]),
        ([], ["Pippin", "Ana"]),
        (["Ana", "Pippin"], ["Anonymous 1"] * 2),
    ],
)
def test_the_host_says_which_of_the_other_names_were_theirs(evening, also, left):
    night = table_of(evening(dial=False), "Pippin", "Ben")
    for old, new in (("Pippin", "Ana"), ("Ana", "Wilhelmina"), ("Ben", "Bo")):
        play(night)
        # As the first releases did it, which left past games under the old name.
        night.table.save_roster(
            night.table.roster.with_person_renamed(old, new).with_seat_renamed(old, new)
        )
    others = night.host("other-names", name="Wilhelmina")
    assert others == [OtherName("Ana", True, 1), OtherName("Pippin", False, 1)]
    night.host("anonymise", name="Wilhelmina", also=also)
    assert [names[0] for names in players(night)] == [*left, "Anonymous 1"]


@pytest.mark.parametrize("asked", ["Jasmine", "Jazz"])
def test_a_default_name_that_someone_chose_is_theirs(evening, asked):
    night = table_of(evening(dial=False), "Jasmine", "Ben")
    play(night)
    play(night, ("Jasmine", "Jazz"))
    night.host("anonymise", name=asked)
    assert not any(gone in everything(night) for gone in (b"Jasmine", b"Jazz", b"06-17"))


def test_made_up_names_are_in_the_tables_language_and_outlast_a_change_of_it(evening):
    guest = msg("Guest {number}", number=1).in_language(language("de"))
    alias = msg("Anonymous {number}", number=1).in_language(language("fr"))
    night = evening(dial=False)
    night.table.settings.prefer(language="de")
    for _ in range(12):
        night.host("add-player")
    night.host("start", game="rotten-apples")
    night.host("remove-player", name="Topaz")
    night.host("add-player")
    assert night.table.roster.names[-1] == guest

    night.table.settings.prefer(language="fr")
    night.host("rename", name=guest, to="Wilhelmina", same_person=True)
    night.host("stop")
    assert night.host("other-names", name="Wilhelmina") == [OtherName(guest, False, 1)]
    night.host("anonymise", name="Wilhelmina")
    assert players(night)[0][-1] == alias


def test_a_name_that_was_said_to_be_someone_elses_is_listed_but_not_taken(evening):
    night = table_of(evening(dial=False), "Wilhelmina", "Ben")
    play(night)
    night.host("start", game="rotten-apples")
    night.host("rename", name="Wilhelmina", to="Al")
    night.play_on()
    assert night.host("other-names", name="Al") == [OtherName("Wilhelmina", False, 2)]


def test_a_forgotten_regular_with_no_game_leaves_no_earlier_name(evening):
    night = table_of(evening(dial=False), "Wilhelmina")
    night.host("rename", name="Wilhelmina", to="Al", same_person=True)
    night.host("forget-regular", name="Al")
    assert night.table.roster.renames == ()


def test_a_regular_whose_only_game_was_deleted_can_still_be_forgotten(evening):
    night = table_of(evening(dial=False), "Wilhelmina", "Ben")
    play(night)
    night.host("delete-game", game=1)
    night.host("anonymise", name="Wilhelmina")
    assert b"wilhelmina" not in everything(night).lower() and b"06-17" not in everything(night)


def test_it_waits_for_the_end_of_any_game_and_says_so(evening):
    night = table_of(evening(dial=False), "Wilhelmina", "Ben")
    play(night)
    night.host("start", game="rotten-apples", practice=True)
    night.host("rename", name="Wilhelmina", to="Al")
    with pytest.raises(Refused, match="waits until the game in progress has ended") as refusal:
        night.host("anonymise", name="Wilhelmina")
    assert night.host_view().no_anonymising == str(refusal.value)
    night.host("stop")
    night.host("anonymise", name="Wilhelmina")
    assert night.table.game is None and b"wilhelmina" not in everything(night).lower()


@pytest.mark.parametrize("move", [b"x", b'{"move": "award", "to": "Nobody"}'])
def test_a_damaged_game_does_not_stop_it_and_the_host_is_asked_about_the_damaged_file(
    evening, move
):
    night = table_of(evening(dial=False), "Wilhelmina", "Ben")
    for _ in range(3):
        play(night)
    night.database.run("UPDATE moves SET move = ? WHERE game = 2", move)
    night.host("anonymise", name="Wilhelmina")
    night.finish_forgetting()
    assert players(night) == [["Anonymous 1", "Ben"]] * 2
    assert night.host_view().forgetting.copies == ("replaced-1",)


def test_a_log_that_another_program_is_reading_goes_too(evening):
    night = table_of(evening(dial=False), "Wilhelmina", "Ben")
    play(night)
    with closing(sqlite3.connect(night.database.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchall()
        night.host("anonymise", name="Wilhelmina")
        assert b"wilhelmina" not in everything(night).lower()


@pytest.mark.parametrize("kind", KINDS)
def test_games_full_of_renames_and_returns_replay_to_the_same_ends(evening, kind):
    night, rng = evening(dial=False), Random(kind)
    history = night.table.history
    store(night.database, [random_game(seed, kind, mending=0.3) for seed in range(12)])

    def nameless():
        return [[replace(p, name="") for p in game.summary.players] for game in history.games()]

    before = nameless()
    for _ in range(4):
        name = rng.choice([n for names in players(night) for n in names if "Anonymous" not in n])
        gone = [name, *(o.name for o in night.host("other-names", name=name) if o.theirs)]
        night.host("anonymise", name=name)
        assert nameless() == before and not any(map(history.game_ids_with, gone))
        for game in history.games():
            written = record.write(*history.load(game.id)).decode()
            assert summarise(record.replay(written)) == game.summary
            assert "Anonymous" not in "".join(
                line for line in written.split("\n") if "rename" in line
            )
            assert not any("." in player.name for player in game.summary.players)
