"""The menu that a hold opens, and the screens before and after a game. None holds a secret."""

from collections.abc import Callable
from functools import partial

from appledial.dial.join_codes import JoinCodes
from appledial.dial.mending_menu import MendingMenu
from appledial.dial.navigation import Navigation, Page
from appledial.dial.setup_menu import SetupMenu
from appledial.games import seats
from appledial.games.rotten import real_cards
from appledial.games.rulebook import TITLES
from appledial.steps.dearie import score_rows
from appledial.steps.prompts import Deed, Entry, Screen, choose, show
from appledial.table import seating
from appledial.table.join_address import Door
from appledial.views.by_game import game_view
from appledial.wording import announcements as narration
from appledial_firmware.protocol import Icon, Show

_WELCOME = "Turn the knob to choose and press it to agree. Hold it down for this menu."


class MainMenu:
    def __init__(self, pages: Navigation, door: Door, can_power_off: Callable[[], bool]) -> None:
        self._pages, self._table, self._door = pages, pages.table, door
        self._can_power_off = can_power_off
        self.joining = JoinCodes(pages, door)
        self._mending = MendingMenu(pages, self.joining, self.main)
        self.setup = SetupMenu(pages, self.joining if door.lan else None)

    def main(self) -> Screen:
        table, go = self._table, self._pages.go
        state = table.game.state if table.game else None
        # With no laptop, the phone that moved play to the screen may be the only host there was.
        stranded = self._door.standalone and table.playing and table.preferences.device == "screen"
        offered: list[tuple[object, str, Page]] = [
            (stranded, "Play on the dial", self._take_back),
            (state, "Scores", partial(self._scores, self.main)),
            (True, "Help", self._help),
            (table.playing and isinstance(state, real_cards.State), "Garden of Eden", self._eden),
            (state, "Undo", self._mending.undo),
            (state, "Mend a mistake", self._mending.mistakes),
            (table.playing, "Players", self._mending.players),
            (self._door.lan, "Join address", partial(self.joining.codes, None)),
            (self._door.standalone and not table.playing, "Pair a host's phone", self.joining.pair),
            (table.playing, "End game", partial(self._end, self.main)),
            (self._can_power_off(), "Shut down", self._shut_down),
        ]
        entries: list[Entry] = [(label, go(page)) for wanted, label, page in offered if wanted]
        return choose([("Back", go(None)), *entries], title="Menu", hint="turn, then press")

    def resume(self) -> Screen:
        state = self._table.current().state
        entries: list[Entry] = [
            (f"Resume round {len(state.rounds) + 1}", self._pages.go(None)),
            ("Scores", self._pages.go(partial(self._scores, self.resume))),
            ("End game", self._pages.go(partial(self._end, self.resume))),
        ]
        return choose(entries, title=TITLES[state.header.game], hint="press to carry on")

    def ending(self) -> Screen:
        game = self._table.current()
        headline, why = narration.verdict(game.state)
        again = "Play for real" if game.state.header.practice else "Rematch"
        entries: list[Entry] = [
            (again, partial(seating.rematch, self._table)),
            ("Scores", self._pages.go(partial(self._scores, None))),
            ("Change game or players", self._table.clear),
        ]
        won = bool(game.state.winners)
        return choose(
            entries,
            (game.id, "won"),
            selected=None,
            title=headline,
            caption=why,
            picture=Icon("crown") if won else None,
            sound="win" if won else None,
            hint=f"turn: {again.lower()}?",
        )

    def _scores(self, back: Page | None) -> Screen:
        rows = score_rows(self._table.current().state)
        return show(self._pages.go(back), title="Scores", rows=rows, hint="press: back")

    def _help(self) -> Screen:
        caption = game_view(self._table.game).help if self._table.game else _WELCOME
        return self._pages.notice("Help", caption, None)

    def _eden(self) -> Screen:
        def claim(name: str) -> Deed:
            eden = partial(self._table.play, real_cards.Eden(name))
            question = f"{name} throws away any cards and draws as many. Once a game."
            return self._pages.go(
                partial(self._pages.confirm, f"Eden for {name}?", question, eden, self.main)
            )

        players = self._table.current().state.players
        names = [player.name for player in players if player.present and not player.eden_used]
        return self._pages.who("Eden for whom?", names, claim, self.main)

    def _take_back(self) -> Screen:
        question, use = "Move play from the screen to the dial?", partial(self._table.use, "dial")
        return self._pages.confirm("Play here?", question, use, self.main)

    def _end(self, back: Page) -> Screen:
        stop = partial(self._table.play, seats.Stop())
        return self._pages.confirm("End the game?", "Nobody will win it.", stop, back)

    def _shut_down(self) -> Screen:
        def go_dark() -> None:
            caption = "The game is saved. Unplug when the green light is off."
            prompt = Show(title="Shutting down", caption=caption, passive=True, power_off=True)
            self._pages.open = lambda: Screen(prompt)

        entries: list[Entry] = [("No, go back", self._pages.go(self.main)), ("Shut down", go_dark)]
        question, icon = "The game is saved.", Icon("power")
        hint = "turn to choose"
        return choose(
            entries, selected=None, title="Shut down?", caption=question, picture=icon, hint=hint
        )
