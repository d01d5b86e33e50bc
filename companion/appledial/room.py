"""The table with all that gathers round it: the dial, the browsers' step, and the bot witches.

A room has no I/O and no clock. The server drives it in real time, and `demo` and the tests in
virtual time, as the `Peer` of a simulated dial.

What always holds: a secret step is uncovered in one place at most, the dial or one browser.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from appledial.dial.controller import DialController
from appledial.dial.link import Link
from appledial.errors import Refused, again_after_repair
from appledial.network.join_address import JoinAddress
from appledial.players import places
from appledial.steps.by_game import current_step
from appledial.steps.prompts import Prompter, Screen
from appledial.table.recap import Recap
from appledial.table.table import Table
from appledial.wording.announcements import NEW_ADDRESS, PHONES_IN
from appledial_firmware.protocol import Choose, Direction, Prompt, Reel, is_secret

BOT_PAUSE = 1.5
BOT_PAUSE_AFTER_BITE = 6.0


def needs_cover(prompt: Prompt) -> bool:
    """In a browser. A hand can hide which way it turns a knob, but not which button it presses."""
    return is_secret(prompt) or (isinstance(prompt, Direction) and prompt.steps > 0)


class Room:
    def __init__(self, table: Table, address: JoinAddress, sim: bool = False) -> None:
        self.table, self.address, self.sim = table, address, sim
        self.link = Link()
        self._step, self._step_is_stale = Prompter(), True
        self.on_phones: frozenset[str] = frozenset()
        self.recap = Recap(table, keeps_time=not address.standalone)
        self._dial = DialController(table, address, self.link, self.recap)
        self._link_status = self.link.status
        self._lifted: tuple[object, str] | None = None
        self._bot_wait: tuple[object, float] | None = None
        self._pausing: set[object] = set()
        self._phone_sockets = Counter[str]()
        self._last_url = self._reachable_at()
        self._bot_rng = Random(table.rng.getrandbits(64))
        if not table.playing:
            again_after_repair(table.prefer)(device="dial")
        table.changed.watch(self._refresh)
        self._refresh()

    @again_after_repair
    def _refresh(self) -> None:
        self.on_phones, self._step_is_stale = places.on_phones(self.table), True
        if self.table.has_dial:
            self._dial.refresh(current_step(self.table))

    @property
    def step(self) -> Prompter:
        """The game's step as browsers are given it. It is built only once one of them asks."""
        if self._step_is_stale:
            self._step_is_stale, step = False, current_step(self.table)
            wanted = step and (self._for_the_host(step) or step.seat in self.on_phones)
            self._step.offer(step if wanted else None)
        return self._step

    def _for_the_host(self, step: Screen) -> bool:
        """With no dial, the host's screen can stand in for a phone too, but not for its secrets."""
        if step.seat in self.on_phones and needs_cover(step.prompt):
            return False
        return "screen" in (places.shared(self.table), *step.also)

    @property
    def host_holds_step(self) -> bool:
        return self.step.screen is not None and self._for_the_host(self.step.screen)

    def answer(self, prompt: str, value: int) -> None:
        """A browser's answer to the step."""
        with self.table.changed.once():
            self.step.answer(prompt, value)
            self._step_is_stale = True
            # The cover stays up from one screen of a hand to the next, and into a spin.
            new = self.step.prompt
            if (
                self._lifted
                and isinstance(new, Choose | Reel)
                and self._lifted[1] == prompt == new.after
            ):
                self._lifted = self._lifted[0], new.id

    def holds_step(self, name: str) -> bool:
        """Whether this seat's phone stands in for the dial just now. Dealt cards have pages."""
        if name not in self.on_phones or self.table.current().rules.dealt:
            return False
        return self.step.screen is not None and self.step.screen.seat == name

    def lift(self, viewer: object) -> None:
        if self.step.prompt and needs_cover(self.step.prompt):
            self._lifted = (viewer, self.step.prompt.id)
            self.table.changed.send()

    def cover(self, viewer: object) -> None:
        if self._lifted and self._lifted[0] is viewer:
            self._lifted = None
            self.table.changed.send()

    def uncovered_for(self, viewer: object) -> bool:
        prompt = self.step.prompt
        return not self.link.may_hold_secret and self._lifted == (viewer, prompt and prompt.id)

    def pause(self, viewer: object, on: bool) -> None:
        """A host's page has opened or closed something that hides the game."""
        if on != (viewer in self._pausing):
            self._pausing ^= {viewer}
            self.table.changed.send()

    @contextmanager
    def phone_connected(self, phone: str) -> Iterator[None]:
        """For as long as one of a phone's sockets is open."""
        with self.table.changed.once():
            self.table.hear(phone)
            self._count_sockets(phone, 1)
        try:
            yield
        finally:
            self._count_sockets(phone, -1)

    def _count_sockets(self, phone: str, more: int) -> None:
        before = self.connected
        self._phone_sockets += Counter({phone: more})
        if self.on_phones & (before ^ self.connected):
            self.table.changed.send()

    @property
    def connected(self) -> set[str]:
        """The seats whose phones have a socket open."""
        phones = self.table.roster.phones
        return {name for phone, name in phones.items() if phone in self._phone_sockets}

    def let_phones_in(self) -> None:
        self.address.let_phones_in()
        self.table.announce(PHONES_IN)

    def relocate(self) -> bool:
        """Look the address up again. A phone's cookie is for one address, so it must start over."""
        if moved := self.address.look_up():
            before, self._last_url = self._last_url, self._reachable_at() or self._last_url
            stranded = before and before != self._last_url and places.with_phones(self.table)
            self.table.announce(NEW_ADDRESS if stranded else None)
        return moved

    def _reachable_at(self) -> str | None:
        return None if self.address.offline else self.address.join_url()

    @property
    def dial_note(self) -> str:
        """What the table should know about the dial, or about why a bot is not moving."""
        if places.shared(self.table) == "dial" and self.link.note:
            return self.link.note
        return self._bots_wait_for if self._bot_is_awaited() else ""

    @property
    def _bots_wait_for(self) -> str:
        if self._dial.in_menu:
            return "The bot is waiting for the dial's menu to close."
        return "The bot is waiting for the host." if self._pausing else ""

    def receive(self, data: bytes, now: float) -> None:
        for message in self.link.receive(data, now):
            with self.table.changed.once():
                self._dial.answer(message)
        self._notice_link()

    def poll(self, now: float) -> bytes:
        self._let_bot_move(now)
        due = self.link.poll(now) if self.table.has_dial else b""
        self._notice_link()
        return due

    def lose_dial(self, trouble: str) -> None:
        self.link.lost(trouble)
        self._notice_link()

    def _notice_link(self) -> None:
        if (status := self.link.status) != self._link_status:
            self._link_status = status
            self.table.changed.send()

    def _bot_is_awaited(self) -> bool:
        game = self.table.game
        return game is not None and any(game.state.players[s].bot for s in game.state.awaited)

    def _let_bot_move(self, now: float) -> None:
        """A bot takes its time, so that the table can follow, and waits while a menu is open."""
        if not self._bot_is_awaited() or self._bots_wait_for:
            self._bot_wait = None
            return
        table, game = self.table, self.table.current()
        if self._bot_wait is None or self._bot_wait[0] is not game:
            pause = BOT_PAUSE_AFTER_BITE if game.showing == "bite" else BOT_PAUSE
            self._bot_wait = (game, now + pause)
        if now < self._bot_wait[1]:
            return
        self._bot_wait = None
        assert game.rules.bot_move is not None
        try:
            move = game.rules.bot_move(game.state, self._bot_rng, table.rng)
            again_after_repair(table.play)(move)
        except Refused as refusal:
            table.announce(str(refusal))
