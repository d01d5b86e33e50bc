"""The dial as its holder has it: a panel fed by the bus's bytes, and a knob or keys on pins."""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from PIL import Image

from appledial_firmware.logic.knob import CYCLE
from appledial_firmware.sim.oled import Oled, SimulatedBus, SimulatedSpi
from scripts.virtual_pi import screen

T = TypeVar("T")
PATIENCE = 480.0
"""Real seconds. An emulated processor on a busy machine is slow, so this times nothing."""

_LONGEST_MENU = 20
_COLUMNS = 132
_COLUMNS_ON_THE_GLASS = range(2, 130)
_SPI_DATA_OR_COMMAND = 24
_SPI_RESET = 25


@dataclass(frozen=True)
class Parts:
    """What is on the Pi's header, beside an SH1106 panel. Pins are BCM numbers.

    These are not read from the firmware's settings, so a wrong pin there fails a scenario.
    """

    bus: str
    button: int
    encoder: tuple[int, int] | None = None
    """Pins A and B."""
    keys: tuple[int, int] | None = None
    """The left key and the right key."""
    upside_down: bool = False


BREADBOARD = Parts("i2c", button=22, encoder=(17, 27))
WAVESHARE_HAT = Parts("spi", button=13, keys=(5, 26), upside_down=True)


class Failed(Exception):
    """A check did not hold."""


def until(what: str, look: Callable[[], T | None]) -> T:
    """Call `look` until it gives a true value, and return that. `what` names it in a failure."""
    give_up = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > give_up:
            raise Failed(f"Waited in vain for {what}.")
        time.sleep(0.2)
    return found


class Dial:
    def __init__(self, wires: socket.socket, parts: Parts) -> None:
        """`wires` is the far end of build/board.c."""
        self._wires = wires
        self._drawing = threading.Lock()
        self.fit(parts)
        self._steps_done = threading.Semaphore(0)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def fit(self, parts: Parts) -> None:
        with self._drawing:
            self._parts = parts
            self._oled = Oled("sh1106", parts.upside_down)
            self._i2c = SimulatedBus(self._oled)
            self._spi = SimulatedSpi(self._oled, _SPI_DATA_OR_COMMAND, _SPI_RESET)

    def _listen(self) -> None:
        with suppress(ConnectionError), self._wires.makefile("rb") as stream:
            while kind := stream.read(1):
                size = int.from_bytes(stream.read(2), "little")
                data = stream.read(size)
                with self._drawing:
                    self._take_report(kind, data)

    def _take_report(self, kind: bytes, data: bytes) -> None:
        """build/board.c lists the kinds. The panel hears only the bus that it is on."""
        match kind, self._parts.bus, list(data):
            case b"D", _, _:
                self._steps_done.release()
            case b"I", "i2c", [control, *rest]:
                self._i2c.write(self._i2c.address, control, rest)
            case b"O", "spi", [pin, level]:
                self._spi.set_pin(pin, level)
            case b"S", "spi", _:
                self._spi.writebytes(data)

    def close(self) -> None:
        """Call this once the machine is off. `picture` then gives the last that was sent."""
        self._listener.join()
        self._wires.close()

    def picture(self) -> Image.Image:
        with self._drawing:
            return self._oled.picture()

    def is_blank(self) -> bool:
        """Whether the panel is off, with nothing in its memory to show when it is switched on."""
        with self._drawing:
            memory = enumerate(self._oled.memory)
            lit = any(byte for at, byte in memory if at % _COLUMNS in _COLUMNS_ON_THE_GLASS)
            return not self._oled.on and not lit

    def loosen_wire(self) -> None:
        with self._drawing:
            self._oled.power_cycle()

    def shows(self, text: str) -> bool:
        return screen.shows(self.picture(), text)

    def see(self, *texts: str) -> str:
        """Wait for any of the texts, and return it once the guard against double taps is over."""
        seen = until(f"the screen to show {texts}", lambda: next(filter(self.shows, texts), None))
        self.rest(0.8)
        return seen

    def see_go(self, text: str) -> None:
        until(f"{text!r} to leave the screen", lambda: not self.shows(text))

    def choose(self, label: str) -> None:
        """Turn to an option of a list, and press."""
        self.find(lambda: screen.selects(self.picture(), label), label)
        self.do_and_wait(self.press)

    def find(self, found: Callable[[], bool], label: str) -> None:
        for _ in range(_LONGEST_MENU):
            if found():
                return
            self.do_and_wait(lambda: self.turn(1))
        raise Failed(f"The list has no {label!r}.")

    def do_and_wait(self, action: Callable[[], None]) -> None:
        """Do something, and give the screen time to follow."""
        before = self.picture()
        action()
        until("the screen to follow the knob", lambda: self.picture() != before)
        self.rest(0.6)

    def turn(self, clicks: int) -> None:
        """Negative is counterclockwise."""
        click = []
        if self._parts.encoder:
            pin_a, pin_b = self._parts.encoder
            between_rests = CYCLE[1:] if clicks > 0 else CYCLE[:0:-1]
            for level_a, level_b in (*between_rests, CYCLE[0]):
                click += [(pin_a, level_a, 4), (pin_b, level_b, 4)]
        elif self._parts.keys:
            left, right = self._parts.keys
            click = _tap(right if clicks > 0 else left)
        self._drive(click * abs(clicks))

    def press(self) -> None:
        self._drive(_tap(self._parts.button))

    def hold(self) -> None:
        self._drive([(self._parts.button, 0, 200)] * 4 + [(self._parts.button, 1, 60)])

    def rest(self, seconds: float) -> None:
        """Wait by the Pi's clock, which falls behind ours when this machine is busy."""
        self._drive([(self._parts.button, 1, 200)] * round(seconds * 5))

    def _drive(self, steps: list[tuple[int, int, int]]) -> None:
        """Each step is a pin, its level, and the milliseconds before the next."""
        self._wires.sendall(b"".join(map(bytes, steps)))
        if not all(self._steps_done.acquire(timeout=PATIENCE) for _ in steps):
            raise Failed("The machine has stopped.")


def _tap(pin: int) -> list[tuple[int, int, int]]:
    return [(pin, 0, 60), (pin, 1, 60)]
