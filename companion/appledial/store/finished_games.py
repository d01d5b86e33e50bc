"""The history: a summary of each finished game, and running totals of the summaries' tallies.

Both are written with a game's last move, so reading the history costs the same however long it is.
The caller opens the transaction for a change.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from appledial.errors import Refused
from appledial.games import record, seats
from appledial.games.names import name_key
from appledial.games.rulebook import Header, Move
from appledial.history.player import find_player
from appledial.history.summary import Summary, Tally
from appledial.store import records
from appledial.store.database_file import DatabaseFile
from appledial_languages import msg

_SELECT_GAMES = (
    f"SELECT id, {records.as_bytes('date', 'summary')}, {records.SUMMARY_CHECKSUM_SQL} FROM games"
)
"""The start of a query whose rows are the arguments of `FinishedGames._decode_row`."""
_SELECT_TALLIES = "SELECT stat, player, other, count FROM tallies"
_ABOVE_EVERY_ID = 2**62
"""Higher than any game's id, but still an integer that SQLite can take."""
_NO_LIMIT = -1
"""SQLite ignores a negative LIMIT."""


class FinishedGame(Struct, frozen=True):
    """A game as the history lists it."""

    id: int
    date: str
    time: str
    """When the game began, as HH:MM. Empty if only the date was kept."""
    summary: Summary


class FinishedGames:
    def __init__(self, database: DatabaseFile) -> None:
        self._database = database

    # Games. "Newest first" goes by the games' ids, since a Pi's clock cannot be trusted.

    def games(self, before: int | None = None, limit: int | None = None) -> list[FinishedGame]:
        """Return the games whose ids are below `before`, newest first."""
        if before is None or before > _ABOVE_EVERY_ID:
            before = _ABOVE_EVERY_ID
        if limit is None:
            limit = _NO_LIMIT
        sql = f"{_SELECT_GAMES} WHERE summary NOT NULL AND id < ? ORDER BY id DESC LIMIT ?"
        return [self._decode_row(*row) for row in self._database.run(sql, before, limit)]

    def summary_of(self, game: int) -> Summary | None:
        """Return a game's summary, or None if the game is not in the history."""
        rows = self._database.run(f"{_SELECT_GAMES} WHERE id = ? AND summary NOT NULL", game)
        if not rows:
            return None
        return self._decode_row(*rows[0]).summary

    def _decode_row(self, game: int, date: bytes, summary: bytes, checksum: int) -> FinishedGame:
        saved = records.saved_checksums(self._database, game)
        if saved and saved.summary != checksum:
            raise self._database.handle_damage()
        day, _, time = date.decode(errors="replace").partition("T")
        return FinishedGame(game, day, time, self._database.decode(summary, Summary))

    def check_finished(self, game: int) -> None:
        sql = "SELECT 1 FROM games WHERE id = ? AND summary NOT NULL"
        is_possible_id = 0 < game < _ABOVE_EVERY_ID
        if not is_possible_id or not self._database.run(sql, game):
            raise Refused(msg("There is no finished game with that number."))

    def load(self, game: int) -> tuple[Header, tuple[Move, ...]]:
        self.check_finished(game)
        return records.load(self._database, game)

    def record_of(self, game: int) -> bytes:
        """Return a game's whole record as a file's bytes. It gives away every face and hand."""
        header, moves = self.load(game)
        return record.write(header, moves)

    # People. A name matches whatever its capitals or spacing.

    def games_with(self, name: str, limit: int | None = None) -> list[FinishedGame]:
        """Return the games in which anyone had this name at any time, newest first."""
        if limit is None:
            limit = _NO_LIMIT
        rows = self._database.run(
            f"{_SELECT_GAMES} JOIN appearances ON id = game"
            " WHERE player_key = ? ORDER BY game DESC LIMIT ?",
            name_key(name),
            limit,
        )
        return [self._decode_row(*row) for row in rows]

    def game_ids_with(self, name: str) -> list[int]:
        """Return the ids of the games in which anyone had this name at any time."""
        sql = "SELECT game FROM appearances WHERE player_key = ?"
        return [game for (game,) in self._database.run(sql, name_key(name))]

    def finished_as(self, name: str) -> Iterator[tuple[int, str]]:
        """Yield the games in which a player had this name at the end, newest first.

        Each is given as its id, and the name as that game spelt it. The games are read one at a
        time, since most callers want only the first.
        """
        key = name_key(name)
        sql = "SELECT max(game) FROM appearances WHERE player_key = ? AND game < ?"
        game = self._database.value(sql, key, _ABOVE_EVERY_ID)
        while game:
            summary = self.summary_of(game)
            if summary:
                player = find_player(name, summary)
                if player:
                    yield game, player.name
            game = self._database.value(sql, key, game)

    def display_name(self, name: str) -> str:
        """Return a name as its owner's latest game spelt it.

        A name in the totals can be out of date, since a total keeps the spelling of its first game.
        """
        for _, latest_spelling in self.finished_as(name):
            return latest_spelling
        return name

    def players_in_games_of(self, name: str) -> set[str]:
        """Return all the names in the games in which a player had this name at the end."""
        key = name_key(name)
        found = set()
        for game in self.games_with(name):
            names = [player.name for player in game.summary.players]
            if any(name_key(other) == key for other in names):
                found.update(names)
        return found

    def renames(self) -> Iterator[seats.Rename]:
        """Yield the `Rename` moves of every stored game, finished or not."""
        sql = "SELECT move FROM moves WHERE substr(move, 1, length(?1)) = ?1"
        for (stored,) in self._database.run(sql, b'{"move":"rename"'):
            yield self._database.decode(stored, seats.Rename)

    # Totals over all games. A statistic about a pair counts what `player` did to `other`.

    def leaders(self, stat: str, limit: int) -> list[Tally]:
        """Return a statistic's highest totals."""
        sql = f"{_SELECT_TALLIES} WHERE stat = ? ORDER BY count DESC LIMIT ?"
        return self._read_tallies(sql, stat, limit)

    def most_by(self, stat: str, player: str, limit: int) -> list[Tally]:
        """Return the highest totals of what this player did to others."""
        sql = f"{_SELECT_TALLIES} WHERE stat = ? AND player_key = ? ORDER BY count DESC LIMIT ?"
        return self._read_tallies(sql, stat, name_key(player), limit)

    def most_to(self, stat: str, other: str, limit: int) -> list[Tally]:
        """Return the highest totals of what others did to this player."""
        sql = f"{_SELECT_TALLIES} WHERE stat = ? AND other_key = ? ORDER BY count DESC LIMIT ?"
        return self._read_tallies(sql, stat, name_key(other), limit)

    def total(self, stat: str, player: str, other: str = "") -> int:
        sql = "SELECT count FROM tallies WHERE stat = ? AND player_key = ? AND other_key = ?"
        return self._database.value(sql, stat, name_key(player), name_key(other)) or 0

    def totals(self) -> list[Tally]:
        return self._read_tallies(_SELECT_TALLIES)

    def _read_tallies(self, sql: str, *values: object) -> list[Tally]:
        return [Tally(*row) for row in self._database.run(sql, *values)]

    # Changes.

    def add_summary(self, game: int, summary: Summary, moves: Sequence[Move]) -> None:
        """Put a game that has just finished into the history."""
        records.save_summary(self._database, game, summary)
        self.add_to_totals(game, summary, moves)

    def add_to_totals(self, game: int, summary: Summary, moves: Sequence[Move]) -> None:
        """Add a game's tallies to the totals, and list the game under every name used in it."""
        final_names = {player.name for player in summary.players}
        earlier_names = {move.player for move in moves if isinstance(move, seats.Rename)}
        for key in {name_key(name) for name in final_names | earlier_names}:
            self._database.run("INSERT INTO appearances VALUES (?, ?)", key, game)
        self._adjust_totals(summary, sign=1)

    def remove_summary(self, game: int) -> None:
        """Take a game out of the history, if it is there. Its record stays."""
        summary = self.summary_of(game)
        if summary:
            records.save_summary(self._database, game, None)
            self._database.run("DELETE FROM appearances WHERE game = ?", game)
            self._adjust_totals(summary, sign=-1)

    def delete(self, game: int) -> None:
        """Take a game out of the history, and erase its record."""
        self.remove_summary(game)
        records.erase(self._database, game)

    def _adjust_totals(self, summary: Summary, sign: Literal[1, -1]) -> None:
        """Add a summary's tallies to the totals (`sign` is 1), or take them away (-1)."""
        for tally in summary.tallies:
            self._database.run(
                "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET count = count + excluded.count",
                tally.stat,
                name_key(tally.player),
                name_key(tally.other),
                tally.player,
                tally.other,
                sign * tally.count,
            )
            if sign < 0:
                self._database.run("DELETE FROM tallies WHERE stat = ? AND count <= 0", tally.stat)
