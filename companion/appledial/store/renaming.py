"""Giving someone another name in the games that are stored. The caller opens the transaction."""

from collections.abc import Collection, Iterator

from appledial.errors import Refused
from appledial.games.names import name_key
from appledial.games.rotten import scoring
from appledial.store import records
from appledial.store.database_file import DatabaseFile
from appledial.store.finished_games import FinishedGames
from appledial.store.record_names import replace_names


def rename_in_history(database: DatabaseFile, old: str, new: str, except_game: int = 0) -> None:
    """Rename a person in every game that they finished under the old name.

    The caller makes sure that nobody else finished one of those games under the new name.
    """
    games = [game for game, _ in FinishedGames(database).finished_as(old)]
    for game in games:
        if game != except_game:
            rename_in_game(database, game, {name_key(old)}, iter([new]), keep_birthdays=True)


def rename_in_game(
    database: DatabaseFile,
    game: int,
    old_keys: Collection[str],
    new_names: Iterator[str],
    keep_birthdays: bool,
) -> None:
    """Rewrite one game's record, summary and totals. See `replace_names` for who gets which name.

    Unless `keep_birthdays` is set, a header in which any name changes loses all its birthdays.
    """
    history = FinishedGames(database)
    header, moves = records.load_without_deck(database, game)
    summary = history.summary_of(game)
    try:
        new_header, new_moves, summary = replace_names(header, moves, summary, old_keys, new_names)
        drop_birthdays = not keep_birthdays and new_header.players != header.players
        if drop_birthdays and isinstance(new_header, scoring.Header):
            new_header = new_header.without_birthdays()
    except Refused:
        raise database.handle_damage() from None
    history.remove_summary(game)
    records.rewrite(database, game, new_header, new_moves)
    if summary:
        history.add_summary(game, summary, new_moves)
