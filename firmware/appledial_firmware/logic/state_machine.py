"""Decides what the dial shows and sends, from gestures and bytes. No I/O, clock or threads.

It is one end of the link (a `protocol.Peer`), and holds one prompt at a time in a `Widget`.
Without a host it shows no prompt, and so no secret, and the knob answers nothing.
"""

import math
from collections import deque

from msgspec.structs import replace

from appledial_firmware import __version__, frames, protocol
from appledial_firmware.logic import notices
from appledial_firmware.logic.knob import Gesture
from appledial_firmware.logic.view import DIM, FULL, OFF, View
from appledial_firmware.logic.widget import Times, Widget
from appledial_firmware.protocol import HEARTBEAT, RETRY, SILENCE, VERSION, Here, Prompt, Show

NOTE = 2.0
"""Seconds that a note stays up, besides the time to read it."""
NOTE_PAGE = 90
"""Bytes on a page of it."""
ASK_POWER_OFF_FOR = 10.0
BAD_SETTINGS_FOR = 20.0
"""Seconds that their notice keeps a table waiting: the fault may be in the button's own pin."""


class StateMachine:
    def __init__(
        self, now: float, times: Times, can_power_off: bool, settings_fault: str = ""
    ) -> None:
        self.widget: Widget | None = None
        self.sounds: list[str] = []
        self.wants_power_off = False
        """This and `sounds` are requests to the board, cleared by whoever carries them out."""
        self.knob_fault = self.panel_fault = ""
        self.powering_off = False
        self._settings_fault = settings_fault[:1_000]
        self._times = times
        self._can_power_off = can_power_off
        self._reader = frames.dial_reader()
        self._past_starts: deque[str] = deque(maxlen=16)
        self._live_until = self._prompted_at = self._mismatch_until = -math.inf
        self._head = b""
        self._host_version = VERSION
        self._here_due = self._reply_due = now
        self._touched = now
        self._push_began = -math.inf
        self._push_woke = False
        self._note, self._note_from, self._note_until = "", -math.inf, -math.inf
        self._low_voltage = False
        self._asking: Widget | None = None
        """The question that a hold brings up when there is no host."""
        self._warning: Widget | None = None
        """The notice of bad settings, which lies over all else until it is dismissed."""
        self._warning_ends = math.inf
        if settings_fault:
            self._warning = Widget(notices.bad_settings(self._settings_fault), now, times)

    def live(self, now: float) -> bool:
        """Whether the host is there and has given a prompt."""
        return now < self._live_until

    def ready_at(self, now: float) -> float:
        """When the screen will take any input."""
        widget = self._in_hand(now)
        return widget.ready_at if widget else now

    # The link.

    def receive(self, data: bytes, now: float) -> None:
        for message in self._reader.feed(data):
            if isinstance(message, protocol.Hello):
                self._greeted(message.version, now)
            elif now >= self._mismatch_until:
                self._prompted(message, now)
        if data and self.live(now) and self._worth_waiting_for(self._reader.arriving):
            self._live_until = min(now, self._prompted_at + frames.LONGEST) + SILENCE

    def _worth_waiting_for(self, arriving: bytes) -> bool:
        """On a UART a long frame takes most of `SILENCE`, so its bytes count as the host's voice.
        But the host reckons how long a secret can last from the last time that it sent it."""
        held = self.widget
        guarding = held and protocol.is_secret(held.prompt) and not held.reply
        return arriving == self._head if guarding else bool(arriving)

    def hang_up(self) -> None:
        """The port has failed, so there is no need to wait out the silence."""
        self._live_until = -math.inf

    def poll(self, now: float) -> bytes:
        data = b""
        if now >= self._here_due:
            self._here_due = now + HEARTBEAT
            data += frames.encode(self._here())
        if self.widget and self.widget.reply and now >= self._reply_due:
            self._reply_due = now + (RETRY if self.live(now) else HEARTBEAT)
            data += frames.encode(self.widget.reply)
        return data

    @property
    def deadline(self) -> float:
        """When `poll` next has something to send."""
        replying = self.widget and self.widget.reply
        return min(self._here_due, self._reply_due if replying else math.inf)

    def _here(self) -> Here:
        return Here(
            VERSION,
            firmware=__version__,
            showing=self.widget.prompt.id if self.widget else "",
            can_power_off=self._can_power_off,
            low_voltage=self._low_voltage,
            fault=_joined(self.knob_fault, self.panel_fault, self._settings_fault),
            bad_frames=self._reader.bad,
        )

    def _greeted(self, version: int, now: float) -> None:
        self._here_due = now
        if self.widget:  # the host has restarted, or had lost us
            self.widget.cover()
        self._host_version, self._mismatch_until = version, -math.inf
        if version != VERSION:
            self._mismatch_until = now + SILENCE
            self.hang_up()

    def _prompted(self, prompt: Prompt, now: float) -> None:
        held = self.widget
        if held and prompt.id != held.prompt.id:
            late = self.live(now) and _start(prompt) in self._past_starts
            if late or not protocol.supersedes(prompt.id, held.prompt.id):
                return
        if not self.live(now):
            self._asking, self._touched = None, now
            self._warning_ends = min(self._warning_ends, now + BAD_SETTINGS_FOR)
            if held:
                held.cover()
                held.guard(now)
        self._prompted_at, self._live_until = now, now + SILENCE
        if not held or prompt.id != held.prompt.id:
            self._take(prompt, now)

    def _take(self, prompt: Prompt, now: float) -> None:
        held = self.widget
        if held and _start(held.prompt) != _start(prompt):
            self._past_starts.append(_start(held.prompt))
        if held and self._brightness(now) == OFF:  # The prompt will wake the screen, untouched.
            held.cover()
        if held and held.is_updated_by(prompt):
            held.update(prompt, now)
            self.widget = held
        else:
            self.widget = Widget(prompt, now, self._times, held)
        self._head = frames.head(prompt)
        self._here_due = self._reply_due = self._touched = now
        self.announce(prompt.note, max(now, self.widget.reveal_ends))
        if prompt.sound:
            self.sounds.append(prompt.sound)
        # Never as the first prompt: a tethered host may still be repeating it after the reboot.
        if isinstance(prompt, Show) and prompt.power_off and self._can_power_off and held:
            self._power_off()

    # The hand.

    def gesture(self, gesture: Gesture) -> None:
        kind, now = gesture
        asleep = self._brightness(now) == OFF
        widget = self._in_hand(now)
        self._touched = max(self._touched, now)
        if kind == "down":
            self._push_began, self._push_woke = now, asleep
        if asleep and widget:
            widget.guard(now)
        if asleep or kind in ("down", "release") or (self._push_woke and kind in ("press", "hold")):
            return
        if now >= self.ready_at(now):
            self._note_until = -math.inf
        if not widget:
            if kind == "hold" and self._can_power_off:
                self._asking = Widget(notices.ASK_POWER_OFF, now, self._times)
        elif kind == "hold":
            widget.hold()
        elif kind == "press":
            widget.press(self._push_began, now)
        else:
            widget.click(protocol.CW if kind == "cw" else protocol.CCW, now)
        if self._asking and (reply := self._asking.reply):
            self._asking = None
            if isinstance(reply, protocol.Answer) and reply.value == notices.SHUT_DOWN:
                self._power_off()

    def _in_hand(self, now: float) -> Widget | None:
        if self.powering_off:
            return None
        if self._warning and (self._warning.reply or now >= self._warning_ends):
            self._warning = None
            if self.widget:
                self.widget.guard(now)
        if self._warning:
            return self._warning
        if self.live(now):
            return self.widget
        if now >= self._touched + ASK_POWER_OFF_FOR:
            self._asking = None
        return self._asking

    # The board.

    def announce(self, note: str, now: float) -> None:
        self._note, self._note_from = note, now
        self._note_until = now + NOTE + self._times.page_after * len(note.encode()) / NOTE_PAGE

    def sense_voltage(self, low: bool, now: float) -> None:
        if low and not self._low_voltage:
            self.announce(notices.LOW_VOLTAGE, now)
        self._low_voltage = low

    def power_off_failed(self, why: str, now: float) -> None:
        self.powering_off = False
        self.announce(why, now)

    def _power_off(self) -> None:
        self.powering_off = self.wants_power_off = True

    # The screen.

    def view(self, now: float) -> View:
        brightness = self._brightness(now)
        if brightness == OFF:
            return View(Show(), brightness=OFF)
        widget = None if self.knob_fault else self._in_hand(now)
        view = widget.view(now) if widget else self._notice(now)
        if self._note and self._note_from <= now < self._note_until:
            view = replace(view, note=self._note, note_page=self._page(now - self._note_from))
        return replace(view, low_voltage=self._low_voltage, brightness=brightness)

    def changes_at(self, now: float) -> float:
        """When the view may next change by itself. Slow changes wait for the next heartbeat."""
        widget = self._in_hand(now)
        times = (self._live_until, self._note_until, widget.changes_at(now) if widget else now)
        return min((time for time in times if time > now), default=math.inf)

    def _page(self, seconds: float) -> int:
        return int(seconds / self._times.page_after)

    def _notice(self, now: float) -> View:
        if self.powering_off:
            return View(notices.POWERING_OFF)
        if self.knob_fault:
            fault = notices.fault(_joined(self.knob_fault, self._settings_fault))
            return View(fault, page=self._page(now - self._touched))
        if now < self._mismatch_until:
            return View(notices.mismatch(self._host_version))
        return View(notices.waiting(self._can_power_off))

    def _brightness(self, now: float) -> float:
        idle = now - self._touched
        widget = self._in_hand(now)
        if widget and isinstance(widget.prompt.picture, protocol.Code):
            return FULL
        # With a dead knob nobody could wake the screen to read why.
        if idle >= self._times.blank_after and not self.knob_fault:
            return OFF
        return DIM if idle >= self._times.dim_after else FULL


def _start(prompt: Prompt) -> str:
    return prompt.id.partition("-")[0]


def _joined(*faults: str) -> str:
    return " ".join(filter(None, faults))[:2_000]
