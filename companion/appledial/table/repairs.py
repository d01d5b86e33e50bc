"""After a repair of the database: saving what only memory still has, and telling what was lost."""

from collections.abc import Mapping
from datetime import datetime

from msgspec.structs import replace

from appledial.history.summary import summarise
from appledial.store import records
from appledial.store.connection import Connection
from appledial.store.finished_games import FinishedGames
from appledial.store.settings import Losses
from appledial.table.game import Game
from appledial.wording import upkeep


def write_back(
    database: Connection,
    game: Game | None,
    settings: Mapping[str, object],
    known: Losses,
    now: datetime,
) -> Losses:
    """A running table holds its game and its settings, so neither is lost. Returns what is.

    `known` is what had been lost before this repair.
    """
    on_table = game.id if game else 0
    losses = database.setting("losses", Losses())
    saved_in_memory = set() if "settings" in known.perhaps else {"settings"}
    losses = replace(
        losses,
        games=tuple(number for number in losses.games if number != on_table),
        perhaps=tuple(part for part in losses.perhaps if part not in saved_in_memory),
    )
    with database.transaction():
        if game and not records.exists(database, game.id):
            _store(database, game, now)
        for name, value in {**settings, "game": on_table, "losses": losses}.items():
            database.save_setting(name, value)
    return losses


def _store(database: Connection, game: Game, began: datetime) -> None:
    state = game.state
    records.create(database, state.header, began, game.id)
    records.add_moves(database, game.id, 0, game.moves)
    records.put_marks(database, game.id, game.opened, game.settled)
    if state.ending and not state.header.practice:
        FinishedGames(database).file(game.id, summarise(state), game.moves)


def lost(losses: Losses) -> str:
    return " ".join(upkeep.lost(losses.games, losses.packs, losses.perhaps))


def report(losses: Losses) -> str:
    """Empty if there is nothing to tell."""
    if losses == Losses():
        return ""
    sentences = [upkeep.REPAIRED, lost(losses)]
    if losses.kept_in:
        sentences.append(upkeep.KEPT_IN.format(losses.kept_in))
    return " ".join(sentences)
