"""After a repair of the database: saving what only memory still has, and telling what was lost."""

from collections.abc import Mapping
from datetime import datetime

from msgspec.structs import replace

from appledial.history.summary import summarise
from appledial.store import records
from appledial.store.database_file import DatabaseFile
from appledial.store.finished_games import FinishedGames
from appledial.store.settings import Losses
from appledial.table.game import Game
from appledial.wording import storage


def write_back(
    database: DatabaseFile,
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
    losses = replace(losses, games=tuple(number for number in losses.games if number != on_table))
    if "settings" not in known.perhaps:  # Otherwise memory never had them either.
        losses = replace(losses, perhaps=tuple(p for p in losses.perhaps if p != "settings"))
    with database.transaction():
        if game and not _is_stored(database, game):
            _store(database, game, now)
        for name, value in {**settings, "game": on_table, "losses": losses}.items():
            database.save_setting(name, value)
        if game:
            records.put_marks(database, game.id, game.opened, game.settled)
        if game and game.exported:
            records.mark_exported(database, game.id)
    return losses


def _is_stored(database: DatabaseFile, game: Game) -> bool:
    if not records.exists(database, game.id):
        return False
    return records.load_without_deck(database, game.id)[1] == game.moves


def _store(database: DatabaseFile, game: Game, began: datetime) -> None:
    history, state = FinishedGames(database), game.state
    history.delete(game.id)
    records.create(database, state.header, began, game.id)
    records.add_moves(database, game.id, 0, game.moves)
    if state.ending and not state.header.practice:
        history.file(game.id, summarise(state), game.moves)


def lost(losses: Losses) -> str:
    return " ".join(storage.lost(losses.games, losses.packs, losses.perhaps))


def report(losses: Losses) -> str:
    """Empty if there is nothing to tell."""
    if losses == Losses():
        return ""
    sentences = [storage.REPAIRED, lost(losses)]
    if losses.kept_in:
        sentences.append(storage.KEPT_IN.format(losses.kept_in))
    return " ".join(sentences)
