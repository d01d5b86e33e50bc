"""The table with all that gathers round it: the dial, the browsers' step, and the bot witches.

A room has no I/O and no clock. The server drives it in real time, and `demo` and the tests in
virtual time, as the `Peer` of a simulated dial.

What always holds: a secret step is uncovered in one place at most, the dial or one browser.
"""

from collections.abc import Callable
from random import Random

from appledial.dial.controller import DialController
from appledial.errors import Refused
from appledial.games.dearie import bots
from appledial.games.dearie import rules as dearie
from appledial.steps import by_game as steps
from appledial.steps.prompts import Prompter
from appledial.table.join_address import Door
from appledial.table.table import Device, Table
from appledial_firmware.protocol import is_secret

BOT_PAUSE = 1.5
BOT_PAUSE_AFTER_BITE = 6.0


class Room:
    def __init__(self, table: Table, door: Door, has_dial: bool = True, sim: bool = False) -> None:
        self.table, self.door, self.has_dial, self.sim = table, door, has_dial, sim
        self.flow = DialController(table, door, self.refresh)
        self.link = self.flow.link
        self.step = Prompter()
        """The game's step as browsers are given it."""
        self.on_change: Callable[[], None] = lambda: None
        self._lifted: tuple[object, str] | None = None
        self._bot_wait: tuple[object, float] | None = None
        self._bot_rng = Random(table.rng.getrandbits(64))
        if not table.playing:
            table.prefer(device="dial")
        table.on_change = self.refresh
        self.refresh()

    @property
    def device(self) -> Device:
        return self.table.preferences.device if self.has_dial else "screen"

    def use(self, device: Device) -> None:
        if device == "dial" and not self.has_dial:
            raise Refused("This table was started with --no-dial.")
        self.table.use(device)

    def refresh(self) -> None:
        step = steps.current(self.table)
        if self.has_dial:
            self.flow.refresh(step)
        # The host can run a round of Rotten Apples from the page while the dial does too.
        shared = (
            step is not None
            and not is_secret(step.prompt)
            and not isinstance(self.table.current().state, dearie.State)
        )
        self.step.offer(step if shared or self.device == "screen" else None)
        self.on_change()

    def answer(self, prompt: str, value: int) -> None:
        """A browser's answer to the step."""
        try:
            self.step.answer(prompt, value)
        finally:
            self.refresh()

    def lift(self, viewer: object) -> None:
        if self.step.prompt and is_secret(self.step.prompt):
            self._lifted = (viewer, self.step.prompt.id)
            self.on_change()

    def cover(self, viewer: object) -> None:
        if self._lifted and self._lifted[0] is viewer:
            self._lifted = None
            self.on_change()

    def uncovered_for(self, viewer: object) -> bool:
        prompt = self.step.prompt
        return not self.link.may_hold_secret and self._lifted == (viewer, prompt and prompt.id)

    @property
    def dial_note(self) -> str:
        """What the table should know about the dial."""
        if self.device == "screen":
            return ""
        held_up = self.flow.in_menu and self._bot_to_move() is not None
        return self.link.note or ("The bot is waiting for the dial's menu to close." * held_up)

    def receive(self, data: bytes, now: float) -> None:
        self.link.receive(data, now)

    def poll(self, now: float) -> bytes:
        self._let_bot_move(now)
        return self.link.poll(now) if self.has_dial else b""

    def _bot_to_move(self) -> dearie.State | None:
        state = self.table.current().state if self.table.playing else None
        return state if isinstance(state, dearie.State) and state.players[state.mover].bot else None

    def _let_bot_move(self, now: float) -> None:
        """A bot takes its time, so that the table can follow, and waits while a menu is open."""
        table, state = self.table, self._bot_to_move()
        if state is None or self.flow.in_menu:
            return
        game = table.current()
        if self._bot_wait is None or self._bot_wait[0] is not game:
            self._bot_wait = (
                game,
                now + (BOT_PAUSE_AFTER_BITE if game.showing == "bite" else BOT_PAUSE),
            )
        if now < self._bot_wait[1]:
            return
        self._bot_wait = None
        try:
            if state.phase == "roll":
                table.roll()
            else:
                table.play(bots.bot_move(state, self._bot_rng))
        except Refused as refusal:
            table.announce(str(refusal))
