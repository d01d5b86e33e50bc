"""The dial's pages for mistakes and real life: undo, void, scores, names, coming and going."""

from functools import partial

from msgspec.structs import replace

from appledial.dial.join_codes import JoinCodes
from appledial.dial.navigation import Navigation, Page
from appledial.dial.setup_menu import arrivals
from appledial.games import seats
from appledial.games.interface import ScoreName
from appledial.games.rotten import dealt_moves
from appledial.steps.prompts import Deed, Entry, Screen, choose
from appledial.table import seating
from appledial.wording import announcements
from appledial.wording.by_game import WORDS


class MendingMenu:
    def __init__(self, nav: Navigation, joining: JoinCodes, menu: Page) -> None:
        self._joining = joining
        self._nav, self._table, self._menu = nav, nav.table, menu

    def undo(self) -> Screen:
        move = self._table.undoable()
        if move is None:
            return self._nav.notice("No undo", announcements.NO_UNDO, self._menu)
        undo = partial(self._table.undo, self._table.revision)
        question = f"Take back {announcements.brief(self._table.current().state, move)}?"
        return self._nav.confirm("Undo?", question, undo, self._menu)

    def mistakes(self) -> Screen:
        go = self._nav.go
        entries: list[Entry] = [
            ("Void the round", go(partial(self._void, self._table.current().round_key))),
            ("Correct a score", go(self._whose_score)),
            ("Correct a name", go(self._whose_name)),
            ("Back", go(self._menu)),
        ]
        return choose(entries, title="Mend a mistake", hint="turn, then press")

    def players(self) -> Screen:
        go = self._nav.go
        entries: list[Entry] = [
            ("Someone arrives", go(self._arrive)),
            ("Someone leaves", go(self._leave)),
        ]
        if self._table.current().rules.on_phones:
            entries.append(("Skip someone", go(self._skip)))
        return choose(
            [*entries, ("Back", go(self._menu))], title="Players", hint="turn, then press"
        )

    def _names(self) -> list[str]:
        return [player.name for player in self._table.current().state.players if player.present]

    def _void(self, round_key: str) -> Screen:
        self._table.check_round(round_key)
        question = f"{announcements.round_to_void(self._table.current().state)} will not count."
        void = partial(self._table.play, seats.Void())
        return self._nav.confirm("Void the round?", question, void, self.mistakes)

    def _whose_score(self) -> Screen:
        def pick(name: str) -> Deed:
            return self._nav.go(partial(self._which_score, name))

        return self._nav.who("Whose score?", self._names(), pick, self.mistakes)

    def _which_score(self, name: str) -> Screen:
        state, go = self._table.current().state, self._nav.go
        seat, entries = seats.seat_of(state.players, name), list[Entry]()
        for score, most in state.score_limits(seat).items():
            title, value = (
                WORDS[state.header.game].scores[score],
                getattr(state.players[seat], score),
            )
            page = partial(self._number, name, title, score, value, most)
            entries.append((f"{title}: {value}", go(page)))
        if state.players[seat].eden_used:
            restore = partial(self._table.play, seats.Correct(name, eden_used=False))
            entries.append(("Give Eden back", self._nav.finish(restore)))
        entries.append(("Back", go(self.mistakes)))
        return choose(entries, who=name, title="Correct", hint="turn, then press")

    def _number(self, name: str, title: str, score: ScoreName, value: int, most: int) -> Screen:
        def correct(to: int) -> Deed:
            if to == value:
                return self._nav.go(self.mistakes)
            move = replace(seats.Correct(name), **{score: to})
            return self._nav.finish(partial(self._table.play, move))

        entries: list[Entry] = [(str(to), correct(to)) for to in range(most + 1)]
        hint = "turn, press to set"
        return choose(entries, selected=value, who=name, title=title, hint=hint)

    def _whose_name(self) -> Screen:
        def pick(name: str) -> Deed:
            def rename(typed: str) -> Deed:
                return self._nav.finish(partial(seating.rename, self._table, name, typed))

            return self._nav.go(partial(self._nav.spell, rename, self.mistakes))

        return self._nav.who("Whose name?", self._names(), pick, self.mistakes)

    def _arrive(self) -> Screen:
        if self._table.current().rules.on_phones:
            return self._joining.codes(None)  # A seat with no phone could not play.
        entries = [
            *arrivals(self._nav, None, self._arrive),
            ("Back", self._nav.go(self.players)),
        ]
        return choose(entries, title="Who arrives?", hint="turn, then press")

    def _leave(self) -> Screen:
        def ask(name: str) -> Deed:
            leave = partial(seating.remove_player, self._table, name)
            question = "They keep their score if they come back."
            return self._nav.go(
                partial(self._nav.confirm, f"{name} leaves?", question, leave, self.players)
            )

        return self._nav.who("Who leaves?", self._names(), ask, self.players)

    def _skip(self) -> Screen:
        def skip(name: str) -> Deed:
            return self._nav.finish(partial(self._table.play, dealt_moves.Skip(name)))

        return self._nav.who("Skip whom?", self._names(), skip, self.players)
