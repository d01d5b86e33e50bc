"""`appledial demo`: bots play a whole game through the simulated pins, in virtual time."""

from contextlib import closing
from pathlib import Path
from random import Random, SystemRandom
from tempfile import TemporaryDirectory

import click

from appledial.commands.replay import json_flag, report
from appledial.errors import Refused
from appledial.games import record, rulebook
from appledial.games.dearie import bots
from appledial.games.dearie import rules as dearie
from appledial.games.rulebook import State
from appledial.games.seats import MAX_PLAYERS
from appledial.lobby import starting
from appledial.network.join_address import JoinAddress
from appledial.players import seating
from appledial.room.room import Room
from appledial.store.database import Database
from appledial.table.game import Game
from appledial.table.table import Table
from appledial.wording.dearie import EAT, PASS
from appledial.wording.rotten import BLANKS
from appledial_firmware.files import replace_file
from appledial_firmware.protocol import CCW, CW, Choose, Direction, Reel
from appledial_firmware.sim import SimulatedDial

_CHANCE_OF_EDEN = 0.1
_CHANCE_OF_TWO_BLANKS = 0.2


@click.command()
@click.argument("game", type=click.Choice(rulebook.GAMES))
@click.option("--players", type=click.IntRange(2, MAX_PLAYERS), default=4, show_default=True)
@click.option("--seed", type=int, help="One seed gives one record.")
@click.option("--record", "path", type=click.Path(path_type=Path), help="Write the game's record.")
@json_flag
def demo(game: str, players: int, seed: int | None, path: Path | None, as_json: bool) -> None:
    """Have bots play a whole game through the simulated dial."""
    played = _play(game, players, seed)
    if path:
        try:
            replace_file(path, record.write(played.state.header, played.moves))
        except OSError as error:
            raise Refused(f"Cannot write {path}: {error.strerror}.") from None
    report(played.state, as_json)


def _play(game: str, players: int, seed: int | None) -> Game:
    seeds = SystemRandom() if seed is None else Random(seed)
    dice_seed = seeds.getrandbits(64)
    players_seed = seeds.getrandbits(64)
    bounce_seed = seeds.getrandbits(64)  # For the simulated contacts' bounce.
    with TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        table = Table(database, Random(dice_seed))
        room = Room(table, JoinAddress())
        for _ in range(players):
            seating.add_player(table)
        starting.start(table, rulebook.find(game))
        with SimulatedDial(room, seed=bounce_seed) as dial:
            dial.wait(1)
            rng = Random(players_seed)
            while table.playing:
                before = table.current()
                take_step(dial, before, rng)
                if table.game is before:
                    raise Refused(f"The demo is stuck at: {dial.text()}")
        return table.current()


def select(dial: SimulatedDial, choice: int | str) -> None:
    """Turn the knob to an option, given by its place or its label, and press."""
    prompt = dial.prompt
    assert isinstance(prompt, Choose)
    labels = [option.label for option in prompt.options]
    wanted = labels.index(choice) if isinstance(choice, str) else choice
    if dial.selected is None:
        dial.turn(_first_click(prompt, wanted))
    assert dial.selected is not None
    dial.turn(wanted - dial.selected)
    dial.press()


def _first_click(prompt: Choose, wanted: int) -> int:
    """Which way to turn when no option is selected yet.

    That click selects the first option or the last. Clockwise selects the first in a list, but the
    last on a strip.
    """
    wants_last = wanted > 0 and wanted == len(prompt.options) - 1
    if prompt.layout == "strip":
        return CW if wants_last else CCW
    return CCW if wants_last else CW


def take_step(dial: SimulatedDial, game: Game, rng: Random) -> None:
    """Answer the screen that the dial shows, as its holder would."""
    if isinstance(game.state, dearie.State):
        _dearie_step(dial, game, game.state, rng)
    else:
        _rotten_step(dial, game.state, rng)


def _dearie_step(dial: SimulatedDial, game: Game, state: dearie.State, rng: Random) -> None:
    prompt = dial.prompt
    if game.showing == "bite":
        dial.turn(CW)  # A turn of the knob moves on from the eaten face.
    elif isinstance(prompt, Reel):
        dial.turn(prompt.direction * (len(prompt.faces) - 1))
        dial.press()
    elif isinstance(prompt, Choose) or (isinstance(prompt, Direction) and prompt.steps):
        match bots.bot_move(state, rng):
            case dearie.Pick(apple):
                # The dial lists kinds of apple, so select the kind that has the bot's apple.
                kinds = enumerate(dearie.kinds_left(state))
                select(dial, next(place for place, (_, apples) in kinds if apple in apples))
            case dearie.Spin(direction):
                dial.turn(CW if direction == "cw" else CCW)
            case dearie.Offer(name):
                select(dial, name)
            case dearie.Eat():
                select(dial, EAT)
            case _:
                select(dial, PASS)
    else:
        dial.press()


def _rotten_step(dial: SimulatedDial, state: State, rng: Random) -> None:
    can_use_eden = [
        player.name for player in state.players if player.present and not player.eden_used
    ]
    if can_use_eden and rng.random() < _CHANCE_OF_EDEN:
        dial.hold()  # Opens the dial's menu.
        for label in ("Garden of Eden", rng.choice(can_use_eden), "Yes"):
            select(dial, label)
    elif state.phase == "prompt":  # The dial asks how many blanks the Brown Card has.
        blanks = 2 if rng.random() < _CHANCE_OF_TWO_BLANKS else 1
        select(dial, BLANKS[blanks])
    else:
        assert isinstance(dial.prompt, Choose)
        select(dial, rng.randrange(len(dial.prompt.options)))
