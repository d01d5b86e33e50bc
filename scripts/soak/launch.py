"""Either program's real command, with the hardware under it made unreliable.

python -m scripts.soak.launch companion ROOT play ...
python -m scripts.soak.launch firmware SEED run --sim ...
"""

import glob
import os
import sys
from collections.abc import Callable
from random import Random
from types import SimpleNamespace
from typing import Any, ParamSpec, TypeVar

import click

BUS_FAILURE_RATE = 0.003

P = ParamSpec("P")
T = TypeVar("T")


def companion(root: str) -> click.Command:
    """pyserial lists ports from `root`'s own /dev and /sys, so no real port is ever opened."""
    from serial.tools import list_ports_linux

    from appledial.cli import main

    def rooted(function: Callable[[str], object]) -> Callable[[str], object]:
        return lambda path: function(root + path if path.startswith("/sys/") else path)

    path = vars(os.path) | {name: rooted(getattr(os.path, name)) for name in ("exists", "realpath")}
    vars(list_ports_linux).update(
        os=SimpleNamespace(path=SimpleNamespace(**path)),
        glob=SimpleNamespace(glob=lambda name: glob.glob(root + name)),  # noqa: PTH207
    )
    return main


def firmware(seed: str) -> click.Command:
    """I2C writes fail at random. Each failure, touch and frame is a line of JSON on $SOAK_EYE."""
    import msgspec

    from appledial_firmware import sim
    from appledial_firmware.cli import main
    from appledial_firmware.drawing import layouts

    rng, eye = Random(seed), int(os.environ["SOAK_EYE"])

    def report(**fields: object) -> None:
        os.write(eye, msgspec.json.encode(fields) + b"\n")

    def touching(edges: Callable[P, T]) -> Callable[P, T]:
        def touch(*arguments: P.args, **options: P.kwargs) -> T:
            report(touched=True)
            return edges(*arguments, **options)

        return touch

    class Watched(sim.LiveDial):
        def __init__(self, link: str, **options: Any) -> None:
            super().__init__(link, self.drawn, **options)
            self.board.bus.on_transfer = self.transferred
            self.failing = 0
            # The console waits for the screen before it acts, so a touch is timed at the pins.
            self.board.button_edges = touching(self.board.button_edges)  # type: ignore[method-assign]
            self.board.click_edges = touching(self.board.click_edges)  # type: ignore[method-assign]

        def transferred(self, seconds: float) -> None:
            bus = self.board.bus
            if bus.failures < self.failing:
                report(bus_failed=True)
            if not bus.failures and rng.random() < BUS_FAILURE_RATE:
                bus.failures = rng.choice((1, 1, 2, 4))
            self.failing = bus.failures

        def drawn(self) -> None:
            view, snapshot = self.loop.display.shown, self.snapshot()
            if view is None:
                report(text="")
                return
            whole = not view.brightness or layouts.draw(view).tobytes() == snapshot.pixels
            report(text=snapshot.text, prompt=view.prompt, selected=view.selected, whole=whole)

    sim.LiveDial = Watched  # type: ignore[assignment, misc]
    return main


if __name__ == "__main__":
    program, setting, *arguments = sys.argv[1:]
    {"companion": companion, "firmware": firmware}[program](setting)(arguments)
