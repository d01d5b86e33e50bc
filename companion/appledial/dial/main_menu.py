"""The menu that a hold opens, and the dial's screens after a restart and after a game.

None of them holds a secret.
"""

from functools import partial

from appledial.dial import ending_menu, language_menu, mending_menu, network_menu
from appledial.dial.join_codes import begin_pairing, join_codes
from appledial.dial.navigation import Entries, Navigation, available, confirm, notice
from appledial.dial.slides import start_lesson
from appledial.dial.words import BACK, NO_GO_BACK, PRESS_FOR_BACK, TURN_THEN_PRESS, TURN_TO_CHOOSE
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
from appledial_languages import in_a_row, msg, verbatim

SHUTTING_DOWN = show(
    None, title=msg("Shutting down"), caption=msg("Unplug in 20 seconds."), power_off=True
)


def main_menu(nav: Navigation) -> Screen:
    return choose(available(_main_entries(nav)), title=msg("Menu"), hint=TURN_THEN_PRESS)


def _main_entries(nav: Navigation) -> Entries:
    table = nav.table
    here = nav.link_to(main_menu)
    yield BACK, nav.close
    if nav.address.standalone:
        yield msg("Give a seat"), nav.submenu(msg("Whose seat?"), network_menu.claims, here)
        # The dial can take play back, since the host's phone that moved it to the screen may have
        # gone, and there is no laptop to do it from.
        if table.playing and table.settings.preferences.device == "screen":
            yield msg("Play on the dial"), nav.link_to(_move_play_to_dial, here)
    if bot_moves.only_bots_are_left(table):
        yield waiting.SKIP_TO_END, nav.action(partial(bot_moves.skip_to_end, table))
    if table.game:
        yield msg("Scores"), nav.link_to(_scores, here)
    yield msg("Help"), nav.link_to(_help)
    if table.playing:
        yield HOW_TO_PLAY, start_lesson(nav, table.current().rules.game)
    if nav.passing.able_to_move():
        yield waiting.NUDGE, nav.action(partial(nudging.nudge, table, nav.passing))
    eden_for_each_player = mending_menu.for_each_player(real_cards.Eden)
    yield msg("Garden of Eden"), nav.submenu(msg("Eden for whom?"), eden_for_each_player, here)
    if mending.undo_question(table):
        yield msg("Undo"), nav.link_to(mending_menu.undo, here)
    yield msg("Mend a mistake"), nav.submenu(msg("Mend a mistake"), mending_menu.mistakes, here)
    yield msg("Players"), nav.submenu(msg("Players"), mending_menu.players, here)
    if nav.address.lan:
        yield msg("Join address"), nav.link_to(join_codes, nav.close)
    if nav.address.standalone:
        yield msg("Pair a host's phone"), begin_pairing(nav)
    yield msg("Wi-Fi"), nav.submenu(msg("Wi-Fi"), network_menu.networks, here)
    yield language_menu.list_entry(nav, here)
    yield msg("End game"), nav.ask(seats.Stop(), here)
    if nav.link.can_power_off:
        yield msg("Shut down"), nav.link_to(_confirm_shut_down, here)


def resume(nav: Navigation) -> Screen:
    """What the dial shows first when the table starts with a game in progress."""
    state = nav.table.current().state
    here = nav.link_to(resume)
    entries = [
        (msg("Resume round {number}", number=len(state.rounds) + 1), nav.close),
        (msg("Scores"), nav.link_to(_scores, here)),
        (msg("End game"), nav.ask(seats.Stop(), here)),
    ]
    title = verbatim(WORDS[state.header.game].title)
    return choose(available(entries), title=title, hint=msg("press to carry on"))


def ending(nav: Navigation) -> Screen:
    """Who won the finished game, and what to do next."""
    game = nav.table.current()
    headline, why = standing.verdict(game.state)
    entries = [
        _rematch_entry(nav),
        (msg("Scores"), nav.link_to(_scores, nav.close)),
        *available(ending_menu.entries(nav)),
        (msg("Change game or players"), nav.table.clear),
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
        hint=msg("turn for more"),
    )


def _rematch_entry(nav: Navigation) -> Entry:
    game = nav.table.current()
    why_not = why_refused(starting.check, nav.table, game.rules)
    if why_not:
        return msg("Why no rematch?"), nav.link_to(notice, msg("No rematch"), why_not, nav.close)
    label = msg("Play for real") if game.state.header.practice else msg("Rematch")
    return label, partial(starting.rematch, nav.table)


def _scores(nav: Navigation, back: OnPress) -> Screen:
    rows = score_rows(nav.table.current().state)
    return show(back, title=msg("Scores"), rows=rows, hint=PRESS_FOR_BACK)


def _help(nav: Navigation) -> Screen:
    game = nav.table.game
    if game:
        _, caption = standing.headline(game.state, game.showing)
        tip = coach.tip(game.state)
        remark = patter.remark(game.state)
        if remark:
            caption = in_a_row(remark.quoted, caption, between="\n")
        if tip:
            caption = in_a_row(caption, tip.text, between="\n")
    else:
        caption = msg("Turn to choose, press to agree, and hold for the menu.")
    return notice(nav, msg("Help"), caption, nav.close)


def _move_play_to_dial(nav: Navigation, back: OnPress) -> Screen:
    yes = nav.action(partial(nav.places.share_device, "dial"))
    return confirm(msg("Play here?"), msg("Move play from the screen to the dial?"), yes, back)


def _confirm_shut_down(nav: Navigation, back: OnPress) -> Screen:
    entries = [(NO_GO_BACK, back), (msg("Shut down"), nav.link_to(lambda nav: SHUTTING_DOWN))]
    caption = msg("Tonight's games will go.") if nav.temporary else msg("The game is saved.")
    return choose(
        entries,
        selected=None,
        title=msg("Shut down?"),
        caption=caption,
        picture=Icon("power"),
        hint=TURN_TO_CHOOSE,
    )
