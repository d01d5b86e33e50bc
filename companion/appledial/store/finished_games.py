"""Finished games: a summary row for each, and running totals of their tallies.

Both are written with a game's last move, so reading the history costs the same however long it is.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import record, seats
from appledial.games.names import name_key
from appledial.games.rotten import dealt_moves
from appledial.games.rulebook import Header, Move, State
from appledial.history.summary import Summary, Tally, summarise
from appledial.store import excerpts, records
from appledial.store.aliases import with_aliases
from appledial.store.database import Database, Unreadable


class Finished(Struct, frozen=True):
    id: int
    date: str
    time: str
    """When it began, as HH:MM. Empty if only the date was kept."""
    summary: Summary | None
    """`None` if it is damaged."""


class FinishedGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    def games(self, before: int | None = None, limit: int | None = None) -> list[Finished]:
        """Newest first. The order is the sequence of play: a Pi's clock cannot be trusted."""
        rows = self._database.run(
            "SELECT id, date, summary FROM games WHERE summary NOT NULL AND id < ?"
            " ORDER BY id DESC LIMIT ?",
            2**62 if before is None else min(before, 2**62),
            -1 if limit is None else limit,
        )
        return [_finished(*row) for row in rows]

    def latest_of(self, name: str, limit: int) -> list[Finished]:
        """Newest first, the games in which anyone had this name at any time."""
        rows = self._database.run(
            "SELECT id, date, summary FROM appearances JOIN games ON id = game"
            " WHERE player_key = ? ORDER BY game DESC LIMIT ?",
            name_key(name),
            limit,
        )
        return [_finished(*row) for row in rows]

    def load(self, game: int) -> tuple[Header, tuple[Move, ...]]:
        self.check_finished(game)
        with self._database.confined(game):
            return records.load(self._database, game)

    def load_for_account(self, game: int) -> tuple[Header, tuple[Move, ...]]:
        """With only the cards that were played, however large the deck."""
        self.check_finished(game)
        with self._database.confined(game):
            header, moves = records.load_without_deck(self._database, game)
            if isinstance(header, dealt_moves.Header):
                header = replace(header, deck=excerpts.deck(self._database, game, moves))
        return header, moves

    def catch_up(self) -> None:
        """Make ready the accounts of games that an earlier version stored."""
        excerpts.catch_up(self._database)

    def export(self, game: int) -> bytes:
        """The whole record. It tells every secret, so the game can never be reopened."""
        data = record.write(*self.load(game))
        if not self.was_exported(game):
            with self._database.transaction():
                self._database.run("UPDATE games SET exported = 1 WHERE id = ?", game)
        return data

    def was_exported(self, game: int) -> bool:
        return bool(self._database.run("SELECT 1 FROM games WHERE id = ? AND exported", game))

    def leaders(self, stat: str, limit: int) -> list[Tally]:
        sql = "SELECT stat, player, other, count FROM tallies WHERE stat = ?"
        rows = self._database.run(f"{sql} ORDER BY count DESC LIMIT ?", stat, limit)
        return [Tally(*row) for row in rows]

    def most_by(self, stat: str, player: str, limit: int) -> list[Tally]:
        """Of a statistic about pairs, the leaders that have this `player`."""
        return self._pairs(stat, "player_key", player, limit)

    def most_to(self, stat: str, other: str, limit: int) -> list[Tally]:
        return self._pairs(stat, "other_key", other, limit)

    def _pairs(self, stat: str, side: str, name: str, limit: int) -> list[Tally]:
        sql = f"SELECT stat, player, other, count FROM tallies WHERE stat = ? AND {side} = ?"
        rows = self._database.run(f"{sql} ORDER BY count DESC LIMIT ?", stat, name_key(name), limit)
        return [Tally(*row) for row in rows]

    def total(self, stat: str, player: str, other: str = "") -> int:
        sql = "SELECT count FROM tallies WHERE stat = ? AND player_key = ? AND other_key = ?"
        rows = self._database.run(sql, stat, name_key(player), name_key(other))
        return rows[0][0] if rows else 0

    def totals(self) -> list[Tally]:
        rows = self._database.run("SELECT stat, player, other, count FROM tallies")
        return [Tally(*row) for row in rows]

    def renames(self) -> Iterator[tuple[str, str]]:
        """Each old name with its new one, in every game that is kept."""
        sql = "SELECT game, move FROM moves WHERE substr(move, 1, length(?1)) = ?1"
        for game, stored in self._database.run(sql, b'{"move":"rename"'):
            with suppress(Unreadable), self._database.confined(game):
                move = self._database.decode(stored, seats.Rename)
                yield move.player, move.to

    def companions(self, name: str) -> set[str]:
        """Everyone who has finished a game beside a player of this name."""
        summaries = filter(None, map(self._summary_of, self.games_of(name)))
        tables = ([player.name for player in summary.players] for summary in summaries)
        return {
            each for names in tables if name_key(name) in map(name_key, names) for each in names
        }

    def delete(self, game: int) -> None:
        """In the caller's transaction."""
        self.withdraw(game)
        records.erase(self._database, game)
        excerpts.drop(self._database, game)
        self._database.scrub()

    def anonymise(self, names: Sequence[str]) -> None:
        """Give the person who had these names one alias throughout, in the caller's transaction."""
        keys = set(map(name_key, names))
        numbered = (f"Anonymous {number}" for number in count(1))
        # A game has a second only if two of the names turn out to have played it side by side.
        aliases = list(islice((alias for alias in numbered if not self.games_of(alias)), len(keys)))
        for game in sorted({game for name in names for game in self.games_of(name)}):
            if (summary := self._summary_of(game)) is None:
                raise Unreadable(game)
            with self._database.confined(game):
                header, moves = records.load_without_deck(self._database, game)
                header, kept, summary = with_aliases(header, moves, summary, keys, iter(aliases))
            self.withdraw(game)
            records.put_header(self._database, game, header)
            records.drop_moves(self._database, game, 0)
            records.put_moves(self._database, game, 0, kept)
            self._enter(game, summary, kept)
        self._database.scrub()

    def games_of(self, name: str) -> list[int]:
        sql = "SELECT game FROM appearances WHERE player_key = ?"
        return [game for (game,) in self._database.run(sql, name_key(name))]

    def file(self, game: int, state: State, moves: Sequence[Move]) -> None:
        """Enter a game that has just finished, in the caller's transaction."""
        self._enter(game, summarise(state), moves)
        if isinstance(state.header, dealt_moves.Header):
            excerpts.keep(self._database, game, state.header.deck, moves)

    def _enter(self, game: int, summary: Summary, moves: Sequence[Move]) -> None:
        sql = "UPDATE games SET summary = ? WHERE id = ?"
        self._database.run(sql, msgspec.json.encode(summary), game)
        names = {player.name for player in summary.players}
        names |= {move.player for move in moves if isinstance(move, seats.Rename)}
        for key in set(map(name_key, names)):
            self._database.run("INSERT INTO appearances VALUES (?, ?)", key, game)
        self._add(summary, 1)

    def withdraw(self, game: int) -> None:
        """Take a game out of the history, if it is there, in the caller's transaction."""
        sql = "SELECT summary FROM games WHERE id = ? AND summary NOT NULL"
        for (stored,) in self._database.run(sql, game):
            self._database.run("UPDATE games SET summary = NULL WHERE id = ?", game)
            self._database.run("DELETE FROM appearances WHERE game = ?", game)
            if summary := _summary(stored):
                self._add(summary, -1)
            else:  # Its share is unknown, so the totals are made again from the rest.
                self._database.run("DELETE FROM tallies")
                for summary in filter(None, (finished.summary for finished in self.games())):
                    self._add(summary, 1)

    def _summary_of(self, game: int) -> Summary | None:
        return _summary(self._database.run("SELECT summary FROM games WHERE id = ?", game)[0][0])

    def _add(self, summary: Summary, sign: int) -> None:
        for tally in summary.tallies:
            key = (tally.stat, name_key(tally.player), name_key(tally.other))
            self._database.run(
                "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET count = count + excluded.count",
                *key,
                *(tally.player, tally.other, sign * tally.count),
            )
            if sign < 0:
                self._database.run("DELETE FROM tallies WHERE stat = ? AND count <= 0", tally.stat)

    def check_finished(self, game: int) -> None:
        sql = "SELECT 1 FROM games WHERE id = ? AND summary NOT NULL"
        if not (0 < game < 2**62 and self._database.run(sql, game)):
            raise Refused("There is no finished game with that number.")


def _finished(game: int, began: str, summary: bytes) -> Finished:
    return Finished(game, began[:10], began[11:], _summary(summary))


def _summary(stored: bytes) -> Summary | None:
    try:
        return msgspec.json.decode(stored, type=Summary)
    except (ValueError, TypeError):
        return None
