"""The host's end of the link to the dial. It does no I/O: bytes and the time go in, bytes come out.

A prompt is sent only to a dial that has lately been heard speaking our version of the protocol.
`may_hold_secret` stays true until the dial has certainly covered the last secret that it was sent.

The port may be a UART, on which a long frame takes seconds and holds up all that follows. So the
link estimates when the wire will be free. It assumes a UART's speed until a reply proves otherwise.
"""

import math
from collections.abc import Iterator

from appledial_firmware import frames, protocol
from appledial_firmware.protocol import Answer, Hello, Here, Hold, Prompt
from appledial_languages import NOTHING, Message, in_a_row, msg, verbatim

_MARGIN = 0.5
"""Seconds for the threads and buffers between here and the wire, and from there to the panel."""
_LOW_VOLTAGE = msg("The dial's power is low. Charge its bank, or use a shorter cable.")


class Link:
    def __init__(self) -> None:
        self.prompt: Prompt | None = None
        """What the dial should be showing."""
        self.dial: Here | None = None
        """The dial's latest report of itself. `None` once the dial has gone."""
        self.trouble = NOTHING
        """Why the port could not be used."""
        self.may_hold_secret = False
        self._reader = frames.host_reader()
        self._heard_at = -math.inf
        self._last_message: Hello | Prompt | None = None
        self._last_message_at = -math.inf
        self._wire_free_at = -math.inf
        self._secret_arrives_at = -math.inf
        # Of the last prompt that was sent:
        self._sent_id = ""
        self._first_sent_at = -math.inf
        self._seconds_on_wire = 0.0
        """The longest that one copy of the prompt can take."""

    @property
    def connected(self) -> bool:
        return self.dial is not None and self.dial.version == protocol.VERSION

    @property
    def note(self) -> Message:
        """What the table should know about the dial."""
        if self.dial is None:
            return self.trouble
        if not self.connected:
            return msg(
                "The dial speaks protocol {theirs} and this table speaks {ours}."
                " Install the same appledial on both.",
                theirs=self.dial.version,
                ours=protocol.VERSION,
            )
        fault = verbatim(self.dial.fault.strip())  # The dial has put it into the table's language.
        if self.dial.low_voltage:
            return in_a_row(fault, _LOW_VOLTAGE)
        return fault

    @property
    def can_power_off(self) -> bool:
        return self.dial is not None and self.dial.can_power_off

    @property
    def status(self) -> object:
        """All that screens and views use of the link. Compare two to see if it has changed."""
        return self.connected, self.note, self.may_hold_secret, self.can_power_off

    def receive(self, data: bytes, now: float) -> Iterator[Answer | Hold]:
        """Yield the replies to the current prompt. The caller may change `prompt` after each."""
        for message in self._reader.feed(data):
            if isinstance(message, Here):
                self._hear_report(message, now)
            elif self.connected and self.prompt and protocol.replies_to(message, self.prompt):
                yield message

    def poll(self, now: float) -> bytes:
        """The bytes that are due to be sent now, if any."""
        if self.dial and now - self._heard_at > protocol.SILENCE:
            self.lose_dial(NOTHING)
        # A dial that has heard no secret for this long has covered its screen by itself.
        if now - self._secret_arrives_at > protocol.SILENCE + _MARGIN:
            self.may_hold_secret = False
        prompt = self.prompt if self.connected else None
        message = prompt or Hello(protocol.VERSION)
        if message == self._last_message and now - self._last_message_at < self._interval(prompt):
            return b""
        if prompt and self._wire_free_at - now > self._longest_queue(prompt):
            return b""
        frame = frames.encode(message)
        self._last_message = message
        self._last_message_at = now
        if prompt:
            self._occupy_wire(prompt, len(frame), now)
        return frame

    def lose_dial(self, trouble: Message) -> None:
        """The port has closed, or the dial has fallen silent."""
        self.dial = None
        self.trouble = trouble

    def _interval(self, prompt: Prompt | None) -> float:
        """A message is repeated quickly until the dial has it, and slowly after that."""
        if self.dial and (prompt is None or self.dial.showing == prompt.id):
            return protocol.HEARTBEAT
        return protocol.RETRY

    def _longest_queue(self, prompt: Prompt) -> float:
        """How many seconds of earlier frames this prompt may be queued behind."""
        if prompt.id == self._sent_id:
            return protocol.RETRY  # A repeat is sent only once the wire is nearly free.
        return frames.LONGEST + 2 * protocol.RETRY

    def _occupy_wire(self, prompt: Prompt, size: int, now: float) -> None:
        """Update the estimates of the wire, for a frame of `size` bytes that is being sent."""
        if prompt.id != self._sent_id:
            self._sent_id = prompt.id
            self._first_sent_at = now
            self._seconds_on_wire = size / frames.UART_RATE
        self._wire_free_at = max(self._wire_free_at, now) + self._seconds_on_wire
        if protocol.is_secret(prompt):
            self.may_hold_secret = True
            self._secret_arrives_at = self._wire_free_at

    def _hear_report(self, dial: Here, now: float) -> None:
        self.dial = dial
        self.trouble = NOTHING
        self._heard_at = now
        if dial.showing == self._sent_id:
            # The dial has the prompt, so the estimates can come down. One copy took no longer than
            # the time since it was first sent, and at most a repeat or two can be on the way.
            self._seconds_on_wire = min(self._seconds_on_wire, now - self._first_sent_at)
            latest = now + self._seconds_on_wire + protocol.RETRY
            self._wire_free_at = min(self._wire_free_at, latest)
        if self.prompt and dial.showing == self.prompt.id and not protocol.is_secret(self.prompt):
            self.may_hold_secret = False
