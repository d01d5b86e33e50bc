"""Finished games: a summary row for each, and running totals of their tallies.

Both are written with a game's last move, so reading the history costs the same however long it is.
"""

from collections.abc import Sequence
from itertools import count

import msgspec
from msgspec import Struct

from appledial.errors import Refused
from appledial.games import record, seats
from appledial.games.names import name_key
from appledial.games.rulebook import Header, Move, State
from appledial.history.summary import Summary, Tally, summarise
from appledial.store import records
from appledial.store.aliases import with_alias
from appledial.store.database import Database


class Finished(Struct, frozen=True):
    id: int
    date: str
    summary: Summary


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
        return [Finished(id, date, self._database.decode(raw, Summary)) for id, date, raw in rows]

    def load(self, game: int) -> tuple[Header, tuple[Move, ...]]:
        self.check_finished(game)
        return records.load(self._database, game)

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

    def total(self, stat: str, player: str, other: str = "") -> int:
        sql = "SELECT count FROM tallies WHERE stat = ? AND player_key = ? AND other_key = ?"
        rows = self._database.run(sql, stat, name_key(player), name_key(other))
        return rows[0][0] if rows else 0

    def totals(self) -> list[Tally]:
        rows = self._database.run("SELECT stat, player, other, count FROM tallies")
        return [Tally(*row) for row in rows]

    def delete(self, game: int) -> None:
        self.check_finished(game)
        with self._database.transaction():
            self.withdraw(game)
            records.erase(self._database, game)
        self._database.scrub()

    def anonymise(self, name: str) -> None:
        """Give a player one alias throughout the history."""
        games = self.games_of(name)
        aliases = (f"Anonymous {number}" for number in count(1))
        alias = next(alias for alias in aliases if not self.games_of(alias))
        with self._database.transaction():
            for game in games:
                header, moves = with_alias(*self.load(game), name, alias)
                self.withdraw(game)
                records.put_header(self._database, game, header)
                records.put_moves(self._database, game, 0, moves)
                self.file(game, records.replayed(self._database, header, moves), moves)
        self._database.scrub()

    def games_of(self, name: str) -> list[int]:
        sql = "SELECT game FROM appearances WHERE player_key = ?"
        return [game for (game,) in self._database.run(sql, name_key(name))]

    def file(self, game: int, state: State, moves: Sequence[Move]) -> None:
        """Enter a game that has just finished, in the caller's transaction."""
        summary = summarise(state)
        sql = "UPDATE games SET summary = ? WHERE id = ?"
        self._database.run(sql, msgspec.json.encode(summary), game)
        names = {player.name for player in state.players}
        names |= {move.player for move in moves if isinstance(move, seats.Rename)}
        for key in set(map(name_key, names)):
            self._database.run("INSERT INTO appearances VALUES (?, ?)", key, game)
        self._add(summary, 1)

    def withdraw(self, game: int) -> None:
        """Take a game out of the history, if it is there, in the caller's transaction."""
        sql = "SELECT summary FROM games WHERE id = ? AND summary NOT NULL"
        for (stored,) in self._database.run(sql, game):
            self._add(self._database.decode(stored, Summary), -1)
            self._database.run("UPDATE games SET summary = NULL WHERE id = ?", game)
            self._database.run("DELETE FROM appearances WHERE game = ?", game)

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
