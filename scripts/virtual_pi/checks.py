"""What the scenarios have in common. Each function raises `Failed` if its check does not hold."""

import json
from collections.abc import Iterator
from typing import Any

from scripts.virtual_pi import play
from scripts.virtual_pi.dial import PATIENCE, Failed
from scripts.virtual_pi.machine import Pi

Checks = Iterator[str]
"""A scenario yields each thing as it is shown to hold."""


def expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)


def run_installer(pi: Pi, *arguments: str, refusal: str = "") -> str:
    """Returns what the installer said."""
    installer = pi.install(*arguments)
    said, _ = installer.communicate(timeout=5 * PATIENCE)
    wanted_status = 1 if refusal else 0
    as_wanted = installer.returncode == wanted_status and refusal in said
    expect(as_wanted, f"The installer gave {installer.returncode}:\n{said}")
    return said


def ask_table(pi: Pi, name: str) -> Any:
    return json.loads(pi.run(f"busybox wget -qO- http://127.0.0.1:8457/api/{name}"))


def finish_game(pi: Pi) -> str:
    """Play the game out, and return its result, on which the screen and the table agree."""
    play.go_on(pi.dial)
    result: str = ask_table(pi, "table")["game"]["outcome"]["headline"]
    pi.dial.see(result)
    play.leave(pi.dial)
    return result
