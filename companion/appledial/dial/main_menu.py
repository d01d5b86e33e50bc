"""The menu that a hold opens, and the screens before and after a game. None holds a secret."""

from functools import partial

from appledial.dial.join_codes import JoinCodes
from appledial.dial.link import Link
from appledial.dial.mending_menu import MendingMenu
from appledial.dial.navigation import Navigation, Page
from appledial.dial.setup_menu import SetupMenu
from appledial.games import rulebook, seats
from appledial.games.rotten import real_cards
from appledial.steps.prompts import Entry, Screen, choose, score_rows, show
from appledial.table import starting
from appledial.table.join_address import JoinAddress
from appledial.wording import announcements
from appledial.wording.by_game import WORDS
from appledial_firmware.protocol import Icon

_WELCOME = "Turn the knob to choose and press it to agree. Hold it down for this menu."


class MainMenu:
    def __init__(self, nav: Navigation, address: JoinAddress, link: Link) -> None:
        self._nav, self._table, self._address = nav, nav.table, address
        self._link = link
        self.joining = JoinCodes(nav, address)
        self._mending = MendingMenu(nav, self.joining, self.main)
        self.setup = SetupMenu(nav, self.joining if address.lan else None)

    def main(self) -> Screen:
        table, go = self._table, self._nav.go
        game, standalone = table.game, self._address.standalone
        eden = game and table.playing and issubclass(real_cards.Eden, game.rules.move)
        # With no laptop, the phone that moved play to the screen may be the only host there was.
        stranded = standalone and table.playing and table.preferences.device == "screen"
        offered: list[tuple[object, str, Page]] = [
            (stranded, "Play on the dial", self._take_back),
            (game, "Scores", partial(self._scores, self.main)),
            (True, "Help", self._help),
            (eden, "Garden of Eden", self._eden),
            (game, "Undo", self._mending.undo),
            (game, "Mend a mistake", self._mending.mistakes),
            (table.playing, "Players", self._mending.players),
            (self._address.lan, "Join address", partial(self.joining.codes, None)),
            (standalone and not table.playing, "Pair a host's phone", self.joining.pair),
            (table.playing, "End game", partial(self._end, self.main)),
            (self._link.can_power_off, "Shut down", self._shut_down),
        ]
        entries: list[Entry] = [(label, go(page)) for wanted, label, page in offered if wanted]
        return choose([("Back", go(None)), *entries], title="Menu", hint="turn, then press")

    def resume(self) -> Screen:
        state = self._table.current().state
        entries: list[Entry] = [
            (f"Resume round {len(state.rounds) + 1}", self._nav.go(None)),
            ("Scores", self._nav.go(partial(self._scores, self.resume))),
            ("End game", self._nav.go(partial(self._end, self.resume))),
        ]
        return choose(entries, title=WORDS[state.header.game].title, hint="press to carry on")

    def ending(self) -> Screen:
        game = self._table.current()
        headline, why = announcements.verdict(game.state)
        again = "Play for real" if game.state.header.practice else "Rematch"
        entries: list[Entry] = [
            (again, partial(starting.rematch, self._table)),
            ("Scores", self._nav.go(partial(self._scores, None))),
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
        return show(self._nav.go(back), title="Scores", rows=rows, hint="press: back")

    def _help(self) -> Screen:
        game = self._table.game
        caption = announcements.headline(game.state, game.showing)[1] if game else _WELCOME
        return self._nav.notice("Help", caption, None)

    def _eden(self) -> Screen:
        def ask(name: str) -> Screen:
            eden = partial(self._table.play, real_cards.Eden(name))
            question = f"{name} throws away any cards and draws as many. Once a game."
            return self._nav.confirm(f"Eden for {name}?", question, eden, self.main)

        state = self._table.current().state
        names = [p.name for p in state.players if rulebook.allows(state, real_cards.Eden(p.name))]
        entries = [(name, self._nav.go(partial(ask, name))) for name in names]
        return self._nav.menu("Eden for whom?", entries, self.main)

    def _take_back(self) -> Screen:
        question, use = "Move play from the screen to the dial?", partial(self._table.use, "dial")
        return self._nav.confirm("Play here?", question, use, self.main)

    def _end(self, back: Page) -> Screen:
        stop = partial(self._table.play, seats.Stop())
        return self._nav.confirm("End the game?", "Nobody will win it.", stop, back)

    def _shut_down(self) -> Screen:
        caption = "The game is saved. Unplug when the green light is off."
        dark = partial(show, None, title="Shutting down", caption=caption, power_off=True)
        entries = [("No, go back", self._nav.go(self.main)), ("Shut down", self._nav.go(dark))]
        question, icon, hint = "The game is saved.", Icon("power"), "turn to choose"
        return choose(
            entries, selected=None, title="Shut down?", caption=question, picture=icon, hint=hint
        )
