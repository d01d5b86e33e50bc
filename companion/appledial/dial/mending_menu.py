"""The dial's pages for mistakes and real life: undo, void, scores, names, coming and going."""

from functools import partial

from msgspec.structs import replace

from appledial.dial.join_codes import JoinCodes
from appledial.dial.navigation import Navigation, Page
from appledial.dial.setup_menu import arrivals
from appledial.games import seats
from appledial.games.rotten import dealt_moves
from appledial.steps.prompts import Deed, Screen, choose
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
        entries = [
            ("Void the round", go(partial(self._void, self._table.current().round_key))),
            ("Correct a score", go(self._whose_score)),
            ("Correct a name", go(self._whose_name)),
        ]
        return self._nav.menu("Mend a mistake", entries, self._menu)

    def players(self) -> Screen:
        go = self._nav.go
        entries = [("Someone arrives", go(self._arrive)), ("Someone leaves", go(self._leave))]
        if self._table.current().rules.on_phones:
            entries.append(("Skip someone", go(self._skip)))
        return self._nav.menu("Players", entries, self._menu)

    def _names(self) -> list[str]:
        return [player.name for player in self._table.current().state.players if player.present]

    def _void(self, round_key: str) -> Screen:
        self._table.check_round(round_key)
        question = f"{announcements.round_to_void(self._table.current().state)} will not count."
        void = partial(self._table.play, seats.Void())
        return self._nav.confirm("Void the round?", question, void, self.mistakes)

    def _whose_score(self) -> Screen:
        entries = [(name, self._nav.go(partial(self._which_score, name))) for name in self._names()]
        return self._nav.menu("Whose score?", entries, self.mistakes)

    def _which_score(self, name: str) -> Screen:
        state, entries = self._table.current().state, []
        seat, titles = seats.seat_of(state.players, name), WORDS[state.header.game].scores
        for score, most in state.score_limits(seat).items():
            value = getattr(state.players[seat], score)
            page = partial(self._number, name, titles[score], score, value, most)
            entries.append((f"{titles[score]}: {value}", self._nav.go(page)))
        if state.players[seat].eden_used:
            entries.append(("Give Eden back", self._nav.play(seats.Correct(name, eden_used=False))))
        return self._nav.menu("Correct", entries, self.mistakes, who=name)

    def _number(self, name: str, title: str, score: str, value: int, most: int) -> Screen:
        moves = (replace(seats.Correct(name), **{score: to}) for to in range(most + 1))
        entries = [(str(to), self._nav.play(move)) for to, move in enumerate(moves)]
        entries[value] = str(value), self._nav.go(self.mistakes)
        return choose(entries, selected=value, who=name, title=title, hint="turn, press to set")

    def _whose_name(self) -> Screen:
        def rename(name: str, typed: str) -> Deed:
            return self._nav.finish(partial(seating.rename, self._table, name, typed))

        entries = [
            (name, self._nav.go(partial(self._nav.spell, partial(rename, name), self.mistakes)))
            for name in self._names()
        ]
        return self._nav.menu("Whose name?", entries, self.mistakes)

    def _arrive(self) -> Screen:
        if self._table.current().rules.on_phones:
            return self._joining.codes(None)  # A seat with no phone could not play.
        return self._nav.menu("Who arrives?", arrivals(self._nav, None, self._arrive), self.players)

    def _leave(self) -> Screen:
        def ask(name: str) -> Screen:
            leave = partial(seating.remove_player, self._table, name)
            question = "They keep their score if they come back."
            return self._nav.confirm(f"{name} leaves?", question, leave, self.players)

        entries = [(name, self._nav.go(partial(ask, name))) for name in self._names()]
        return self._nav.menu("Who leaves?", entries, self.players)

    def _skip(self) -> Screen:
        entries = [(name, self._nav.play(dealt_moves.Skip(name))) for name in self._names()]
        return self._nav.menu("Skip whom?", entries, self.players)
