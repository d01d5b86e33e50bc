"""A `LiveDial`'s verbs as lines on standard input, each answered by one line on standard output."""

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
                while line and not line.endswith(b"\n"):
                    line = lines.readline(MAX_LINE)
                _reply(f"error: a line is at most {MAX_LINE} bytes")
            elif words == ["quit"]:
                _reply("ok")
                dial.loop.stop()
            elif words:
                _reply(obey(dial, words))


def _reply(text: str) -> None:
    sys.stdout.buffer.write(text.encode() + b"\n")
    sys.stdout.buffer.flush()


def obey(dial: LiveDial, words: list[str]) -> str:
    at_once = words[-1] == "now"
    match words[:-1] if at_once else words:
        case ["turn", number] if (clicks := _number(number, -MAX_QUEUED, MAX_QUEUED)) is not None:
            if not clicks.is_integer():
                return "error: turn takes a whole number of clicks"
            dial.settle(guards=not at_once)
            dial.turn(int(clicks))
        case ["press" | "hold" as verb]:
            dial.settle(guards=not at_once)
            (dial.press if verb == "press" else dial.hold)()
        case ["wait", number] if (seconds := _number(number, 0, MAX_WAIT)) is not None:
            time.sleep(seconds)
        case ["screen"]:
            return " | ".join(dial.snapshot().text.splitlines())
        case ["pixels"]:
            return dial.snapshot().pixels.hex()
        case ["help"]:
            return VERBS
        case ["turn", *_]:
            return f"error: turn takes a number of clicks from -{MAX_QUEUED} to {MAX_QUEUED}"
        case ["wait", *_]:
            return f"error: wait takes a number of seconds up to {MAX_WAIT}"
        case _:
            return f"error: the verbs are {VERBS}"
    dial.settle(guards=False)
    return "ok"


def _number(word: str, least: float, most: float) -> float | None:
    with suppress(ValueError):
        if least <= float(word) <= most:
            return float(word)
    return None
