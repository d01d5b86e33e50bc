"""Walks to the screens that have no reference picture, so that their words are checked too.

Each part yields a name once it has passed some screens, as those of `game_screens.py` do.
"""

from types import SimpleNamespace
from unittest.mock import patch

from appledial.dial.rescue import Rescue, Site
from appledial.errors import Obstructed
from appledial.games import rulebook
from appledial.games.dearie import rules as dearie
from appledial.games.rotten import dealt_moves
from appledial.games.seats import Correct
from appledial.lobby import starting
from appledial.network.wifi import Network
from appledial.testing.knob import select
from appledial_firmware.sim import SimulatedDial
from appledial_languages import NOTHING
from tests.support.evening import NAMES
from tests.support.game_screens import pack
from tests.support.rescues import with_two_backups


def _before_a_game(evening):
    dial = evening.dial
    evening.menu("Help")
    evening.menu("Language")
    yield "language"
    evening.menu("Pair a host's phone")
    dial.press()
    while "Too many" not in dial.text():
        evening.room.pair_host("wrong")
    yield "pairing"
    evening.room.address.networks = (
        Network("1", "Orchard", is_hotspot=False, active=True),
        Network("2", "appledial", is_hotspot=True, active=False),
    )
    evening.menu("Join address")
    evening.menu("Wi-Fi", "On: Orchard")
    evening.menu("Wi-Fi", "Own hotspot", "Yes")
    evening.menu("Wi-Fi", "Joining: Own hotspot")
    yield "networks"
    evening.menu("Back", "Apple Dearie", "Spell a name", "A", "Done", "Spell a name", "A")
    evening.choose("Back", "Play on: the dial", "Rules: as printed", "Short game", "Yes")
    evening.choose("Back", -2, "Children are playing", "Children are playing", "+ Pippin")
    evening.choose("+ Russet", "Hands of five", "No, go back", -2, "A minute to answer")
    yield "setting-up"
    evening.menu("Shut down", "Shut down")
    yield "shutting-down"


def _practice_rounds(evening):
    evening.use_pack(pack(blanks=2))
    for name in NAMES[:4]:
        evening.host("add-player", name=name)
    for rules in rulebook.ALL:
        starting.start(evening.table, rules, NAMES[0], practice=True)
        evening.menu("Help")
        evening.dial.press()
        evening.play_until(lambda: not evening.table.playing)
        evening.dial.wait(3)
        evening.dial.turn(1)
        yield f"practice-{rules.key.replace(' ', '-')}"


def _house_rules(evening):
    evening.host("set-house", house={"hidden_colours": True, "no_steve": True})
    evening.start()
    for move in (dearie.Pick(0), dearie.Roll(2), dearie.Spin("cw"), dearie.Offer("Ben")):
        evening.table.play(move)
    evening.play_on()
    yield "hidden-colours"
    evening.table.clear()
    starting.start(evening.table, rulebook.REAL_CARDS, "Ana")
    evening.play_on(until=lambda: len(evening.state.rounds) == 2)
    evening.menu("Mend a mistake", "Give an earlier round", 0, 0)
    evening.menu("Garden of Eden", "Ben", "Yes")
    evening.menu("Undo")
    evening.menu("Mend a mistake", "Correct a score", "Ben", 0, -1)
    yield "mending"


def _one_blank(evening):
    evening.choose("Rotten Apples", "+ Pippin", "+ Russet", "+ Gala", "Start with 3", "Gala", 0)
    yield "one-blank"


def _endings(evening):
    evening.start()
    evening.menu("End game", "Yes")
    yield "ended"
    evening.choose("Rematch")
    evening.play_on(until=lambda: evening.state.rounds)
    evening.table.play(Correct("Ben", poison=3))
    evening.table.play(Correct("Cy", poison=3))
    evening.table.mark_seen()
    yield "last-one-left"
    evening.choose("Rematch")
    for name in ("Ben", "Cy"):
        evening.menu("Players", "Someone leaves", name, "Yes")
    evening.choose("Why no rematch?")
    evening.menu("Players", "Play on with Cy")
    yield "too-few"


def _only_bots(evening):
    for _ in range(2):
        evening.host("add-player", bot=True)
    evening.start(names=["Ana"])
    evening.table.play(Correct("Ana", poison=3))
    evening.menu("Skip to the end")
    yield "skip-to-the-end"


def _time_is_up(evening):
    evening.host("set-house", house={"answer_seconds": 30, "blank_apples": 1})
    for name in NAMES[:4]:
        evening.host("add-player", name=name)
    starting.start(evening.use_pack(pack()).table, rulebook.DEALT_CARDS, "Ana")
    evening.table.play(dealt_moves.PlayBrown(evening.state.face_up_browns[0]))
    evening.dial.press()
    evening.dial.wait(35)
    yield "time-is-up"


PARTS = (
    _before_a_game,
    _practice_rounds,
    _house_rules,
    _one_blank,
    _endings,
    _only_bots,
    _time_is_up,
)


def rescues(folder):
    """Each question of a rescue, on a card that is full, and on one with no backup."""
    full = Rescue(Site(with_two_backups(folder), 8457), Obstructed("full", NOTHING), print)
    damaged = Rescue(Site(folder / "empty", 8457), Obstructed("damaged", NOTHING), print)
    with patch("shutil.disk_usage", lambda path: SimpleNamespace(free=0)):
        for rescue in (full, damaged):
            with SimulatedDial(rescue, can_power_off=True) as dial:
                for option in dial.prompt.options:
                    if option.label != "Try again":
                        select(dial, option.label)
                        dial.hold()
    yield "rescue-questions"
