"""The dial's pages for mistakes and real life: undo, void, scores, names, coming and going."""

from functools import partial

from appledial.dial.join_codes import JoinCodes
from appledial.dial.navigation import Navigation, Page
from appledial.dial.setup_menu import arrivals
from appledial.games import seats
from appledial.games.dearie import rules as dearie
from appledial.games.rotten import dealt_cards, dealt_moves
from appledial.steps.prompts import Deed, Entry, Screen, choose
from appledial.table import seating
from appledial.wording import announcements as narration


class MendingMenu:
    def __init__(self, pages: Navigation, joining: JoinCodes, menu: Page) -> None:
        self._joining = joining
        self._pages, self._table, self._menu = pages, pages.table, menu

    def undo(self) -> Screen:
        move = self._table.undoable()
        if move is None:
            return self._pages.notice("No undo", narration.NO_UNDO, self._menu)
        undo = partial(self._table.undo, self._table.revision)
        return self._pages.confirm("Undo?", f"Take back {narration.brief(move)}?", undo, self._menu)

    def mistakes(self) -> Screen:
        go = self._pages.go
        entries: list[Entry] = [
            ("Void the round", go(partial(self._void, self._table.current().round_key))),
            ("Correct a score", go(self._whose_score)),
            ("Correct a name", go(self._whose_name)),
            ("Back", go(self._menu)),
        ]
        return choose(entries, title="Mend a mistake", hint="turn, then press")

    def players(self) -> Screen:
        go = self._pages.go
        entries: list[Entry] = [
            ("Someone arrives", go(self._arrive)),
            ("Someone leaves", go(self._leave)),
        ]
        if isinstance(self._table.current().state, dealt_cards.State):
            entries.append(("Skip someone", go(self._skip)))
        return choose(
            [*entries, ("Back", go(self._menu))], title="Players", hint="turn, then press"
        )

    def _names(self) -> list[str]:
        return [player.name for player in self._table.current().state.players if player.present]

    def _void(self, round_key: str) -> Screen:
        self._table.check_round(round_key)
        state = self._table.current().state
        question = f"{'This' if narration.in_round(state) else 'The last'} round will not count."
        void = partial(self._table.play, seats.Void())
        return self._pages.confirm("Void the round?", question, void, self.mistakes)

    def _whose_score(self) -> Screen:
        def pick(name: str) -> Deed:
            return self._pages.go(partial(self._which_score, name))

        return self._pages.who("Whose score?", self._names(), pick, self.mistakes)

    def _which_score(self, name: str) -> Screen:
        state, go = self._table.current().state, self._pages.go
        player, house = state.players[seats.seat_of(state.players, name)], state.header.house

        def number(title: str, field: str, value: int, most: int) -> Entry:
            page = partial(self._number, name, title, field, value, max(value, most))
            return f"{title}: {value}", go(page)

        if isinstance(state, dearie.State):
            entries = [
                number("Points", "points", player.points, house.points_to_win),
                number("Poison", "poison", player.poison, house.poison_limit),
            ]
        else:
            entries = [number("Brown Cards", "points", player.points, house.brown_cards_to_win)]
            if player.eden_used:
                restore = partial(self._table.play, seats.Correct(name, eden_used=False))
                entries.append(("Give Eden back", self._pages.finish(restore)))
        entries.append(("Back", go(self.mistakes)))
        return choose(entries, who=name, title="Correct", hint="turn, then press")

    def _number(self, name: str, title: str, field: str, value: int, most: int) -> Screen:
        def correct(to: int) -> Deed:
            if to == value:
                return self._pages.go(self.mistakes)
            move = seats.Correct(name, to) if field == "points" else seats.Correct(name, poison=to)
            return self._pages.finish(partial(self._table.play, move))

        entries: list[Entry] = [(str(to), correct(to)) for to in range(most + 1)]
        hint = "turn, press to set"
        return choose(entries, selected=value, who=name, title=title, hint=hint)

    def _whose_name(self) -> Screen:
        def pick(name: str) -> Deed:
            def rename(typed: str) -> Deed:
                return self._pages.finish(partial(seating.rename, self._table, name, typed))

            return self._pages.go(partial(self._pages.spell, rename, self.mistakes))

        return self._pages.who("Whose name?", self._names(), pick, self.mistakes)

    def _arrive(self) -> Screen:
        if isinstance(self._table.current().state, dealt_cards.State):
            return self._joining.codes(None)  # A seat with no phone could not play.
        entries = [
            *arrivals(self._pages, None, self._arrive),
            ("Back", self._pages.go(self.players)),
        ]
        return choose(entries, title="Who arrives?", hint="turn, then press")

    def _leave(self) -> Screen:
        def ask(name: str) -> Deed:
            leave = partial(seating.remove_player, self._table, name)
            question = "They keep their score if they come back."
            return self._pages.go(
                partial(self._pages.confirm, f"{name} leaves?", question, leave, self.players)
            )

        return self._pages.who("Who leaves?", self._names(), ask, self.players)

    def _skip(self) -> Screen:
        def skip(name: str) -> Deed:
            return self._pages.finish(partial(self._table.play, dealt_moves.Skip(name)))

        return self._pages.who("Skip whom?", self._names(), skip, self.players)
