"""The one writer. Dial, browsers and bots hand it moves; it checks, commits, and then publishes.

What always holds: nothing is in memory, and so nothing is shown, that is not on disk. A refusal,
whether from the rules or the disk, leaves both as they were.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from appledial.decks.cards import Pack
from appledial.errors import Refused, again_after_repair
from appledial.games import rulebook
from appledial.games.record import MAX_MOVES
from appledial.games.rotten import dealt_state
from appledial.games.rulebook import Header, Move, State
from appledial.games.seats import Mending, Rename, Stop
from appledial.history.summary import summarise
from appledial.network.host_key import HostKey
from appledial.store import records
from appledial.store.database import Database
from appledial.store.finished_games import FinishedGames
from appledial.store.forgetting_progress import ForgettingProgress
from appledial.store.packs import PackStore
from appledial.store.recent_backups import RecentBackups
from appledial.store.renaming import rename_in_history
from appledial.store.roster import Claim, Roster
from appledial.store.settings import Losses, Preferences
from appledial.table import dealing, repairs
from appledial.table.change_signal import ChangeSignal
from appledial.table.game import Game
from appledial.table.people import People
from appledial.table.wall_clock import WallClock
from appledial.wording import announcements


class Choosing(Struct, frozen=True):
    """How far a seat with no phone has got in choosing from its hand."""

    round_key: str
    seat: int
    cards: tuple[int, ...] = ()
    eden: bool = False
    """The cards are to be thrown away, and not handed in."""
    at: int | None = None
    """The place of the card last pressed in Eden."""


class Table:
    def __init__(self, database: Database, rng: Random, has_dial: bool = True) -> None:
        self.rng, self.has_dial = rng, has_dial
        self.database = database
        self.history = FinishedGames(database)
        self.announcement = ""
        self.announced = 0
        self.revision = 0
        """Counts changes to the record."""
        self.clock = WallClock()
        self.folder = database.folder
        self.backups = RecentBackups(self.folder)
        self.forgetting = ForgettingProgress(self.folder)
        self.lasting = True
        """False if its folder goes when the power does."""
        self.changed = ChangeSignal()
        again_after_repair(self._open)()
        database.on_repair = self._after_repair

    def _open(self) -> None:
        self.host_key = HostKey(self.database)
        self.packs = PackStore(self.database)
        self._load()
        self._begin_evening()
        if self.history.games(limit=1) and not self.backups.listing():
            self.backups.want()

    def _load(self) -> None:
        database = self.database
        self.roster = database.setting("company", Roster())
        self.preferences = database.setting("preferences", Preferences())
        self.losses = database.setting("losses", Losses())
        self.game = self._resumed(database.setting("game", 0))
        if self.game and self.playing and not self.roster.lineup:  # A repair has lost the roster.
            self.roster = self.roster.following(None, self.game.state)

    def _begin_evening(self) -> None:
        self.claims: dict[str, Claim] = {}
        """Phones that are waiting for the host's word. A restart forgets them."""
        self.choosing: Choosing | None = None
        """Not stored, so a restart begins the choice again."""
        self.unheard = frozenset(() if self.playing else self.roster.phones)
        """Phones of an earlier evening. They count as no phone until they are heard from."""

    def adopt(self, draft: Path, keep_old: bool) -> None:
        """Take up a checked database in place of all that is kept."""
        self.database.adopt(draft, keep_old)
        self._load()
        self._publish(self.game, self.roster, cards_changed=True)

    def restore(self, draft: Path, keep_old: bool) -> None:
        with self.changed.once():
            self.forgetting.drop_outcome()
            self.adopt(draft, keep_old)
            self._begin_evening()
            self.clock.forget_games()
            self.announce(announcements.RESTORED)

    def _after_repair(self) -> None:
        settings = {
            "company": self.roster,
            "preferences": self.preferences,
            "host_key": self.host_key.secret,
        }
        losses = repairs.write_back(
            self.database, self.game, settings, self.losses, self.clock.now()
        )
        if losses != self.losses:
            self.losses = losses
            self.backups.want()
        self.packs.reload()
        self.changed.send()

    def acknowledge_losses(self) -> None:
        with self.database.transaction():
            self.database.save_setting("losses", Losses())
        self.losses = Losses()
        self.changed.send()

    def set_clock(self, now: datetime) -> None:
        if mended := self.clock.set(now):
            with self.database.transaction():
                for game, began in mended.items():
                    records.put_date(self.database, game, began)
        self.changed.send()  # Which games are tonight's may have changed.

    def _resumed(self, id: int) -> Game | None:
        if not id:
            return None
        header, moves = records.load(self.database, id)
        state = records.replayed(self.database, header, moves)
        return Game(id, state, moves, *records.marks(self.database, id))

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.state.ending is None

    @property
    def locked(self) -> bool:
        """Whether the game on the table has been exported, and so has no secret left."""
        return self.game is not None and self.game.exported

    @property
    def people(self) -> People:
        return People(self.roster, self.history, self.packs, self.game.id if self.game else 0)

    def current(self) -> Game:
        if self.game is None:
            raise Refused("No game has been started.")
        return self.game

    def check_between_games(self) -> None:
        if self.playing:
            raise Refused("A game is in progress. Finish it or end it first.")

    def check_round(self, round_key: str) -> None:
        if round_key != self.current().round_key:
            raise Refused("That was meant for an earlier round.")

    def start(self, header: Header, announcement: str | None = None) -> None:
        self.check_between_games()
        state, dealt = self._dealt(rulebook.start(header))
        roster = self.roster.following(None, state)
        with self._putting_away():
            game = Game(records.create(self.database, header, self.clock.now()), state, dealt)
            records.add_moves(self.database, game.id, 0, dealt)
            self.database.save_setting("game", game.id)
            self.database.save_setting("company", roster)
        self.clock.note_start(game.id)
        self._publish(game, roster, announcement)

    def clear(self) -> None:
        """Put a finished game away."""
        with self._clearing():
            pass

    def delete_game(self, game: int) -> None:
        """A finished one. If it is still on the table, it is put away too."""
        if self.game and self.game.id == game:
            with self._clearing():
                self.history.delete(game)
        else:
            with self.database.transaction():
                self.history.delete(game)
            self._publish(self.game, self.roster)

    @contextmanager
    def _clearing(self) -> Iterator[None]:
        """Leave the table with no game, in one transaction with whatever is done inside."""
        self.check_between_games()
        roster = self.roster
        for name in set(roster.phones.values()) - set(roster.names):
            roster = roster.with_phone(name, None)
        with self._putting_away():
            self.database.save_setting("game", 0)
            self.database.save_setting("company", roster)
            yield
        self._publish(None, roster)

    @contextmanager
    def _putting_away(self) -> Iterator[None]:
        """A transaction in which any finished game leaves the table."""
        game = self.game
        with self.database.transaction():
            if game and game.state.header.practice:
                records.erase(self.database, game.id)
            yield

    def foresee(self, move: Move) -> State:
        """Where a move would lead. It refuses what `play` would, and changes nothing."""
        game = self.current()
        # Room is left for the dealer's moves, and for ending the game.
        if len(game.moves) >= MAX_MOVES - 20 and (game.state.ending or not isinstance(move, Stop)):
            raise Refused(f"A game has at most {MAX_MOVES:,} moves. End this one.")
        return self._unless_locked(rulebook.apply(game.state, move))

    def _unless_locked(self, state: State) -> State:
        if not state.ending and self.locked:
            raise Refused("This game's record has been exported, so it cannot be reopened.")
        return state

    def play(self, move: Move, roster: Roster | None = None) -> None:
        """Make a move, with whatever the dealer then owes and any change to the roster."""
        game = self.current()
        state, dealt = self._dealt(self.foresee(move))
        after = replace(game, state=state, moves=(*game.moves, move, *dealt))
        if game.showing and not isinstance(move, Mending):  # Whoever plays on has seen it.
            after = replace(after, settled=state.beat)
        text = announcements.announce(game.state, move, state)
        self._commit(
            game,
            after,
            roster or self.roster,
            text,
            renamed=move if isinstance(move, Rename) else None,
        )

    def undoable(self) -> Move | None:
        moves = self.game.moves[self.game.undo_point :] if self.game else ()
        return moves[0] if moves and self.current().rules.undoable(moves[0]) else None

    def foresee_undo(self) -> State:
        game = self.current()
        return records.replayed(self.database, game.state.header, game.moves[: game.undo_point])

    def reseating(self, after: State) -> str:
        """What a change does to the line-up, if it reopens the game."""
        before, names = self.current().state, self.roster.names
        if after.ending or not before.ending:
            return ""
        back = [p.name for p in before.players if p.present and p.name not in names]
        seated = [p.name for p in after.players if p.present]
        return announcements.reseated(back, [name for name in names if name not in seated])

    def undo(self, revision: int) -> None:
        """Take back the last move, if the record is still at the revision that the asker saw."""
        game, move = self.current(), self.undoable()
        if revision != self.revision:
            raise Refused("Play has moved on, so nothing was undone.")
        if move is None:
            raise Refused(announcements.NO_UNDO)
        moves, state = game.moves[: game.undo_point], self._unless_locked(self.foresee_undo())
        text = announcements.UNDID.format(announcements.brief(state, move))
        back = Rename(move.to, move.player, move.someone_else) if isinstance(move, Rename) else None
        self._commit(game, replace(game, state=state, moves=moves), self.roster, text, renamed=back)

    def open_window(self) -> None:
        self._mark(replace(self.current(), opened=self.current().state.beat))

    def settle(self) -> None:
        """The reel has been shut for good, or the bite shown round."""
        self._mark(replace(self.current(), settled=self.current().state.beat))

    def _mark(self, game: Game) -> None:
        with self.database.transaction():
            records.put_marks(self.database, game.id, game.opened, game.settled)
        self._publish(game, self.roster)

    def save_roster(self, roster: Roster, announcement: str | None = None) -> None:
        with self.database.transaction():
            self.database.save_setting("company", roster)
        self.roster = roster
        self.announce(announcement)

    def rename_person(self, old: str, new: str) -> None:
        """Someone who is not playing the game on the table, though they may have left it."""
        roster = self.roster.renaming_person(old, new).renaming_seat(old, new)
        with self.database.transaction():
            rename_in_history(self.database, old, new)
            self.database.save_setting("company", roster)
            game = self._resumed(self.game.id if self.game else 0)
        self._publish(game, roster)

    def export(self, game: int) -> bytes:
        record = self.history.record_of(game)
        if self.game and self.game.id == game and not self.locked:
            with self.database.transaction():
                records.mark_exported(self.database, game)
            self.game = replace(self.game, exported=True)
            self.changed.send()
        return record

    def set_claim(self, phone: str, claim: Claim | None) -> None:
        if claim:
            self.claims[phone] = claim
        else:
            self.claims.pop(phone, None)
        self.changed.send()

    def hear(self, phone: str) -> None:
        if phone in self.unheard:
            self.unheard -= {phone}
            self.changed.send()

    def consider(self, choosing: Choosing | None) -> None:
        self.choosing = choosing
        self.changed.send()

    def pair_host(self, code: str) -> bool:
        with self.changed.once():  # A wrong code can use the right one up.
            if paired := self.host_key.pair(code):
                self.announce(announcements.PAIRED)
            return paired

    @contextmanager
    def shelving(self) -> Iterator[PackStore]:
        """One transaction for a change to the cards. No game has any part in it."""
        with self.database.transaction():
            yield self.packs
        self.packs.reload()
        self.backups.want_after_pause()
        self.changed.send()

    @again_after_repair
    def add_packs(self, source: str, packs: tuple[Pack, ...]) -> list[str]:
        with self.shelving() as shelf:
            unticked = shelf.add(source, packs)
        self.backups.want()
        return unticked

    def prefer(self, announcement: str | None = None, **changes: object) -> None:
        preferences = replace(self.preferences, **changes)
        if preferences != self.preferences:
            with self.database.transaction():
                self.database.save_setting("preferences", preferences)
            self.preferences = preferences
            self.announce(announcement)

    def announce(self, text: str | None) -> None:
        if text:
            self.announcement, self.announced = text, self.announced + 1
        self.changed.send()

    def _dealt(self, state: State) -> tuple[State, tuple[Move, ...]]:
        moves = []
        while move := rulebook.dealer_move(state, self.rng):
            moves.append(move)
            state = rulebook.apply(state, move)
        return state, tuple(moves)

    def _commit(
        self, before: Game, after: Game, roster: Roster, text: str, renamed: Rename | None
    ) -> None:
        state = after.state
        if renamed and not self.people.is_one_person(renamed):
            renamed = None  # Only the seat changes its name, and `following` sees to that.
        if renamed:
            roster = roster.renaming_person(renamed.player, renamed.to)
        roster = roster.following(before.state, state)
        text = f"{text} {self.reseating(state)}".strip()
        kept = min(len(before.moves), len(after.moves))
        put_down = state if state.ending and isinstance(state, dealt_state.State) else None
        with self.database.transaction():
            if kept < len(before.moves):
                records.drop_moves(self.database, after.id, kept)
            records.add_moves(self.database, after.id, kept, after.moves[kept:])
            if after.settled != before.settled:
                records.put_marks(self.database, after.id, after.opened, after.settled)
            if roster is not self.roster and roster != self.roster:
                self.database.save_setting("company", roster)
            if renamed:
                rename_in_history(self.database, renamed.player, renamed.to, except_game=after.id)
            if before.state.ending:
                self.history.withdraw(after.id)
            if state.ending and not state.header.practice:
                self.history.file(after.id, summarise(state), after.moves)
            if put_down:
                dealing.remember(self.packs, after.id, put_down, after.moves)
                if put_down.decided and not before.state.ending:
                    self.packs.choose_guests(True)  # They are left out of one game only.
        if state.ending and not state.header.practice:
            if before.state.ending:  # A run of corrections makes one backup.
                self.backups.want_after_pause()
            else:
                self.backups.want()
        self._publish(after, roster, text, cards_changed=bool(put_down))

    def _publish(
        self,
        game: Game | None,
        roster: Roster,
        text: str | None = None,
        cards_changed: bool = False,
    ) -> None:
        self.game, self.roster, self.announcement = game, roster, ""
        self.revision += 1
        if cards_changed:  # Only now, since a read can set off a repair, which saves the game.
            self.packs.reload()
        self.announce(text)
