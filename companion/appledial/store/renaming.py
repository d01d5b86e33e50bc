"""Giving someone another name in the games that are stored. The caller holds the transaction."""

from collections.abc import Collection, Iterator

from appledial.errors import Refused
from appledial.games.names import name_key
from appledial.games.rotten import scoring
from appledial.store import records
from appledial.store.aliases import with_aliases
from appledial.store.database_file import DatabaseFile
from appledial.store.finished_games import FinishedGames


def rename_in_history(database: DatabaseFile, old: str, new: str, except_game: int = 0) -> None:
    """In each game that they finished under the old name. It must have nobody with the new one."""
    games = [game for game, _ in FinishedGames(database).finished_as(old)]
    for game in games:
        if game != except_game:
            rename_in_game(database, game, {name_key(old)}, iter([new]), keep_birthdays=True)


def rename_in_game(
    database: DatabaseFile,
    game: int,
    keys: Collection[str],
    new_names: Iterator[str],
    keep_birthdays: bool,
) -> None:
    """Each seat that ends under one of the `keys` has the next of the `new_names` throughout."""
    history = FinishedGames(database)
    header, moves = records.load_without_deck(database, game)
    summary = history.summary_of(game)
    try:
        players = header.players
        header, kept, summary = with_aliases(header, moves, summary, keys, new_names)
        if isinstance(header, scoring.Header) and header.players != players and not keep_birthdays:
            header = header.without_birthdays()
    except Refused:
        raise database.handle_damage() from None
    history.withdraw(game)
    records.rewrite(database, game, header, kept)
    if summary:
        history.file(game, summary, kept)
