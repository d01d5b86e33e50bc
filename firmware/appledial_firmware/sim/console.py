"""Works a `LiveDial` by commands on standard input. Each gets one line on standard output."""

import io
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import BinaryIO

from appledial_firmware.sim.live import MAX_QUEUED, LiveDial

MAX_LINE = 200
MAX_WAIT = 3_600
VERBS = (
    "turn N, press, hold (each with `now` to skip the guards), wait SECONDS, screen, pixels, quit"
)


def attach(dial: LiveDial) -> None:
    """Serve standard input on a thread. The dial runs on when the input ends."""
    if sys.stdin is None:
        return
    if hasattr(signal, "SIGTTIN"):  # or reading the terminal would suspend a background job
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    # Unbuffered: a thread blocked in a buffered read makes Python abort at exit.
    lines = io.FileIO(sys.stdin.fileno(), closefd=False)
    threading.Thread(target=_serve, args=(dial, lines), name="console", daemon=True).start()


def _serve(dial: LiveDial, lines: BinaryIO) -> None:
    dial.settle(guards=False)  # so that there is a first screen to read
    with suppress(OSError):
        while line := lines.readline(MAX_LINE + 1):
            words = line.decode(errors="replace").lower().split()
            if len(line) > MAX_LINE:
                while line and not line.endswith(b"\n"):  # skip the rest of the line
                    line = lines.readline(MAX_LINE)
                _reply(f"error: a line is at most {MAX_LINE} bytes")
            elif words == ["quit"]:
                _reply("ok")
                dial.loop.stop()
            elif words:
                _reply(_run_command(dial, words))


def _reply(text: str) -> None:
    sys.stdout.buffer.write(text.encode() + b"\n")
    sys.stdout.buffer.flush()


def _run_command(dial: LiveDial, words: list[str]) -> str:
    """Carry out one line of input, and return the reply."""
    wait_for_guards = True
    if words[-1] == "now":
        wait_for_guards = False
        words = words[:-1]
    match words:
        case ["turn", *arguments]:
            clicks = _parse_number(arguments, -MAX_QUEUED, MAX_QUEUED)
            if clicks is None:
                return f"error: turn takes a number of clicks from -{MAX_QUEUED} to {MAX_QUEUED}"
            if not clicks.is_integer():
                return "error: turn takes a whole number of clicks"
            dial.settle(guards=wait_for_guards)
            dial.turn(int(clicks))
        case ["press"]:
            dial.settle(guards=wait_for_guards)
            dial.press()
        case ["hold"]:
            dial.settle(guards=wait_for_guards)
            dial.hold()
        case ["wait", *arguments]:
            seconds = _parse_number(arguments, 0, MAX_WAIT)
            if seconds is None:
                return f"error: wait takes a number of seconds up to {MAX_WAIT}"
            time.sleep(seconds)
        case ["screen"]:
            return " | ".join(dial.snapshot().text.splitlines())
        case ["pixels"]:
            return dial.snapshot().pixels.hex()
        case ["help"]:
            return VERBS
        case _:
            return f"error: the verbs are {VERBS}"
    dial.settle(guards=False)
    return "ok"


def _parse_number(arguments: list[str], least: float, most: float) -> float | None:
    """The only argument as a number, or None unless there is just one and it is in range."""
    if len(arguments) != 1:
        return None
    try:
        number = float(arguments[0])
    except ValueError:
        return None
    if least <= number <= most:
        return number
    return None
