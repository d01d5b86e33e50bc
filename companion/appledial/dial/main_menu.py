"""The menu that a hold opens, and the screens before and after a game. None holds a secret."""

from functools import partial

from appledial.dial import ending_menu, mending_menu, network_menu
from appledial.dial.join_codes import join_codes, pairing_code
from appledial.dial.navigation import Navigation, confirm, notice, offered
from appledial.errors import refusal
from appledial.games import seats
from appledial.games.rotten import real_cards
from appledial.lobby import starting
from appledial.players import places
from appledial.steps.prompts import Deed, Screen, choose, score_rows, show
from appledial.table import mending
from appledial.wording import standing
from appledial.wording.by_game import WORDS
from appledial_firmware.protocol import Icon

_WELCOME = "Turn to choose, press to agree, and hold for the menu."
GOING_DARK = show(
    None,
    title="Shutting down",
    caption="Unplug in 20 seconds.",
    power_off=True,
)


def main_menu(nav: Navigation) -> Screen:
    table, here = nav.table, nav.go(main_menu)
    game, standalone = table.game, nav.address.standalone
    eden = mending_menu.for_each(real_cards.Eden)
    # With no laptop, the phone that moved play to the screen may be the only host there was.
    stranded = standalone and table.playing and table.preferences.device == "screen"
    claims = standalone and nav.submenu("Whose seat?", network_menu.claims, here)
    entries = [
        ("Back", nav.close),
        ("Give a seat", claims or None),
        ("Play on the dial", nav.go(_take_back, here) if stranded else None),
        ("Scores", nav.go(_scores, here) if game else None),
        ("Help", nav.go(_help)),
        ("Garden of Eden", nav.submenu("Eden for whom?", eden, here)),
        ("Undo", nav.go(mending_menu.undo, here) if mending.undo(table) else None),
        ("Mend a mistake", nav.submenu("Mend a mistake", mending_menu.mistakes, here)),
        ("Players", nav.submenu("Players", mending_menu.players, here)),
        ("Join address", nav.go(join_codes, nav.close) if nav.address.lan else None),
        ("Pair a host's phone", nav.go(pairing_code) if standalone else None),
        ("Wi-Fi", nav.submenu("Wi-Fi", network_menu.networks, here)),
        ("End game", nav.ask(seats.Stop(), here)),
        ("Shut down", nav.go(_shut_down, here) if nav.link.can_power_off else None),
    ]
    return choose(offered(entries), title="Menu", hint="turn, then press")


def resume(nav: Navigation) -> Screen:
    state, here = nav.table.current().state, nav.go(resume)
    entries = [
        (f"Resume round {len(state.rounds) + 1}", nav.close),
        ("Scores", nav.go(_scores, here)),
        ("End game", nav.ask(seats.Stop(), here)),
    ]
    return choose(offered(entries), title=WORDS[state.header.game].title, hint="press to carry on")


def ending(nav: Navigation) -> Screen:
    game = nav.table.current()
    headline, why = standing.verdict(game.state)
    again = "Play for real" if game.state.header.practice else "Rematch"
    obstacle = refusal(starting.check, nav.table, game.rules)
    entries = [
        ("Why no rematch?", nav.go(notice, "No rematch", obstacle, nav.close))
        if obstacle
        else (again, partial(starting.rematch, nav.table)),
        ("Scores", nav.go(_scores, nav.close)),
        *offered(ending_menu.entries(nav)),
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
        hint="turn for more",
    )


def _scores(nav: Navigation, back: Deed) -> Screen:
    rows = score_rows(nav.table.current().state)
    return show(back, title="Scores", rows=rows, hint="press: back")


def _help(nav: Navigation) -> Screen:
    game = nav.table.game
    caption = standing.headline(game.state, game.showing)[1] if game else _WELCOME
    return notice(nav, "Help", caption, nav.close)


def _take_back(nav: Navigation, back: Deed) -> Screen:
    use = nav.finish(partial(places.use, nav.table, "dial"))
    return confirm("Play here?", "Move play from the screen to the dial?", use, back)


def _shut_down(nav: Navigation, back: Deed) -> Screen:
    entries = [("No, go back", back), ("Shut down", nav.go(lambda nav: GOING_DARK))]
    saved = "The game is saved." if nav.table.lasting else "Tonight's games will go."
    icon, hint = Icon("power"), "turn to choose"
    return choose(
        entries, selected=None, title="Shut down?", caption=saved, picture=icon, hint=hint
    )
