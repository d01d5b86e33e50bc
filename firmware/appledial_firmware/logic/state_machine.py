"""Decides what the dial shows and sends, from gestures and bytes. No I/O, clock or threads.

It is one end of the link (a `protocol.Peer`), and holds one prompt at a time in a `Widget`.
Without a host it shows no prompt, and so no secret, and the knob answers nothing.
"""

import math
from collections import deque

from msgspec.structs import replace

import appledial_languages
from appledial_firmware import __version__, frames, protocol
from appledial_firmware.logic import notices
from appledial_firmware.logic.knob import Gesture
from appledial_firmware.logic.view import DIM, FULL, OFF, View
from appledial_firmware.logic.widget import Times, Widget
from appledial_firmware.protocol import HEARTBEAT, RETRY, SILENCE, VERSION, Here, Prompt, Show
from appledial_languages import ENGLISH, NOTHING, Language, Message, in_a_row, verbatim

NOTE_SECONDS = 2.0
"""Seconds that a note stays up, besides the time to read it."""
NOTE_BYTES_PER_PAGE = 90
"""The time to read a note is `page_after` seconds for each this many bytes of it."""
ASK_POWER_OFF_FOR = 10.0
"""Seconds that "Shut down?" stays up untouched."""
BAD_SETTINGS_FOR = 20.0
"""Seconds that the notice of bad settings stays up once a host is waiting. It cannot wait for a
press for ever, because the bad setting may be the button's own pin."""
_LONGEST_FAULT = 2_000
"""The most characters that the protocol allows in a text."""


class StateMachine:
    """The dial's state. Each call is told the time, so it can run in real or virtual time."""

    def __init__(
        self,
        now: float,
        times: Times,
        can_power_off: bool,
        settings_fault: str = "",
        language: Language = ENGLISH,
    ) -> None:
        self._times = times
        self._can_power_off = can_power_off
        self._settings_fault = verbatim(settings_fault[:1_000])
        self.language = language
        """The language of the firmware's own words: the last that a prompt named."""

        # Requests to the board, which are cleared by whoever carries them out.
        self.sounds: list[str] = []
        self.wants_power_off = False

        # The state of the board.
        self.knob_fault = NOTHING
        self.panel_fault = NOTHING
        self.powering_off = False
        self._low_voltage = False

        # The link.
        self.widget: Widget | None = None
        """The host's latest prompt. It is kept, but not shown, while the host is away."""
        self._reader = frames.dial_reader()
        self._prompt_head = b""
        """How the latest prompt's frame begins, to recognise a repeat that has partly arrived."""
        self._old_host_starts: deque[str] = deque(maxlen=16)
        """The id prefixes of earlier starts of the host, whose prompts may still arrive late."""
        self._host_version = VERSION
        self._connected_until = -math.inf
        self._last_prompt_at = -math.inf
        self._mismatch_until = -math.inf
        """Until when prompts are ignored, after a hello from a host of another version."""
        self._here_due = now
        self._reply_due = now

        # The knob.
        self._idle_since = now
        self._push_began = -math.inf
        self._push_woke_screen = False

        # What the firmware itself puts on the screen.
        self._note = ""
        self._note_from = -math.inf
        self._note_until = -math.inf
        self._power_off_question: Widget | None = None
        """The question that a hold brings up when there is no host."""
        self._settings_notice: Widget | None = None
        """The notice of bad settings, which lies over all else until it is dismissed."""
        self._settings_notice_ends = math.inf
        if settings_fault:
            notice = notices.bad_settings(language, self._settings_fault)
            self._settings_notice = Widget(notice, now, times)

    def is_connected(self, now: float) -> bool:
        """Whether the host is there and has given a prompt."""
        return now < self._connected_until

    def ready_at(self, now: float) -> float:
        """When the screen takes any input: after animations, and the pause against double taps."""
        widget = self._active_widget(now)
        if widget:
            return widget.ready_at
        return now

    # The link.

    def receive(self, data: bytes, now: float) -> None:
        for message in self._reader.feed(data):
            if isinstance(message, protocol.Hello):
                self._on_hello(message.version, now)
            elif now >= self._mismatch_until:
                self._on_prompt(message, now)
        if data and self.is_connected(now) and self._is_long_frame_arriving():
            # An unfinished frame keeps the link up, but only for as long as the largest one takes.
            self._connected_until = min(now, self._last_prompt_at + frames.LONGEST) + SILENCE

    def _is_long_frame_arriving(self) -> bool:
        """Whether an unfinished frame should count as hearing from the host.

        On a UART a long frame takes most of `SILENCE`, so it usually should. But the host assumes
        that a secret leaves the dial a fixed time after it was last sent, and counting other frames
        would keep it up for longer. So while the dial holds an unanswered secret, only a repeat of
        the secret counts.
        """
        widget = self.widget
        if widget and protocol.is_secret(widget.prompt) and not widget.reply:
            return self._reader.arriving == self._prompt_head
        return bool(self._reader.arriving)

    def hang_up(self) -> None:
        """Take the host to be gone at once, without waiting for `SILENCE` to pass."""
        self._connected_until = -math.inf

    def poll(self, now: float) -> bytes:
        data = b""
        if now >= self._here_due:
            self._here_due = now + HEARTBEAT
            data += frames.encode(self._here())
        if self.widget and self.widget.reply and now >= self._reply_due:
            interval = RETRY if self.is_connected(now) else HEARTBEAT
            self._reply_due = now + interval
            data += frames.encode(self.widget.reply)
        return data

    @property
    def deadline(self) -> float:
        """When `poll` next has something to send."""
        if self.widget and self.widget.reply:
            return min(self._here_due, self._reply_due)
        return self._here_due

    def _here(self) -> Here:
        showing = self.widget.prompt.id if self.widget else ""
        faults = in_a_row(self.knob_fault, self.panel_fault, self._settings_fault)
        return Here(
            VERSION,
            firmware=__version__,
            showing=showing,
            can_power_off=self._can_power_off,
            low_voltage=self._low_voltage,
            fault=faults.in_language(self.language)[:_LONGEST_FAULT],
            bad_frames=self._reader.bad,
            language=self.language.code,
        )

    def _on_hello(self, version: int, now: float) -> None:
        self._here_due = now
        if self.widget:  # the host has restarted, or had lost us
            self.widget.cover()
        self._host_version = version
        if version == VERSION:
            self._mismatch_until = -math.inf
        else:
            self._mismatch_until = now + SILENCE
            self.hang_up()

    def _on_prompt(self, prompt: Prompt, now: float) -> None:
        if self._is_stale(prompt, now):
            return
        if not self.is_connected(now):
            self._on_connect(now)
        self._last_prompt_at = now
        self._connected_until = now + SILENCE
        if not self.widget or prompt.id != self.widget.prompt.id:
            self._show_prompt(prompt, now)

    def _is_stale(self, prompt: Prompt, now: float) -> bool:
        """Whether the prompt is older than the one that the dial holds."""
        if not self.widget or prompt.id == self.widget.prompt.id:
            return False
        if self.is_connected(now) and _host_start(prompt) in self._old_host_starts:
            return True
        return not protocol.supersedes(prompt.id, self.widget.prompt.id)

    def _on_connect(self, now: float) -> None:
        self._power_off_question = None
        self._idle_since = now
        self._settings_notice_ends = min(self._settings_notice_ends, now + BAD_SETTINGS_FOR)
        if self.widget:
            self.widget.cover()
            self.widget.start_guards(now)

    def _show_prompt(self, prompt: Prompt, now: float) -> None:
        previous = self.widget
        if previous:
            if _host_start(previous.prompt) != _host_start(prompt):
                self._old_host_starts.append(_host_start(previous.prompt))
            if self._brightness(now) == OFF:
                # The new prompt wakes the screen, perhaps with nobody there. It takes over this
                # cover, so a secret stays hidden.
                previous.cover()
        if previous and previous.is_updated_by(prompt):
            widget = previous
            widget.update(prompt, now)
        else:
            widget = Widget(prompt, now, self._times, previous)
        self.widget = widget
        self._follow_language(prompt, now)
        self._prompt_head = frames.head(prompt)
        self._here_due = now
        self._reply_due = now
        self._idle_since = now
        if prompt.note or widget is not previous:  # An update lets a note finish being read.
            self._show_note(prompt.note, max(now, widget.reveal_ends))
        if prompt.sound:
            self.sounds.append(prompt.sound)
        # A power-off is ignored if it is the first prompt since the dial started. A host on another
        # computer may still be repeating the one that shut the dial down last time.
        if previous and isinstance(prompt, Show) and prompt.power_off and self._can_power_off:
            self._power_off()

    def _follow_language(self, prompt: Prompt, now: float) -> None:
        self.language = appledial_languages.language(prompt.language)
        if self._settings_notice:
            notice = notices.bad_settings(self.language, self._settings_fault)
            self._settings_notice.update(notice, now)

    # The knob.

    def handle_gesture(self, gesture: Gesture) -> None:
        """Act on a click, or on a stage of a push. A touch on a blank screen only wakes it."""
        kind, now = gesture
        was_blank = self._brightness(now) == OFF
        widget = self._active_widget(now)
        self._idle_since = max(self._idle_since, now)
        if kind == "down":
            self._push_began = now
            self._push_woke_screen = was_blank
        if was_blank:
            if widget:
                widget.start_guards(now)
            return
        if kind in ("down", "release"):
            return
        if kind in ("press", "hold") and self._push_woke_screen:
            return

        if now >= self.ready_at(now):  # once the guards are over, a touch dismisses any note
            self._note_until = -math.inf
        if not widget:
            if kind == "hold" and self._can_power_off:
                question = notices.ask_power_off(self.language)
                self._power_off_question = Widget(question, now, self._times)
        elif kind == "hold":
            widget.hold()
        elif kind == "press":
            widget.press(self._push_began, now)
        elif kind == "cw":
            widget.click(protocol.CW, now)
        else:
            widget.click(protocol.CCW, now)
        self._act_on_power_off_reply()

    def _act_on_power_off_reply(self) -> None:
        question = self._power_off_question
        if not question or not question.reply:
            return
        self._power_off_question = None
        reply = question.reply
        if isinstance(reply, protocol.Answer) and reply.value == notices.SHUT_DOWN:
            self._power_off()

    def _active_widget(self, now: float) -> Widget | None:
        """The widget that the knob works, if any. Notices whose time is up are dropped here."""
        if self.powering_off:
            return None
        if self._settings_notice:
            if not self._settings_notice.reply and now < self._settings_notice_ends:
                return self._settings_notice
            self._settings_notice = None
            if self.widget:
                self.widget.start_guards(now)
        if self.is_connected(now):
            return self.widget
        if now >= self._idle_since + ASK_POWER_OFF_FOR:
            self._power_off_question = None
        return self._power_off_question

    # The board.

    def set_low_voltage(self, low: bool, now: float) -> None:
        if low and not self._low_voltage:
            self._show_note(notices.LOW_VOLTAGE.in_language(self.language), now)
        self._low_voltage = low

    def power_off_failed(self, why: Message, now: float) -> None:
        self.powering_off = False
        self._show_note(why.in_language(self.language), now)

    def _power_off(self) -> None:
        self.powering_off = True
        self.wants_power_off = True

    # The screen.

    def view(self, now: float) -> View:
        brightness = self._brightness(now)
        if brightness == OFF:
            return View(Show(), brightness=OFF)
        view = self._view_under_note(now)
        if self._note and self._note_from <= now < self._note_until:
            view = replace(view, note=self._note, note_page=self._page_at(now - self._note_from))
        return replace(view, low_voltage=self._low_voltage, brightness=brightness)

    def changes_at(self, now: float) -> float:
        """When the view may next change by itself.

        Changes that need not be punctual, such as dimming, are left for the next heartbeat.
        """
        times = [self._connected_until, self._note_until]
        if widget := self._active_widget(now):
            times.append(widget.changes_at(now))
        return min((time for time in times if time > now), default=math.inf)

    def _show_note(self, note: str, start: float) -> None:
        reading_time = self._times.page_after * len(note.encode()) / NOTE_BYTES_PER_PAGE
        self._note = note
        self._note_from = start
        self._note_until = start + NOTE_SECONDS + reading_time

    def _page_at(self, seconds_shown: float) -> int:
        return int(seconds_shown / self._times.page_after)

    def _view_under_note(self, now: float) -> View:
        """The active widget's view, or else a notice of why there is nothing to answer."""
        if self.powering_off:
            return View(notices.powering_off(self.language))
        if self.knob_fault:
            notice = notices.knob_fault(
                self.language, in_a_row(self.knob_fault, self._settings_fault)
            )
            return View(notice, page=self._page_at(now - self._idle_since))
        if widget := self._active_widget(now):
            return widget.view(now)
        if now < self._mismatch_until:
            return View(notices.version_mismatch(self.language, self._host_version))
        return View(notices.waiting(self.language, self._can_power_off))

    def _brightness(self, now: float) -> float:
        idle = now - self._idle_since
        widget = self._active_widget(now)
        if widget and isinstance(widget.prompt.picture, protocol.Code):
            return FULL
        # With a dead knob nobody could wake the screen to read why.
        if idle >= self._times.blank_after and not self.knob_fault:
            return OFF
        if idle >= self._times.dim_after:
            return DIM
        return FULL


def _host_start(prompt: Prompt) -> str:
    """The part of a prompt's id that is new each time the host starts."""
    start, _, _ = prompt.id.partition("-")
    return start
