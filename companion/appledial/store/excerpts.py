"""The cards that each finished game played, kept so that its account need not read its deck.

An excerpt can always be made again from the record. Each is a row of `settings`, which the versions
that keep none pass over: so one may be missing, or lack the cards of a game that they reopened.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter

import msgspec

from appledial.decks.cards import Deck
from appledial.decks.encoded import Excerpt
from appledial.errors import NotSaved
from appledial.games.rotten.dealt_moves import DrawSteve, HandIn, PlayBrown
from appledial.games.rulebook import Move
from appledial.store import records
from appledial.store.database import Database, Unreadable

_NAME = "excerpt "


def keep(database: Database, game: int, deck: Deck, moves: Sequence[Move]) -> None:
    """In the caller's transaction."""
    database.save_setting(f"{_NAME}{game}", _made(deck, moves))


def drop(database: Database, game: int) -> None:
    """In the caller's transaction."""
    database.run("DELETE FROM settings WHERE name = ?", f"{_NAME}{game}")


def deck(database: Database, game: int, moves: Sequence[Move]) -> Deck:
    """A deck of which only the cards that these moves played can be read."""
    prompts, answers = _played(moves)
    for (stored,) in database.run("SELECT value FROM settings WHERE name = ?", f"{_NAME}{game}"):
        with suppress(ValueError, TypeError):
            kept = msgspec.json.decode(stored, type=Excerpt)
            printed = {card for card in answers if card < kept.sizes[1]}
            if prompts <= kept.prompts.keys() and printed <= kept.answers.keys():
                return kept.deck()
    made = _made(records.deck(database, game), moves)
    with suppress(NotSaved), database.transaction():  # A full disk still has a history.
        database.save_setting(f"{_NAME}{game}", made)
    return made.deck()


def catch_up(database: Database) -> None:
    """Follow what an earlier version has played and deleted, reading each of its decks once."""
    lacking = database.run(
        "SELECT deck, id FROM games INDEXED BY games_by_deck WHERE deck NOT NULL"
        " AND NOT EXISTS (SELECT 1 FROM settings WHERE name = ? || id) AND summary NOT NULL",
        _NAME,
    )
    spare = database.run(
        "SELECT name FROM settings WHERE name GLOB ?1 || '*'"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE id = substr(name, length(?1) + 1))",
        _NAME,
    )
    if lacking or spare:
        with suppress(NotSaved), database.transaction():
            for (name,) in spare:
                database.run("DELETE FROM settings WHERE name = ?", name)
            for _, rows in groupby(lacking, itemgetter(0)):
                _keep_all(database, [game for _, game in rows])


def _keep_all(database: Database, games: list[int]) -> None:
    """Of games that share a deck."""
    with suppress(Unreadable), database.confined(games[0]):
        whole = records.deck(database, games[0])
        for game in games:
            with suppress(Unreadable), database.confined(game):
                keep(database, game, whole, records.load_without_deck(database, game)[1])


def _played(moves: Sequence[Move]) -> tuple[set[int], set[int]]:
    answers = (move.cards for move in moves if isinstance(move, HandIn | DrawSteve))
    return {move.card for move in moves if isinstance(move, PlayBrown)}, set().union(*answers)


def _made(deck: Deck, moves: Sequence[Move]) -> Excerpt:
    """A number that is not in the deck is a blank, or is left for the rules to refuse."""
    prompts, answers = _played(moves)
    sizes = len(deck.prompts), len(deck.answers)
    return Excerpt(
        sizes,
        {card: deck.prompts[card] for card in prompts if 0 <= card < sizes[0]},
        {card: deck.answers[card] for card in answers if 0 <= card < sizes[1]},
    )
