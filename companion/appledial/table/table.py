"""The table holds the current game and the roster, and is the only writer of either.

The dial, the pages and the bots all hand their moves to the one `Table`. It checks a move against
the rules, commits the move to the database, and only then sends `changed`. So the game and the
roster in memory are always the ones on disk, and a refusal, whether by the rules or by the disk,
changes neither. Whatever a restart may forget belongs to the `Room`.
"""

from pathlib import Path
from random import Random

from msgspec.structs import replace

from appledial.errors import Refused, retry_after_repair
from appledial.games import rulebook
from appledial.games.rotten import dealt_state
from appledial.games.rulebook import Header, Move
from appledial.games.seats import Rename
from appledial.history.summary import summarise
from appledial.store import records
from appledial.store.database import Database
from appledial.store.finished_games import FinishedGames
from appledial.store.packs import PackStore
from appledial.store.recent_backups import RecentBackups
from appledial.store.renaming import rename_in_history
from appledial.store.roster import ROSTER_SETTING, Roster
from appledial.store.settings import Guesses, HalfBite
from appledial.table import repairs, used_cards
from appledial.table.announcer import Announcer
from appledial.table.belongings import Belongings
from appledial.table.change_signal import ChangeSignal
from appledial.table.game import Game, lineup_change, load_game, make_dealers_moves
from appledial.table.settings import Settings
from appledial.table.wall_clock import WallClock
from appledial.wording import announcements
from appledial_languages import NOTHING, Message, in_a_row, msg


class Table:
    def __init__(self, database: Database, rng: Random) -> None:
        self.database = database
        self.rng = rng
        self.clock = WallClock()
        self.history = FinishedGames(database)
        self.backups = RecentBackups(database.folder)
        self.changed = ChangeSignal()
        self.announcer = Announcer(self.changed)
        self.revision = 0
        """Counts the changes to the game, so that an undo can say which version it means."""
        retry_after_repair(self._open)()
        database.on_repair = self._save_again_after_repair

    def _open(self) -> None:
        # The packs come first: opening them may set off a repair, whose losses `Settings` reads.
        self.packs = PackStore(self.database)
        self.settings = Settings(self.database, self.announcer)
        self._load()
        if self.history.games(limit=1) and not self.backups.listing():
            self.backups.request()

    def _load(self) -> None:
        self.roster = self.database.setting(ROSTER_SETTING, Roster())
        self.game = load_game(self.database, self.database.setting("game", 0))
        if self.game and self.playing and not self.roster.lineup:  # A repair has lost the roster.
            self.roster = self.roster.after_game_change(None, self.game.state)

    def replace_database(self, draft: Path, keep_old: bool) -> None:
        """Carry on with another database, which the caller has already checked."""
        self.database.replace_with(draft, keep_old)
        self.settings.reload()
        self._load()
        self._publish(self.game, self.roster, cards_changed=True)

    def _save_again_after_repair(self) -> None:
        losses = repairs.write_back(
            self.database, self.game, self.roster, self.settings, self.clock.now()
        )
        if losses != self.settings.losses:
            self.settings.losses = losses
            self.backups.request()
        self.packs.reload()
        self.changed.send()

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.state.ending is None

    @property
    def belongings(self) -> Belongings:
        return Belongings(self.roster, self.history, self.packs, self.game)

    def current(self) -> Game:
        """The game on the table, finished or not. Refuses if there is none."""
        if self.game is None:
            raise Refused(msg("No game has been started."))
        return self.game

    def check_between_games(self) -> None:
        if self.playing:
            raise Refused(msg("A game is in progress. Finish it or end it first."))

    def start(self, header: Header, announcement: Message = NOTHING) -> None:
        self.check_between_games()
        state, moves = make_dealers_moves(rulebook.start(header), self.rng)
        roster = self.roster.after_game_change(None, state)
        with self.database.transaction():
            self._erase_practice_game()
            game_id = records.create(self.database, header, self.clock.now())
            records.add_moves(self.database, game_id, 0, moves)
            self.database.save_setting("game", game_id)
            self.database.save_setting(ROSTER_SETTING, roster)
            self.database.save_setting("guesses", Guesses())
        self.settings.guesses = Guesses()
        self.clock.note_start(game_id)
        self._publish(Game(game_id, state, moves), roster, announcement)

    def clear(self, delete: bool = False) -> None:
        """Put the finished game away. With `delete`, take it out of the history too."""
        self.check_between_games()
        # Drop the phones of players who have left. They were kept in case the game was reopened.
        roster = self.roster
        for name in set(roster.phones.values()) - set(roster.names):
            roster = roster.with_phone(name, None)
        with self.database.transaction():
            self._erase_practice_game()
            self.database.save_setting("game", 0)
            self.database.save_setting(ROSTER_SETTING, roster)
            if delete:
                self.history.delete(self.current().id)
        self._publish(None, roster)

    def _erase_practice_game(self) -> None:
        """A practice round is stored only for as long as it is on the table."""
        if self.game and self.game.state.header.practice:
            records.erase(self.database, self.game.id)

    def delete_game(self, game_id: int) -> None:
        """Delete a finished game. Backups keep it, as one may hold the only copy of other data."""
        self.history.check_finished(game_id)
        if self.game and self.game.id == game_id:
            self.clear(delete=True)
        else:
            with self.database.transaction():
                self.history.delete(game_id)
            self._publish(self.game, self.roster)
        self.database.empty_log()  # SQLite's write-ahead log may still hold the deleted game.
        self.backups.request_after_pause()

    def export(self, game_id: int) -> bytes:
        """A finished game's record. It tells every secret, so that game can never be reopened."""
        record = self.history.record_of(game_id)
        if self.game and self.game.id == game_id and not self.game.exported:
            with self.database.transaction():
                records.mark_exported(self.database, game_id)
            self.game = replace(self.game, exported=True)
            self.changed.send()
        return record

    def play(self, move: Move, roster: Roster | None = None) -> None:
        """Make a move. A `roster` is saved in the same transaction."""
        before = self.current()
        after = before.with_move(move, self.rng)
        announcement = announcements.announce(before.state, move, after.state)
        rename = move if isinstance(move, Rename) else None
        self._commit(after, roster or self.roster, announcement, rename)

    def undo(self, revision: int) -> None:
        """Take back a half bite or else the last move, if the game is at the asker's revision."""
        before = self.current()
        move = before.undoable_move
        if revision != self.revision:
            raise Refused(msg("Play has moved on, so nothing was undone."))
        if before.half_bite_eater:
            self.save_half_bite(HalfBite())
            return
        if move is None:
            raise Refused(announcements.NO_UNDO)
        after = before.undone(self.database)
        announcement = announcements.undoing(after.state, move).news
        rename = None
        if isinstance(move, Rename):
            rename = Rename(move.to, move.player, move.someone_else)
        self._commit(after, self.roster, announcement, rename)

    def mark_window_opened(self) -> None:
        """Save that a witch with no steps to turn has asked to see the face."""
        game = self.current()
        self._save_seen_state(replace(game, window_opened_at=game.state.event_count))

    def mark_seen(self) -> None:
        """Save that the witch has finished looking at her spin, or that all have seen the bite."""
        game = self.current()
        self._save_seen_state(replace(game, seen_at=game.state.event_count))

    def _save_seen_state(self, game: Game) -> None:
        with self.database.transaction():
            records.save_seen_state(self.database, game.id, game.window_opened_at, game.seen_at)
        self._publish(game, self.roster)

    def save_half_bite(self, half_bite: HalfBite) -> None:
        """Save who ate a real apple, while the table asks for the rest of the bite."""
        with self.database.transaction():
            self.database.save_setting("half_bite", half_bite)
        self._publish(replace(self.current(), half_bite=half_bite), self.roster)

    def save_roster(self, roster: Roster, announcement: Message = NOTHING) -> None:
        with self.database.transaction():
            self.database.save_setting(ROSTER_SETTING, roster)
        self.roster = roster
        self.announcer.say(announcement)

    def rename_person(self, old: str, new: str) -> None:
        """Rename someone who is not playing the current game. For a player, play a `Rename`."""
        roster = self.roster.with_person_renamed(old, new).with_seat_renamed(old, new)
        game = self.game
        with self.database.transaction():
            rename_in_history(self.database, old, new)
            self.database.save_setting(ROSTER_SETTING, roster)
            if game:  # They may have left the current game, whose record has then changed too.
                game = load_game(self.database, game.id)
        self._publish(game, roster)

    def _commit(
        self, after: Game, roster: Roster, announcement: Message, rename: Rename | None
    ) -> None:
        """Save a move or an undo, with all that follows from it, in one transaction."""
        before = self.current()
        state = after.state
        if rename and not self.belongings.move_with_rename(rename):
            rename = None  # Only the seat is renamed, which `after_game_change` does below.
        if rename:
            roster = roster.with_person_renamed(rename.player, rename.to)
        roster = roster.after_game_change(before.state, state)
        lineup_note = lineup_change(before.state, state, self.roster)
        goes_in_history = state.ending is not None and not state.header.practice
        cards_changed = False

        with self.database.transaction():
            self._write_moves(before, after)
            if roster is not self.roster and roster != self.roster:
                self.database.save_setting(ROSTER_SETTING, roster)
            if rename:
                rename_in_history(self.database, rename.player, rename.to, except_game=after.id)
            if before.state.ending:
                self.history.remove_summary(after.id)
            if goes_in_history:
                self.history.add_summary(after.id, summarise(state), after.moves)
            if state.ending and isinstance(state, dealt_state.State):
                cards_changed = True
                used_cards.record_game_end(self.packs, after.id, state, after.moves)
                if state.decided and not before.state.ending:
                    # Guests' cards are left out for one game at most, so put them back in play.
                    self.packs.choose_guests(True)

        if goes_in_history and before.state.ending:
            self.backups.request_after_pause()  # So that a run of corrections makes one backup.
        elif goes_in_history:
            self.backups.request()
        self._publish(after, roster, in_a_row(announcement, lineup_note), cards_changed)

    def _write_moves(self, before: Game, after: Game) -> None:
        unchanged = min(len(before.moves), len(after.moves))
        if unchanged < len(before.moves):
            records.drop_moves(self.database, after.id, unchanged)
        records.add_moves(self.database, after.id, unchanged, after.moves[unchanged:])
        if after.seen_at != before.seen_at:
            records.save_seen_state(self.database, after.id, after.window_opened_at, after.seen_at)
        if after.half_bite != before.half_bite:
            self.database.save_setting("half_bite", after.half_bite)

    def _publish(
        self,
        game: Game | None,
        roster: Roster,
        announcement: Message = NOTHING,
        cards_changed: bool = False,
    ) -> None:
        """Take up what has just been committed, and tell the watchers."""
        self.game = game
        self.roster = roster
        self.revision += 1
        self.announcer.clear()
        if cards_changed:
            # This must follow the assignments above. Any read can set off a repair, which writes
            # `self.game` back to the database.
            self.packs.reload()
        self.announcer.say(announcement)
