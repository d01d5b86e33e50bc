"""`simulated_table`: opens a table in a temporary folder, seats the players, and starts a game.

The rules know nothing of tests. Set rolls come from the `Random` that the table is given, and set
apples are in the header that it starts from.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from appledial.errors import Refused
from appledial.games import rulebook, seats
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import Apple
from appledial.lobby import starting
from appledial.network.join_address import JoinAddress
from appledial.players import seating
from appledial.room.room import Room
from appledial.shelf import audience
from appledial.table.table import Table
from appledial.testing import arguments
from appledial.testing.table import SimulatedTable
from appledial.testing.table_and_dial import TableAndDial
from appledial.wording.by_game import WORDS
from appledial_firmware.settings import Settings
from appledial_firmware.sim import SimulatedDial


def simulated_table(
    game: str,
    players: Iterable[str],
    *,
    first: str | None = None,
    rolls: Iterable[int] | None = None,
    apples: Iterable[Iterable[str]] | None = None,
    house: Mapping[str, object] | None = None,
    seed: int | None = 0,
    cards: str | None = None,
    dials: str | None = None,
    bots: Iterable[str] | None = None,
    phones: bool | Iterable[str] | None = None,
    settings: Settings | None = None,
    language: str = "en",
) -> SimulatedTable:
    """A real table and a simulated dial in virtual time, with this game already started.

    `game`, `players`, `first`, `house`, `cards`, `dials` and `bots` are as in a record's header.
    `rolls` are the next throws of the die, and `apples` are rings of faces that each start on their
    first. `seed` decides all other chance, and `None` makes each game different. `phones` names the
    players who play on a phone, or is `True` for all, which is the default for dealt cards.
    `settings` are the dial's. `language` is the table's and the phones', whatever the machine's is.
    A bad argument raises `ValueError`.
    """
    seeds = Random(seed)
    dice_seed = seeds.getrandbits(64)
    players_seed = seeds.getrandbits(64)
    bounce_seed = seeds.getrandbits(64)  # For the simulated contacts' bounce.
    if settings is not None:
        _check_settings(settings)
    try:
        with ExitStack() as cleanup:
            rules = arguments.find_rules(game, cards, dials)
            names = arguments.read_players(players)
            if first is not None:
                arguments.read_names([first], "first", names)
            bot_names = arguments.read_names(bots or (), "bots", names)
            people = [name for name in names if name not in bot_names]
            phone_names = _phone_owners(rules.dealt if phones is None else phones, people)

            die = _LoadedDie(dice_seed, arguments.read_rolls(rolls or ()))
            running = _open_table(die, cleanup)
            table = running.table
            audience.set_language(table, language)
            table.settings.prefer(house=arguments.read_house(house or {}, rules))
            for name in names:
                phone = name if name in phone_names else None
                seating.add_player(table, name, name in bot_names, phone)
            running.room.places.choose_phones(rules, bool(phone_names))
            if apples is None:
                starting.start(table, rules, first)
            else:
                _start_with_apples(table, arguments.read_apples(apples, rules), first)

            running.dial = SimulatedDial(running.room, settings=settings, seed=bounce_seed)
            return SimulatedTable(running, phone_names, Random(players_seed), cleanup.pop_all())
    except Refused as refusal:
        raise ValueError(str(refusal)) from None


class _LoadedDie(Random):
    """A seeded `Random` whose first throws of the die are set. The games throw `randint(1, 6)`."""

    def __init__(self, seed: int, rolls: Iterable[int]) -> None:
        super().__init__(seed)
        self._rolls = deque(rolls)

    def randint(self, a: int, b: int) -> int:
        if (a, b) == (1, 6) and self._rolls:
            return self._rolls.popleft()
        return super().randint(a, b)


def _check_settings(settings: Settings) -> None:
    if not isinstance(settings, Settings):
        raise ValueError(
            f"settings must be appledial_firmware.settings.Settings, not {settings!r}."
        )
    try:  # A struct's types are not checked when it is made.
        msgspec.convert(msgspec.to_builtins(settings), Settings)
    except msgspec.ValidationError as error:
        raise ValueError(f"One of the settings is not allowed: {error}") from None


def _phone_owners(phones: bool | Iterable[str], people: list[str]) -> list[str]:
    if isinstance(phones, bool):
        return people if phones else []
    return arguments.read_names(phones, "phones", people)


def _open_table(rng: Random, cleanup: ExitStack) -> TableAndDial:
    """Each restart is given the same `rng`, so it keeps the rolls that are left."""
    folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="appledial-")))
    running = TableAndDial(folder, lambda database: Room(Table(database, rng), JoinAddress()))
    return cleanup.enter_context(closing(running))


def _start_with_apples(table: Table, apples: tuple[Apple, ...], first: str | None) -> None:
    """Start Apple Dearie as the lobby does, but with these apples in place of a shuffled box."""
    starting.check(table, rulebook.DEARIE)
    lineup = table.roster.lineup
    header = dearie.Header(
        format=seats.FORMAT,
        game=dearie.GAME,
        players=tuple(table.roster.names),
        house=starting.house_for(table, rulebook.DEARIE),
        first=first or table.rng.choice(table.roster.names),
        apples=apples,
        bots=tuple(person.name for person in lineup if person.bot),
    )
    table.start(header, WORDS[dearie.GAME].goes_first("named", header.first))
