"""The firmware's start-up time, and each program's peak memory and idle CPU.

- The first frame is timed from launching `appledial-firmware run --sim` until a frame has been
  sent. The firmware draws it before importing gpiozero. The baseline is a Python that only imports
  gpiozero, luma and pyserial. Neither includes time on the bus.
- Peak memory is the peak resident size after 300 moves by eight phones, with the dial connected.
  One name is Japanese, which loads the dial's largest font, of about 5 MB. The firmware is on the
  simulated board, so lgpio is not loaded. The table is then changed to German, and made to load
  all that it can of four languages. That is measured apart, and is in the firmware's figure.
- Idle CPU is measured over the next 20 s, with the link up and the phones pinging.
"""

import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing
from pathlib import Path

from msgspec import Struct

from benchmarks import moves, processes
from benchmarks.figures import Pair, Timing, in_turn
from benchmarks.phones import Phones

_BARE_IMPORT = "import gpiozero, luma.core.interface.serial, luma.oled.device, serial; print('in')"
_FIRST_FRAME = """
import sys
from appledial_firmware.cli import main
from appledial_firmware.drivers.panel import Panel
show = Panel.show
Panel.show = lambda *frame: (show(*frame), print("drawn", flush=True))
main(sys.argv[1:])
"""
_PING_EVERY = 5
"""Seconds between a phone's pings, as on the real pages."""


class Figures(Struct):
    first_frame: Pair
    pins_open: Timing
    peak_megabytes: dict[str, float]
    idle_percent: dict[str, float]


def measure(folder: Path, starts: int = 15, idle_seconds: int = 20) -> Figures:
    first_frame, pins_open, bare = time_starts(
        starts,
        lambda: processes.running(
            (sys.executable, "-c", _FIRST_FRAME, *processes.simulated(folder)), "drawn"
        ),
        lambda: processes.firmware(folder),
        lambda: processes.running((sys.executable, "-u", "-c", _BARE_IMPORT), "in"),
    )
    with ExitStack() as stack:
        enter = stack.enter_context
        firmware = enter(processes.firmware(folder))
        link = f"socket://127.0.0.1:{firmware.port}"
        linked = enter(processes.companion(folder / "linked", "--dial", link))
        emulated = enter(processes.companion(folder / "emulated", "--sim"))
        programs = {"firmware": firmware, "companion": linked, "companion --sim": emulated}
        tables = [enter(closing(Phones(table))) for table in (linked, emulated)]
        moves.play(tables, 300)
        for table in (linked, emulated):
            table.get("/api/history")
            table.get("/")
            table.get("/static/table/main.js")

        began, before = time.monotonic(), {name: p.cpu_seconds() for name, p in programs.items()}
        for _ in range(idle_seconds // _PING_EVERY):
            time.sleep(_PING_EVERY)
            for phones in tables:
                phones.catch_up()
                if phones.table["dial"] != "connected":
                    raise AssertionError("The link is down.")
        idle = time.monotonic() - began
        idle_percent = {
            name: round(100 * (program.cpu_seconds() - before[name]) / idle, 2)
            for name, program in programs.items()
        }
        peaks = {name: program.peak_megabytes() for name, program in programs.items()}
        _load_every_language(linked, tables[0])
        peaks["firmware"] = firmware.peak_megabytes()
        peaks["companion, four languages"] = linked.peak_megabytes()
        return Figures(Pair(first_frame, bare), pins_open, peaks, idle_percent)


def _load_every_language(table: processes.Program, phones: Phones) -> None:
    phones.host("set-language", language="de")
    phones.type_birthday("4 enero")  # A month that is not English loads all of Babel's data.
    moves.play([phones], 20)
    for code in moves.LANGUAGES:
        for path in ("/api/table", "/api/history", "/join", "/rules", "/words.js"):
            table.get(f"{path}?lang={code}")


def time_starts(
    rounds: int, *programs: Callable[[], AbstractContextManager[object]]
) -> list[Timing]:
    """Time each program from launch until ready. An uncounted first launch fills the caches."""
    seconds: dict[object, list[float]] = {program: [] for program in programs}
    for program in in_turn(programs, rounds + 1):
        began = time.perf_counter()
        with program():
            seconds[program].append(time.perf_counter() - began)
    return [Timing.of(each[1:]) for each in seconds.values()]
