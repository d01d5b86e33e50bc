"""The dial as its holder has it: a panel fed by the bus's bytes, and a knob on three pins."""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from PIL import Image

from appledial_firmware.logic.knob import CYCLE
from appledial_firmware.settings import Settings
from appledial_firmware.sim.oled import Oled, SimulatedBus
from scripts.virtual_pi import screen

T = TypeVar("T")
PATIENCE = 480.0
"""Real seconds. An emulated processor on a busy machine is slow, so this times nothing."""

_WIRED = Settings()
_LONGEST_MENU = 20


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
    def __init__(self, wires: socket.socket) -> None:
        """`wires` is the far end of build/board.c."""
        self._wires = wires
        self._oled = Oled()
        self._drawing = threading.Lock()
        self._steps_done = threading.Semaphore(0)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        """Feed each I2C transfer to the panel. An empty one says that a pin's step is done."""
        bus = SimulatedBus(self._oled)
        with suppress(ConnectionError), self._wires.makefile("rb") as stream:
            while size := stream.read(2):
                transfer = stream.read(int.from_bytes(size, "little"))
                if transfer:
                    with self._drawing:
                        bus.write(bus.address, transfer[0], transfer[1:])
                else:
                    self._steps_done.release()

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
            return not self._oled.on and not any(self._oled.memory)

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
        between_rests = CYCLE[1:] if clicks > 0 else CYCLE[:0:-1]
        steps = []
        for _ in range(abs(clicks)):
            for level_a, level_b in (*between_rests, CYCLE[0]):
                steps.append((_WIRED.pin_a, level_a, 4))
                steps.append((_WIRED.pin_b, level_b, 4))
        self._drive(steps)

    def press(self) -> None:
        self._drive([(_WIRED.pin_button, 0, 60), (_WIRED.pin_button, 1, 60)])

    def hold(self) -> None:
        self._drive([(_WIRED.pin_button, 0, 200)] * 4 + [(_WIRED.pin_button, 1, 60)])

    def rest(self, seconds: float) -> None:
        """Wait by the Pi's clock, which falls behind ours when this machine is busy."""
        self._drive([(_WIRED.pin_button, 1, 200)] * round(seconds * 5))

    def _drive(self, steps: list[tuple[int, int, int]]) -> None:
        """Each step is a pin, its level, and the milliseconds before the next."""
        self._wires.sendall(b"".join(map(bytes, steps)))
        if not all(self._steps_done.acquire(timeout=PATIENCE) for _ in steps):
            raise Failed("The machine has stopped.")
