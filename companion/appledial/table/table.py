"""The one writer. Dial, browsers and bots hand it moves; it checks, commits, and then publishes.

What always holds: nothing is in memory, and so nothing is shown, that is not on disk. A refusal,
whether from the rules or the disk, leaves both as they were.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import Box
from appledial.games.house import PRINTED, House
from appledial.games.record import MAX_MOVES
from appledial.games.rulebook import Header, Move, State
from appledial.games.seats import Stop
from appledial.store import records
from appledial.store.database import Database
from appledial.store.finished_games import FinishedGames
from appledial.store.packs import PackStore
from appledial.table.roster import Roster
from appledial.wording import announcements as narration

Device = Literal["dial", "screen"]


class Game(Struct, frozen=True):
    id: int
    state: State
    moves: tuple[Move, ...] = ()
    opened: int = 0
    """The beat at which a witch with no steps to turn asked to look."""
    settled: int = 0
    """The last beat whose reel has been shut or whose bite has been shown round."""

    @property
    def round_key(self) -> str:
        """Differs for each round, and for each gap between two."""
        return f"{self.id}.{len(self.state.rounds)}.{narration.in_round(self.state):d}"

    @property
    def showing(self) -> Literal["reel", "bite"] | None:
        """What must be seen before play goes on."""
        state = self.state
        if not isinstance(state, dearie.State) or self.settled >= state.beat:
            return None
        if state.phase == "offer":
            return "reel"
        bitten = state.round is None and state.rounds and not state.rounds[-1].void
        return "bite" if bitten else None


class Preferences(Struct, frozen=True):
    house: House = PRINTED
    box: Box | None = None
    box_name: str | None = None
    device: Device = "dial"


class Table:
    def __init__(self, database: Database, rng: Random) -> None:
        self.rng = rng
        self.archive = FinishedGames(database)
        self.shelf = PackStore(database)
        self.company = database.setting("company", Roster())
        self.preferences = database.setting("preferences", Preferences())
        self._database = database
        self.game = self._resumed(database.setting("game", 0))
        self.announcement = ""
        self.announcements = 0
        self.revision = 0
        """Counts changes to the record."""
        self.on_change: Callable[[], None] = lambda: None

    def _resumed(self, id: int) -> Game | None:
        if not id:
            return None
        header, moves = records.load(self._database, id)
        rows = self._database.run("SELECT opened, settled FROM games WHERE id = ?", id)
        return Game(id, records.replayed(self._database, header, moves), moves, *rows[0])

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.state.ending is None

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

    def start(self, header: Header) -> None:
        state, dealt = self._dealt(rulebook.start(header))
        company = self.company.following(None, state)
        with self._clearing():
            game = Game(records.create(self._database, header), state, dealt)
            records.put_moves(self._database, game.id, 0, dealt)
            self._database.save_setting("game", game.id)
            self._database.save_setting("company", company)
        self._publish(game, company)

    def clear(self) -> None:
        """Put a finished game away."""
        company = self.company
        for name in set(company.phones.values()) - set(company.names):
            company = company.with_phone(name, None)
        with self._clearing():
            self._database.save_setting("game", 0)
            self._database.save_setting("company", company)
        self._publish(None, company)

    @contextmanager
    def _clearing(self) -> Iterator[None]:
        self.check_between_games()
        with self._database.transaction():
            if self.game and self.game.state.header.practice:
                records.erase(self._database, self.game.id)
            yield

    def play(self, move: Move, company: Roster | None = None) -> None:
        """Make a move, with whatever the dealer then owes and any change to the company."""
        game = self.current()
        # Room is left for the dealer's moves, and for ending the game.
        if len(game.moves) >= MAX_MOVES - 20 and (game.state.ending or not isinstance(move, Stop)):
            raise Refused(f"A game has at most {MAX_MOVES:,} moves. End this one.")
        state, dealt = self._dealt(rulebook.apply(game.state, move))
        after = replace(game, state=state, moves=(*game.moves, move, *dealt))
        moves_on = game.showing and isinstance(move, dearie.Pick | dearie.Offer)
        if moves_on and isinstance(state, dearie.State):
            after = replace(after, settled=state.beat)
        self._commit(game, after, company or self.company, narration.announce(game.state, move))

    def roll(self) -> None:
        self.play(dearie.Roll(self.rng.randint(1, 6)))

    def undoable(self) -> Move | None:
        if self.game and self.game.moves:
            move = self.game.moves[-1]
            return move if rulebook.undoable(self.game.state.header, move) else None
        return None

    def undo(self, revision: int) -> None:
        """Take back the last move, if the record is still at the revision that the asker saw."""
        game, move = self.current(), self.undoable()
        if revision != self.revision:
            raise Refused("Play has moved on, so nothing was undone.")
        if move is None:
            raise Refused(narration.NO_UNDO)
        moves = game.moves[:-1]
        state = records.replayed(self._database, game.state.header, moves)
        after = replace(game, state=state, moves=moves)
        self._commit(game, after, self.company, f"Undone: {narration.brief(move)}.")

    def open_window(self) -> None:
        self._mark("opened")

    def settle(self) -> None:
        """The reel has been shut for good, or the bite shown round."""
        self._mark("settled")

    def _mark(self, column: Literal["opened", "settled"]) -> None:
        game = self.current()
        assert isinstance(game.state, dearie.State)
        with self._database.transaction():
            sql = f"UPDATE games SET {column} = ? WHERE id = ?"
            self._database.run(sql, game.state.beat, game.id)
        self._publish(replace(game, **{column: game.state.beat}), self.company)

    def save_company(self, company: Roster, announcement: str | None = None) -> None:
        with self._database.transaction():
            self._database.save_setting("company", company)
        self.company = company
        self.announce(announcement)

    def prefer(self, announcement: str | None = None, **changes: object) -> None:
        preferences = replace(self.preferences, **changes)
        if preferences != self.preferences:
            with self._database.transaction():
                self._database.save_setting("preferences", preferences)
            self.preferences = preferences
            self.announce(announcement)

    def use(self, device: Device) -> None:
        self.prefer(f"Play has moved to the {device}.", device=device)

    def announce(self, text: str | None) -> None:
        if text:
            self.announcement, self.announcements = text, self.announcements + 1
        self.on_change()

    def _dealt(self, state: State) -> tuple[State, tuple[Move, ...]]:
        moves = []
        while move := rulebook.dealer_move(state, self.rng):
            moves.append(move)
            state = rulebook.apply(state, move)
        return state, tuple(moves)

    def _commit(self, before: Game, after: Game, company: Roster, text: str | None) -> None:
        state = after.state
        if before.state.ending and not state.ending and self.archive.was_exported(after.id):
            raise Refused("This game's record has been exported, so it cannot be reopened.")
        company = company.following(before.state, state)
        if before.state.ending and not state.ending:
            waiting = [name for name in self.company.names if name not in company.names]
            text = f"{text} {narration.listed(waiting)} must join again." if waiting else text
        kept = min(len(before.moves), len(after.moves))
        with self._database.transaction():
            records.put_moves(self._database, after.id, kept, after.moves[kept:])
            if after.settled != before.settled:
                sql = "UPDATE games SET settled = ? WHERE id = ?"
                self._database.run(sql, after.settled, after.id)
            if company != self.company:
                self._database.save_setting("company", company)
            if before.state.ending:
                self.archive.withdraw(after.id)
            if state.ending and not state.header.practice:
                self.archive.file(after.id, state, after.moves)
        self._publish(after, company, text)

    def _publish(self, game: Game | None, company: Roster, text: str | None = None) -> None:
        self.game, self.company, self.announcement = game, company, ""
        self.revision += 1
        self.announce(text)
