"""Turns messages into bytes and back.

A frame is one line: a message as JSON, a space, and the JSON's CRC-32 in hex. It begins with a line
break as well as ending with one, so junk that precedes it cannot spoil it. The reader keeps at most
`MAX_FRAME` bytes, whatever arrives.
"""

import zlib
from typing import Any, Generic, TypeVar

import msgspec

from appledial_firmware.protocol import ToDial, ToHost

MAX_FRAME = 32_768
UART_RATE = 11_300
"""Bytes a second that the slowest link is sure to move: 115,200 baud, less 2%."""
LONGEST = MAX_FRAME / UART_RATE
"""Seconds that the largest frame takes on the slowest link."""
_HEAD_SIZE = 100
"""The first 100 bytes of a prompt are enough to hold its type and the whole of its id."""

Message = TypeVar("Message")


def encode(message: ToDial | ToHost) -> bytes:
    body = msgspec.json.encode(message)
    return b"\n%b %08x\n" % (body, zlib.crc32(body))


def head(message: ToDial) -> bytes:
    """The first bytes of a message, by which it can be recognised before all of it has arrived."""
    return msgspec.json.encode(message)[:_HEAD_SIZE]


class Reader(Generic[Message]):
    """Collects bytes, however they are split, into the messages that go one way."""

    def __init__(self, decoder: "msgspec.json.Decoder[Any]") -> None:
        self._decoder = decoder
        self._partial = bytearray()
        self.bad = 0
        """Lines dropped so far: junk, damage, echoes and types that this version lacks."""

    def feed(self, data: bytes) -> list[Message]:
        """Take bytes from the link, and return the messages that they complete."""
        lines: list[bytes] = []
        self._partial += data
        # Only the new bytes are searched, since a UART may bring a long line a byte at a time.
        if b"\n" in data:
            *lines, rest = bytes(self._partial).split(b"\n")
            self._partial = bytearray(rest)
        if len(self._partial) > MAX_FRAME:
            self._partial.clear()
            self.bad += 1
        messages = []
        for line in lines:
            line = line.strip()
            if not line:
                continue
            try:
                messages.append(self._decode(line))
            except (ValueError, msgspec.DecodeError, RecursionError):
                self.bad += 1
        return messages

    @property
    def arriving(self) -> bytes:
        """The `head` of a long frame that has partly arrived, or `b""` if there is none."""
        start = bytes(self._partial[:_HEAD_SIZE])
        if len(start) == _HEAD_SIZE and start.startswith(b"{"):
            return start
        return b""

    def _decode(self, line: bytes) -> Message:
        body, _, checksum = line.rpartition(b" ")
        if len(line) > MAX_FRAME or checksum != b"%08x" % zlib.crc32(body):
            raise ValueError("damaged frame")
        message: Message = self._decoder.decode(body)
        return message


def dial_reader() -> Reader[ToDial]:
    """The reader for the dial's end."""
    return Reader(msgspec.json.Decoder(ToDial))


def host_reader() -> Reader[ToHost]:
    """The reader for the host's end."""
    return Reader(msgspec.json.Decoder(ToHost))
