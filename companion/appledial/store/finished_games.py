"""Finished games: a summary for each, and running totals of their tallies.

Both are written with a game's last move, so reading the history costs the same however long it is.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from appledial.errors import Refused
from appledial.games import record, seats
from appledial.games.names import name_key
from appledial.games.rulebook import Header, Move
from appledial.history.player import seated_as
from appledial.history.summary import Summary, Tally
from appledial.store import records
from appledial.store.database_file import DatabaseFile

_LISTING = (
    f"SELECT id, {records.as_bytes('date', 'summary')}, {records.SUMMARY_CHECKSUM} FROM games"
)


class Finished(Struct, frozen=True):
    id: int
    date: str
    time: str
    """When it began, as HH:MM. Empty if only the date was kept."""
    summary: Summary


class FinishedGames:
    def __init__(self, database: DatabaseFile) -> None:
        self._database = database

    def games(self, before: int | None = None, limit: int | None = None) -> list[Finished]:
        """Newest first. The order is the sequence of play: a Pi's clock cannot be trusted."""
        rows = self._database.run(
            f"{_LISTING} WHERE summary NOT NULL AND id < ? ORDER BY id DESC LIMIT ?",
            2**62 if before is None else min(before, 2**62),
            -1 if limit is None else limit,
        )
        return [self._finished(*row) for row in rows]

    def latest_of(self, name: str, limit: int | None = None) -> list[Finished]:
        """Newest first, the games in which anyone had this name at any time."""
        rows = self._database.run(
            f"{_LISTING} JOIN appearances ON id = game"
            " WHERE player_key = ? ORDER BY game DESC LIMIT ?",
            name_key(name),
            -1 if limit is None else limit,
        )
        return [self._finished(*row) for row in rows]

    def finished_as(self, name: str) -> Iterator[tuple[int, str]]:
        """Newest first, each game that someone ended under this name, and how it was spelt."""
        key = name_key(name)
        sql = "SELECT max(game) FROM appearances WHERE player_key = ? AND game < ?"
        game = 2**62
        while game := self._database.value(sql, key, game):
            summary = self.summary_of(game)
            if summary and (player := seated_as(name, summary)):
                yield game, player.name

    def spelling(self, name: str) -> str:
        """As in their latest game. Each total has the spelling of the game that began it."""
        return next((spelt for _, spelt in self.finished_as(name)), name)

    def summary_of(self, game: int) -> Summary | None:
        """`None` unless the game is in the history."""
        rows = self._database.run(f"{_LISTING} WHERE id = ? AND summary NOT NULL", game)
        return self._finished(*rows[0]).summary if rows else None

    def _finished(self, game: int, date: bytes, summary: bytes, checksum: int) -> Finished:
        saved = records.saved_checksums(self._database, game)
        if saved and saved.summary != checksum:
            raise self._database.handle_damage()
        day, _, time = date.decode(errors="replace").partition("T")
        return Finished(game, day, time, self._database.decode(summary, Summary))

    def load(self, game: int) -> tuple[Header, tuple[Move, ...]]:
        self.check_finished(game)
        return records.load(self._database, game)

    def record_of(self, game: int) -> bytes:
        """The whole record, which tells every secret."""
        return record.write(*self.load(game))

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
        return self._database.value(sql, stat, name_key(player), name_key(other)) or 0

    def totals(self) -> list[Tally]:
        rows = self._database.run("SELECT stat, player, other, count FROM tallies")
        return [Tally(*row) for row in rows]

    def renames(self) -> Iterator[seats.Rename]:
        """In every game that is kept."""
        sql = "SELECT move FROM moves WHERE substr(move, 1, length(?1)) = ?1"
        for (stored,) in self._database.run(sql, b'{"move":"rename"'):
            yield self._database.decode(stored, seats.Rename)

    def companions(self, name: str) -> set[str]:
        """Everyone who has finished a game beside a player of this name."""
        tables = ([p.name for p in game.summary.players] for game in self.latest_of(name))
        return {
            each for names in tables if name_key(name) in map(name_key, names) for each in names
        }

    def games_of(self, name: str) -> list[int]:
        sql = "SELECT game FROM appearances WHERE player_key = ?"
        return [game for (game,) in self._database.run(sql, name_key(name))]

    def delete(self, game: int) -> None:
        """In the caller's transaction."""
        self.withdraw(game)
        records.erase(self._database, game)

    def file(self, game: int, summary: Summary, moves: Sequence[Move]) -> None:
        """Enter a game that has just finished, in the caller's transaction."""
        records.put_summary(self._database, game, summary)
        self.add_to_totals(game, summary, moves)

    def add_to_totals(self, game: int, summary: Summary, moves: Sequence[Move]) -> None:
        names = {player.name for player in summary.players}
        names |= {move.player for move in moves if isinstance(move, seats.Rename)}
        for key in set(map(name_key, names)):
            self._database.run("INSERT INTO appearances VALUES (?, ?)", key, game)
        self._add(summary, 1)

    def withdraw(self, game: int) -> None:
        """Take a game out of the history, if it is there, in the caller's transaction."""
        if summary := self.summary_of(game):
            records.put_summary(self._database, game, None)
            self._database.run("DELETE FROM appearances WHERE game = ?", game)
            self._add(summary, -1)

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
