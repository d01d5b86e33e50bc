"""The host's end of the link, with no I/O: bytes and the time go in, and bytes come out.

What always holds: a prompt goes only to a dial that has lately been heard in our version, and
`may_hold_secret` stays true until the dial has provably covered the last secret sent.

The port may be a UART, on which a long frame takes seconds and holds up all that follows. So the
link reckons when the wire will be free: at a UART's rate, unless the dial's reply proves it faster.
"""

import math
from collections.abc import Iterator

from appledial_firmware import frames, protocol
from appledial_firmware.protocol import Answer, Hello, Here, Hold, Prompt

_MARGIN = 0.5
"""For the threads and buffers between here and the wire, and between the wire and the panel."""


class Link:
    def __init__(self) -> None:
        self.prompt: Prompt | None = None
        self.dial: Here | None = None
        """The last greeting of a dial that is still there."""
        self.trouble = ""
        self.may_hold_secret = False
        self._reader = frames.host_reader()
        self._heard = self._sent_at = self._wire_free_at = self._secret_lands_at = -math.inf
        self._sent: Hello | Prompt | None = None
        self._last_id, self._first_sent_at, self._wire_time = "", -math.inf, 0.0
        """Of the last prompt sent. The time is the most that one copy of it can take."""

    @property
    def connected(self) -> bool:
        return self.dial is not None and self.dial.version == protocol.VERSION

    @property
    def note(self) -> str:
        """What the table should know about the dial."""
        if self.dial is None:
            return self.trouble
        if not self.connected:
            return (
                f"The dial speaks protocol {self.dial.version} and this table speaks"
                f" {protocol.VERSION}. Install the same appledial on both."
            )
        low = "The dial's power is low. Charge its bank, or use a shorter cable."
        return f"{self.dial.fault} {low if self.dial.low_voltage else ''}".strip()

    @property
    def can_power_off(self) -> bool:
        return self.dial is not None and self.dial.can_power_off

    @property
    def status(self) -> object:
        """Differs whenever a screen or a view could."""
        return self.connected, self.note, self.may_hold_secret, self.can_power_off

    def receive(self, data: bytes, now: float) -> Iterator[Answer | Hold]:
        """The replies to the prompt, which may change between one and the next."""
        for message in self._reader.feed(data):
            if isinstance(message, Here):
                self._heard = now
                self._greeted(message, now)
            elif self.connected and self.prompt and protocol.replies_to(message, self.prompt):
                yield message

    def poll(self, now: float) -> bytes:
        if self.dial and now - self._heard > protocol.SILENCE:
            self.lost("")
        if self.may_hold_secret and now - self._secret_lands_at > protocol.SILENCE + _MARGIN:
            self.may_hold_secret = False
        prompt = self.prompt if self.connected else None
        message = prompt or Hello(protocol.VERSION)
        settled = self.dial and (prompt is None or self.dial.showing == prompt.id)
        interval = protocol.HEARTBEAT if settled else protocol.RETRY
        if message == self._sent and now - self._sent_at < interval:
            return b""
        if prompt and self._wire_free_at - now > self._may_queue(prompt):
            return b""
        frame = frames.encode(message)
        self._sent, self._sent_at = message, now
        if prompt:
            self._reckon(prompt, len(frame), now)
        return frame

    def lost(self, trouble: str) -> None:
        """The port has closed, or the dial has fallen silent."""
        self.dial, self.trouble = None, trouble

    def _may_queue(self, prompt: Prompt) -> float:
        """For how many seconds. A repeat only follows on, and a new prompt may wait behind one."""
        return protocol.RETRY if prompt.id == self._last_id else frames.LONGEST + 2 * protocol.RETRY

    def _reckon(self, prompt: Prompt, size: int, now: float) -> None:
        if prompt.id != self._last_id:
            self._last_id, self._first_sent_at = prompt.id, now
            self._wire_time = size / frames.UART_RATE
        self._wire_free_at = max(self._wire_free_at, now) + self._wire_time
        if protocol.is_secret(prompt):
            self.may_hold_secret, self._secret_lands_at = True, self._wire_free_at

    def _greeted(self, dial: Here, now: float) -> None:
        self.dial, self.trouble = dial, ""
        if dial.showing == self._last_id:
            # One copy has come in this time, and at most a repeat or two of it can be on the way.
            self._wire_time = min(self._wire_time, now - self._first_sent_at)
            self._wire_free_at = min(self._wire_free_at, now + self._wire_time + protocol.RETRY)
        if self.prompt and dial.showing == self.prompt.id and not protocol.is_secret(self.prompt):
            self.may_hold_secret = False
