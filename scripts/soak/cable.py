"""A faulty USB cable between two pseudo-terminals, which also reports every message sent."""

import asyncio
import json
import os
import shutil
import tty
import zlib
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random

from scripts.soak import Json

FAULT_RATE = 0.25
_FAULTS = ("dropped", "cut short", "repeated", "sent late", "echoed", "split", "corrupted")


class Socket:
    """A pseudo-terminal under a name. Whole lines written to it go to `on_frame`."""

    def __init__(self, name: Path, on_frame: Callable[[bytes], None]) -> None:
        self.name, self._on_frame, self._partial = name, on_frame, b""
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        name.symlink_to(os.ttyname(self._slave))
        asyncio.get_running_loop().add_reader(self._master, self._read)

    def _read(self) -> None:
        with suppress(BlockingIOError):
            *lines, self._partial = (self._partial + os.read(self._master, 65_536)).split(b"\n")
            for line in filter(None, lines):
                self._on_frame(line)

    def write(self, data: bytes) -> None:
        with suppress(BlockingIOError):  # Its program is dead, and the buffer has filled.
            os.write(self._master, data)

    def close(self) -> None:
        self.name.unlink()  # First: the system will give the terminal's number to someone else.
        asyncio.get_running_loop().remove_reader(self._master)
        os.close(self._master)
        os.close(self._slave)


class Cable:
    """`tap` gets each message as it was sent, before any harm comes to it."""

    def __init__(
        self, root: Path, rng: Random, counts: Counter[str], tap: Callable[[Json], None]
    ) -> None:
        self._root, self._rng, self._counts, self._tap = root, rng, counts, tap
        self.by_id = root / "dev/serial/by-id/usb-Linux_Gadget_Serial-if00"
        self.gadget = root / "ttyGS0"
        self.by_id.parent.mkdir(parents=True)
        self._sockets: dict[str, Socket] = {}
        self._plugs = 0
        self._recent = {"host": deque[bytes](maxlen=4), "dial": deque[bytes](maxlen=4)}
        self._rest = {"host": b"", "dial": b""}
        self.plug()

    def plug(self) -> None:
        """Connect the cable. The host finds the dial under a new port name each time."""
        self._plugs += 1
        name = f"ttyACM{self._plugs}"
        usb = self._root / "sys/devices/1-1"
        (usb / "1-1:2.0").mkdir(parents=True)
        (usb / "1-1:2.0/subsystem").symlink_to("/bus/usb")
        for file, text in {"idVendor": "0525", "idProduct": "a4a7", "bNumInterfaces": "2"}.items():
            (usb / file).write_text(text)
        (self._root / "sys/class/tty" / name).mkdir(parents=True)
        (self._root / "sys/class/tty" / name / "device").symlink_to(usb / "1-1:2.0")
        self._open("host", self._root / "dev" / name, other="dial")
        self.by_id.symlink_to(f"../../{name}")
        if "dial" not in self._sockets:
            self._open("dial", self.gadget, other="host")

    def unplug(self, dial_notices: bool = True) -> None:
        if "host" in self._sockets:
            self.by_id.unlink()
            shutil.rmtree(self._root / "sys")
            self._sockets.pop("host").close()
        if dial_notices and "dial" in self._sockets:
            self._sockets.pop("dial").close()
        self.forget()

    def forget(self) -> None:
        """No wire keeps a prompt through a restart. Old answers are kept, to try a new host."""
        self._recent["dial"].clear()
        self._rest["dial"] = b""

    def _open(self, end: str, name: Path, other: str) -> None:
        self._sockets[end] = Socket(name, lambda line: self._carry(line, end, other))

    def _carry(self, line: bytes, sender: str, to: str) -> None:
        body, _, checksum = line.rpartition(b" ")
        if checksum == b"%08x" % zlib.crc32(body):  # Else its sender was killed in mid-write.
            self._tap(json.loads(body))
        if to not in self._sockets:
            return
        frame, rng = b"\n%b\n" % line, self._rng
        if b'"here"' not in frame[:14] and frame not in self._recent[to]:
            self._recent[to].append(frame)
        fault = rng.choice(_FAULTS) if rng.random() < FAULT_RATE else None
        at = rng.randrange(1, len(frame))
        if fault:
            self._counts[f"link: frame {fault}"] += 1
        match fault:
            case None:
                self._write(to, frame)
            case "cut short":
                self._write(to, frame[:at])
            case "repeated":
                self._write(to, frame * rng.randint(2, 4))
            case "sent late":
                self._write(to, frame + rng.choice(self._recent[to] or [frame]))
            case "echoed":
                self._write(to, frame)
                self._write(sender, frame)
            case "split":
                self._write(to, frame[:at])
                self._rest[to] = frame[at:]
                asyncio.get_running_loop().call_later(rng.uniform(0, 0.1), self._write, to, b"")
            case "corrupted":
                self._write(to, _corrupted(frame, at, rng))

    def _write(self, to: str, data: bytes) -> None:
        data, self._rest[to] = self._rest[to] + data, b""
        if data and to in self._sockets:
            self._sockets[to].write(data)


def _corrupted(frame: bytes, at: int, rng: Random) -> bytes:
    """Damage a frame. Half the time its JSON stays valid, so only the checksum can tell."""
    damaged = bytearray(frame)
    digits = [place for place, byte in enumerate(frame[:-10]) if byte in b"012345"]
    if digits and rng.random() < 0.5:
        damaged[digits[-1]] ^= 1
    else:
        damaged[at] ^= rng.randrange(1, 256)
    return bytes(damaged)
