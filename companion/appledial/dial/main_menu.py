"""The menu that a hold opens, and the screens before and after a game. None holds a secret."""

from functools import partial

from appledial.dial import mending_menu
from appledial.dial.join_codes import join_codes, pairing_code
from appledial.dial.navigation import Navigation, confirm, menu, notice
from appledial.games import rulebook, seats
from appledial.games.rotten import real_cards
from appledial.steps.prompts import Deed, Entry, Screen, choose, score_rows, show
from appledial.table import starting
from appledial.wording import announcements
from appledial.wording.by_game import WORDS
from appledial_firmware.protocol import Icon

_WELCOME = "Turn the knob to choose and press it to agree. Hold it down for this menu."


def main_menu(nav: Navigation) -> Screen:
    table, here = nav.table, nav.go(main_menu)
    game, standalone = table.game, nav.address.standalone
    eden = game and table.playing and issubclass(real_cards.Eden, game.rules.move)
    # With no laptop, the phone that moved play to the screen may be the only host there was.
    stranded = standalone and table.playing and table.preferences.device == "screen"
    offered: list[tuple[object, str, Deed]] = [
        (True, "Back", nav.close),
        (stranded, "Play on the dial", nav.go(_take_back, here)),
        (game, "Scores", nav.go(_scores, here)),
        (True, "Help", nav.go(_help)),
        (eden, "Garden of Eden", nav.go(_eden, here)),
        (game, "Undo", nav.go(mending_menu.undo, here)),
        (game, "Mend a mistake", nav.go(mending_menu.mistakes, here)),
        (table.playing, "Players", nav.go(mending_menu.players, here)),
        (nav.address.lan, "Join address", nav.go(join_codes, nav.close)),
        (standalone and not table.playing, "Pair a host's phone", nav.go(pairing_code)),
        (table.playing, "End game", nav.go(_end, here)),
        (nav.link.can_power_off, "Shut down", nav.go(_shut_down, here)),
    ]
    entries = [(label, deed) for wanted, label, deed in offered if wanted]
    return choose(entries, title="Menu", hint="turn, then press")


def resume(nav: Navigation) -> Screen:
    state, here = nav.table.current().state, nav.go(resume)
    entries: list[Entry] = [
        (f"Resume round {len(state.rounds) + 1}", nav.close),
        ("Scores", nav.go(_scores, here)),
        ("End game", nav.go(_end, here)),
    ]
    return choose(entries, title=WORDS[state.header.game].title, hint="press to carry on")


def ending(nav: Navigation) -> Screen:
    game = nav.table.current()
    headline, why = announcements.verdict(game.state)
    again = "Play for real" if game.state.header.practice else "Rematch"
    entries: list[Entry] = [
        (again, partial(starting.rematch, nav.table)),
        ("Scores", nav.go(_scores, nav.close)),
        ("Change game or players", nav.table.clear),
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


def _scores(nav: Navigation, back: Deed) -> Screen:
    rows = score_rows(nav.table.current().state)
    return show(back, title="Scores", rows=rows, hint="press: back")


def _help(nav: Navigation) -> Screen:
    game = nav.table.game
    caption = announcements.headline(game.state, game.showing)[1] if game else _WELCOME
    return notice("Help", caption, nav.close)


def _eden(nav: Navigation, back: Deed) -> Screen:
    def ask(name: str) -> Deed:
        question = f"{name} throws away any cards and draws as many. Once a game."
        return nav.go(confirm, f"Eden for {name}?", question, nav.play(real_cards.Eden(name)), back)

    state = nav.table.current().state
    names = [p.name for p in state.players if rulebook.allows(state, real_cards.Eden(p.name))]
    return menu("Eden for whom?", [(name, ask(name)) for name in names], back)


def _take_back(nav: Navigation, back: Deed) -> Screen:
    use = nav.finish(partial(nav.table.use, "dial"))
    return confirm(nav, "Play here?", "Move play from the screen to the dial?", use, back)


def _end(nav: Navigation, back: Deed) -> Screen:
    return confirm(nav, "End the game?", "Nobody will win it.", nav.play(seats.Stop()), back)


def _shut_down(nav: Navigation, back: Deed) -> Screen:
    entries = [("No, go back", back), ("Shut down", nav.go(_going_dark))]
    saved, icon, hint = "The game is saved.", Icon("power"), "turn to choose"
    return choose(
        entries, selected=None, title="Shut down?", caption=saved, picture=icon, hint=hint
    )


def _going_dark(nav: Navigation) -> Screen:
    caption = "The game is saved. Unplug when the green light is off."
    return show(None, title="Shutting down", caption=caption, power_off=True)
