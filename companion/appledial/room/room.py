"""The `Room` joins the table to the dial, the browsers and the bots.

The table holds what is on disk. The room holds the rest, such as which phones are connected, and
sends the same `table.changed` signal when any of that changes.

A room has no I/O and no clock. The server drives it in real time. `appledial demo` and the tests
drive it in virtual time, as the `Peer` of a simulated dial.
"""

from msgspec.structs import replace

from appledial.dial.controller import DialController
from appledial.dial.link import Link
from appledial.dial.navigation import Navigation
from appledial.errors import Refused, retry_after_repair
from appledial.network.join_address import JoinAddress
from appledial.players.claims import Claims
from appledial.players.passing import Passing
from appledial.players.places import Places
from appledial.room.answer_clock import AnswerClock
from appledial.room.bots import Bots
from appledial.room.browser_step import BrowserStep
from appledial.room.pauses import Pauses
from appledial.shelf import audience
from appledial.steps.by_game import current_step
from appledial.steps.screens import Screen
from appledial.table.lesson import Lesson
from appledial.table.recap import Recap
from appledial.table.table import Table
from appledial.upkeep.anonymiser import Anonymiser
from appledial.upkeep.restoring import PreparedRestore
from appledial.wording import notices
from appledial_languages import Message, msg


class Room:
    def __init__(
        self,
        table: Table,
        address: JoinAddress,
        has_dial: bool = True,
        sim: bool = False,
        temporary: bool = False,
    ) -> None:
        """`sim` means an emulated dial. A `temporary` data folder is lost when the power goes."""
        self.table = table
        self.address = address
        self.sim = sim
        self.link = Link()
        self.places = Places(table, has_dial)
        self.passing = Passing(table, self.places)
        self.claims = Claims(table)
        self.anonymiser = Anonymiser(table, self.claims)
        self.recap = Recap(table, has_clock=not address.standalone)
        self.step = BrowserStep(table, self.places, self.passing, self.link)
        self.lesson = Lesson(table)
        navigation = Navigation(
            table=table,
            places=self.places,
            passing=self.passing,
            claims=self.claims,
            address=address,
            link=self.link,
            recap=self.recap,
            lesson=self.lesson,
            temporary=temporary,
        )
        self.dial = DialController(navigation)
        self.pauses = Pauses(table, self.dial, self.lesson)
        self.bots = Bots(table, self.pauses)
        self.answer_clock = AnswerClock(table, self.passing, self.pauses, self.link)
        self._link_status = self.link.status
        self._last_join_url = self._working_join_url()
        if not table.playing:  # Each evening begins on the dial.
            retry_after_repair(table.settings.prefer)(device="dial")
        table.changed.watch(self._refresh)
        self._refresh()

    @retry_after_repair
    def _refresh(self) -> None:
        self.passing.keep_turn()
        self.lesson.follow_table()
        self.answer_clock.follow_table()
        self.step.mark_stale()
        if self.places.has_dial:
            self.dial.refresh(self._step_for_dial())

    def _step_for_dial(self) -> Screen | None:
        step = current_step(self.table, self.passing)
        time_left = self.answer_clock.percent_left
        if step is None or time_left is None:
            return step
        return replace(step, bare_prompt=replace(step.bare_prompt, time_left=time_left))

    def receive(self, data: bytes, now: float) -> None:
        """Take bytes from the dial."""
        for message in self.link.receive(data, now):
            with self.table.changed.batch():
                self.dial.answer(message)
                self.answer_clock.go_on_after_restart()
        self._signal_link_change()

    def poll(self, now: float) -> bytes:
        """Let time pass. Returns the bytes that are due to be sent to the dial."""
        self.lesson.turn_if_due(now)
        self.bots.move_if_due(now)
        self.answer_clock.tick(now)
        due = self.link.poll(now) if self.places.has_dial else b""
        self._signal_link_change()
        return due

    def lose_dial(self, trouble: Message) -> None:
        self.link.lose_dial(trouble)
        self._signal_link_change()

    def _signal_link_change(self) -> None:
        status = self.link.status
        if status == self._link_status:
            return
        self._link_status = status
        if not self.link.connected:  # A pairing code must not outlast the screen that showed it.
            self.dial.renew_pairing_code()
        self.table.changed.send()

    @property
    def dial_note(self) -> Message:
        """What the table should know about the dial, or about why a bot is not moving."""
        if self.places.shared_device == "dial" and self.link.note:
            return self.link.note
        return self.bots.why_waiting

    def start_clock(self) -> None:
        """Let the answer clock run after a restart, as resuming the game on the dial does."""
        self.dial.leave_resume_page()
        self.answer_clock.go_on_after_restart()

    def pair_host(self, code: str) -> bool:
        """Whether this code makes a browser the host."""
        with self.table.changed.batch():  # Even a wrong guess can change the code on the dial.
            paired = self.dial.accept_pairing_code(code)
            if paired:
                self.table.announcer.say(notices.PAIRED)
        return paired

    def let_phones_in(self) -> None:
        self.address.let_phones_in()
        self.table.announcer.say(notices.PHONES_CAN_JOIN)

    def look_up_address(self) -> bool:
        """Returns whether the table's address has changed.

        A phone's cookie is for one address, so seated phones are told that they must join again.
        """
        if not self.address.look_up():
            return False
        before = self._last_join_url
        self._last_join_url = self._working_join_url() or before
        if before and before != self._last_join_url and self.places.with_phones():
            self.table.announcer.say(notices.NEW_ADDRESS)
        else:
            self.table.changed.send()
        return True

    def _working_join_url(self) -> str | None:
        if self.address.offline:
            return None
        return self.address.join_url()

    def check_backup_allowed(self) -> None:
        """Refuse unless a backup may be given out or restored now.

        A backup tells every secret, and a finished game can be reopened until it is put away.
        """
        if self.table.game:
            raise Refused(msg("A game is on the table. Finish it and put it away first."))
        if self.anonymiser.progress.requests:
            raise Refused(
                msg("A name is still being taken out of the backups. Try again in a moment.")
            )

    def restore(self, backup: PreparedRestore) -> None:
        """Carry on from a backup, as if the table had just started, but with tonight's children."""
        children = self.table.settings.preferences.children
        with self.table.changed.batch():
            self.anonymiser.progress.clear_outcome()
            self.table.replace_database(backup.database, backup.keep_old)
            if children:
                audience.set_children(self.table, True)
            self.table.clock.forget_games()
            self.claims.withdraw_all()
            self.passing.set_choice(None)
            self.places.begin_evening()
            self.table.announcer.say(notices.RESTORED)
