"""The menu that a hold opens, and the dial's screens after a restart and after a game.

None of them holds a secret.
"""

from functools import partial

from appledial.dial import ending_menu, mending_menu, network_menu
from appledial.dial.join_codes import begin_pairing, join_codes
from appledial.dial.navigation import Entries, Navigation, available, confirm, notice
from appledial.dial.slides import start_lesson
from appledial.errors import why_refused
from appledial.games import seats
from appledial.games.rotten import real_cards
from appledial.lobby import starting
from appledial.players import nudging
from appledial.steps.screens import Entry, OnPress, Screen, choose, score_rows, show
from appledial.table import bot_moves, mending
from appledial.wording import coach, patter, standing, waiting
from appledial.wording.by_game import WORDS
from appledial.wording.slides import HOW_TO_PLAY
from appledial_firmware.protocol import Icon

SHUTTING_DOWN = show(None, title="Shutting down", caption="Unplug in 20 seconds.", power_off=True)


def main_menu(nav: Navigation) -> Screen:
    return choose(available(_main_entries(nav)), title="Menu", hint="turn, then press")


def _main_entries(nav: Navigation) -> Entries:
    table = nav.table
    here = nav.link_to(main_menu)
    yield "Back", nav.close
    if nav.address.standalone:
        yield "Give a seat", nav.submenu("Whose seat?", network_menu.claims, here)
        # The dial can take play back, since the host's phone that moved it to the screen may have
        # gone, and there is no laptop to do it from.
        if table.playing and table.settings.preferences.device == "screen":
            yield "Play on the dial", nav.link_to(_move_play_to_dial, here)
    if bot_moves.only_bots_are_left(table):
        yield waiting.SKIP_TO_END, nav.action(partial(bot_moves.skip_to_end, table))
    if table.game:
        yield "Scores", nav.link_to(_scores, here)
    yield "Help", nav.link_to(_help)
    if table.playing:
        yield HOW_TO_PLAY, start_lesson(nav, table.current().rules.game)
    if nav.passing.able_to_move():
        yield waiting.NUDGE, nav.action(partial(nudging.nudge, table, nav.passing))
    eden_for_each_player = mending_menu.for_each_player(real_cards.Eden)
    yield "Garden of Eden", nav.submenu("Eden for whom?", eden_for_each_player, here)
    if mending.undo_question(table):
        yield "Undo", nav.link_to(mending_menu.undo, here)
    yield "Mend a mistake", nav.submenu("Mend a mistake", mending_menu.mistakes, here)
    yield "Players", nav.submenu("Players", mending_menu.players, here)
    if nav.address.lan:
        yield "Join address", nav.link_to(join_codes, nav.close)
    if nav.address.standalone:
        yield "Pair a host's phone", begin_pairing(nav)
    yield "Wi-Fi", nav.submenu("Wi-Fi", network_menu.networks, here)
    yield "End game", nav.ask(seats.Stop(), here)
    if nav.link.can_power_off:
        yield "Shut down", nav.link_to(_confirm_shut_down, here)


def resume(nav: Navigation) -> Screen:
    """What the dial shows first when the table starts with a game in progress."""
    state = nav.table.current().state
    here = nav.link_to(resume)
    entries = [
        (f"Resume round {len(state.rounds) + 1}", nav.close),
        ("Scores", nav.link_to(_scores, here)),
        ("End game", nav.ask(seats.Stop(), here)),
    ]
    return choose(
        available(entries), title=WORDS[state.header.game].title, hint="press to carry on"
    )


def ending(nav: Navigation) -> Screen:
    """Who won the finished game, and what to do next."""
    game = nav.table.current()
    headline, why = standing.verdict(game.state)
    entries = [
        _rematch_entry(nav),
        ("Scores", nav.link_to(_scores, nav.close)),
        *available(ending_menu.entries(nav)),
        ("Change game or players", nav.table.clear),
    ]
    picture = None
    sound = None
    if game.state.winners:
        picture = Icon("crown")
        sound = "win"
    return choose(
        entries,
        sound_key=(game.id, "won"),
        selected=None,
        title=headline,
        caption=why,
        picture=picture,
        sound=sound,
        hint="turn for more",
    )


def _rematch_entry(nav: Navigation) -> Entry:
    game = nav.table.current()
    why_not = why_refused(starting.check, nav.table, game.rules)
    if why_not:
        return "Why no rematch?", nav.link_to(notice, "No rematch", why_not, nav.close)
    label = "Play for real" if game.state.header.practice else "Rematch"
    return label, partial(starting.rematch, nav.table)


def _scores(nav: Navigation, back: OnPress) -> Screen:
    rows = score_rows(nav.table.current().state)
    return show(back, title="Scores", rows=rows, hint="press: back")


def _help(nav: Navigation) -> Screen:
    game = nav.table.game
    if game:
        _, caption = standing.headline(game.state, game.showing)
        tip = coach.tip(game.state)
        remark = patter.remark(game.state)
        if remark:
            caption = f"{remark.quoted}\n{caption}"
        if tip:
            caption = f"{caption}\n{tip.text}"
    else:
        caption = "Turn to choose, press to agree, and hold for the menu."
    return notice(nav, "Help", caption, nav.close)


def _move_play_to_dial(nav: Navigation, back: OnPress) -> Screen:
    yes = nav.action(partial(nav.places.share_device, "dial"))
    return confirm("Play here?", "Move play from the screen to the dial?", yes, back)


def _confirm_shut_down(nav: Navigation, back: OnPress) -> Screen:
    entries = [("No, go back", back), ("Shut down", nav.link_to(lambda nav: SHUTTING_DOWN))]
    caption = "Tonight's games will go." if nav.temporary else "The game is saved."
    return choose(
        entries,
        selected=None,
        title="Shut down?",
        caption=caption,
        picture=Icon("power"),
        hint="turn to choose",
    )
