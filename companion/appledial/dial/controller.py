"""Which screen the dial shows: a menu page if one is open, else the game's step."""

from msgspec.structs import replace

from appledial.dial.join_codes import pairing_code
from appledial.dial.link import Link
from appledial.dial.main_menu import ending, main_menu, resume
from appledial.dial.navigation import Navigation
from appledial.dial.setup_menu import choose_game
from appledial.errors import NotSaved, Refused
from appledial.network.join_address import JoinAddress
from appledial.players import places
from appledial.steps.prompts import Prompter, Screen, clipped, show
from appledial.store.settings import Losses
from appledial.table import repairs
from appledial.table.game import Game
from appledial.table.recap import Recap
from appledial.table.table import Table
from appledial_firmware.protocol import Answer, Hold, Icon, Show

_STANDBY = show(
    None,
    title="On screen",
    caption="The host has moved play there.",
    picture=Icon("phone"),
    hint="hold: menu",
)
_ON_PHONE = Show(
    passive=True, caption="Playing on a phone.", picture=Icon("phone"), hint="hold: menu"
)


class DialController:
    def __init__(self, table: Table, address: JoinAddress, link: Link, recap: Recap) -> None:
        self._table, self._link = table, link
        self._nav = Navigation(table, address, link, recap)
        self._prompter = Prompter()
        self._announced = table.announced
        self._game = table.game
        self._note = ""
        if table.playing and table.preferences.device == "dial":
            self._nav.go(resume)()

    @property
    def in_menu(self) -> bool:
        on_dial = self._link.connected and self._table.preferences.device == "dial"
        return on_dial and self._nav.open is not None

    def refresh(self, step: Screen | None) -> None:
        table = self._table
        before, now = self._game, table.game
        self._game = now
        self._close_stale_page(before, now)
        if table.announced != self._announced:
            self._announced, self._note = table.announced, self._note or table.announcement
        screen = self._screen(step)
        # What a restart or an undo comes back to has had its sound.
        undone = before and now and before.id == now.id and len(now.moves) < len(before.moves)
        if undone or self._link.prompt is None:
            self._prompter.sounded = (step or screen).cue
        self._prompter.offer(screen, self._note)
        self._note = ""
        if not self._nav.is_at(pairing_code) or not self._link.connected:
            table.host_key.stop_pairing()
        self._link.prompt = self._prompter.prompt

    def _close_stale_page(self, before: Game | None, now: Game | None) -> None:
        other_game = (before and before.id) != (now and now.id)
        played_on = before is not now and self._nav.is_at(resume)
        # A dial that has shut down must not be told to again when it is next switched on.
        prompt = self._link.prompt
        went_dark = isinstance(prompt, Show) and prompt.power_off and not self._link.connected
        if other_game or played_on or went_dark:
            self._nav.close()

    def _screen(self, step: Screen | None) -> Screen:
        if self._nav.open:
            try:
                return self._nav.open()
            except Refused:  # What the page was about has gone.
                self._nav.close()
        if self._table.losses != Losses():
            return self._repair_notice()
        if step and self._table.preferences.device != "dial":
            return _STANDBY
        if step and "dial" not in step.also and step.seat in places.on_phones(self._table):
            return Screen(replace(_ON_PHONE, who=step.seat))
        if step:
            return step
        return ending(self._nav) if self._table.game else choose_game(self._nav)

    def _repair_notice(self) -> Screen:
        """A standalone dial may be all the screen that the table has."""
        table = self._table
        caption = clipped(repairs.lost(table.losses))
        return show(
            table.acknowledge_losses, title="Damage repaired", caption=caption, hint="press: go on"
        )

    def answer(self, message: Answer | Hold) -> None:
        table = self._table
        game = table.game and table.game.id
        try:
            if isinstance(message, Hold):
                self._prompter.spend()
                self._nav.go(main_menu)()
            else:
                self._prompter.answer(message.id, message.value)
            if table.game and table.game.id != game:
                table.prefer(device="dial")  # A game begun on the dial is played on it.
        except NotSaved as refusal:
            table.announce(str(refusal))
        except Refused as refusal:
            self._note = str(refusal)
