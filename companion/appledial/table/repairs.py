"""After a repair of the database: saving what only memory still has, and saying what was lost."""

from datetime import datetime

from msgspec.structs import replace

from appledial.history.summary import summarise
from appledial.store import records
from appledial.store.database_file import DatabaseFile
from appledial.store.finished_games import FinishedGames
from appledial.store.roster import ROSTER_SETTING, Roster
from appledial.store.settings import Losses
from appledial.table.game import Game
from appledial.table.settings import Settings
from appledial.wording import storage
from appledial_languages import NOTHING, Message, in_a_row


def write_back(
    database: DatabaseFile, game: Game | None, roster: Roster, settings: Settings, now: datetime
) -> Losses:
    """Save the running table's game, roster and settings again. Returns what is still lost."""
    game_id = game.id if game else 0
    losses = database.setting("losses", Losses())
    # The current game is written back below, so it is not lost.
    losses = replace(losses, games=tuple(lost for lost in losses.games if lost != game_id))
    # Nor are the settings, unless an earlier repair lost them, so that memory never had them.
    if "settings" not in settings.losses.tables_in_doubt:
        still_in_doubt = tuple(name for name in losses.tables_in_doubt if name != "settings")
        losses = replace(losses, tables_in_doubt=still_in_doubt)
    with database.transaction():
        if game:
            _write_game(database, game, now)
        database.save_setting(ROSTER_SETTING, roster)
        database.save_setting("preferences", settings.preferences)
        database.save_setting("guesses", settings.guesses)
        database.save_setting("host_key", settings.host_key)
        database.save_setting("game", game_id)
        database.save_setting("losses", losses)
    return losses


def _write_game(database: DatabaseFile, game: Game, now: datetime) -> None:
    if not _is_stored(database, game):
        state = game.state
        history = FinishedGames(database)
        history.delete(game.id)
        records.create(database, state.header, now, game.id)
        records.add_moves(database, game.id, 0, game.moves)
        if state.ending and not state.header.practice:
            history.add_summary(game.id, summarise(state), game.moves)
    records.save_seen_state(database, game.id, game.window_opened_at, game.seen_at)
    if game.exported:
        records.mark_exported(database, game.id)


def _is_stored(database: DatabaseFile, game: Game) -> bool:
    if not records.exists(database, game.id):
        return False
    _, stored_moves = records.load_without_deck(database, game.id)
    return stored_moves == game.moves


def describe_losses(losses: Losses) -> Message:
    return storage.describe_losses(losses.games, losses.packs, losses.tables_in_doubt)


def report(losses: Losses) -> Message:
    """The whole notice of a repair. Empty if there has been none."""
    if losses == Losses():
        return NOTHING
    sentences = [storage.REPAIRED, describe_losses(losses)]
    if losses.kept_in:
        sentences.append(storage.kept_in(losses.kept_in))
    return in_a_row(*sentences)
