"""Edits to the two files that a Pi boots from, as functions from text to text.

Each edit has an inverse that keeps whatever else was changed in between.
"""

import re

from hardware.pi.installer.system import Stopped, System

CONFIG = "/boot/firmware/config.txt"
CMDLINE = "/boot/firmware/cmdline.txt"

BEGIN = "# appledial begin: the installer rewrites these lines"
END = "# appledial end"

_MARK = re.compile(r"^[ \t]*# appledial (begin|end)\b.*\n?", re.MULTILINE)
_FILTER = re.compile(r"^[ \t]*\[(.*?)\]", re.MULTILINE)
_CONSOLE = re.compile(r"(?<!\S)console=(?:serial0|ttyAMA0|ttyS0)(?:,\S*)?(?!\S)[ \t]*")


def read(system: System, name: str) -> str:
    text = system.read(name)
    if "\0" in text or re.search(r"\r[^\r\n]", text):
        raise Stopped(f"{name} is not plain text. Save it as UTF-8 with Unix line ends.")
    return text


def check(system: System) -> None:
    """Refuse files that could not be edited."""
    _around_block(read(system, CONFIG))
    read(system, CMDLINE)


def with_block(config: str, lines: tuple[str, ...]) -> str:
    """config.txt with our lines under `[all]`, so that a filter left open above cannot hide them.

    They go last, where they override. Later runs leave them in place, so that the owner can
    override them in turn.
    """
    before, after = _around_block(config)
    newline = _newline(config)
    if before and not before.endswith("\n"):
        before += newline
    return before + newline.join((BEGIN, "[all]", *lines, END, after))


def without_block(config: str) -> str:
    before, after = _around_block(config)
    filters = _FILTER.findall(before)
    if after.strip() and filters and filters[-1].lower() != "all":
        # Lines added below ours have counted on our [all].
        before += "[all]" + _newline(config)
    return before + after


def _around_block(config: str) -> tuple[str, str]:
    marks = list(_MARK.finditer(config))
    if not marks:
        return config, ""
    if [mark[1] for mark in marks] != ["begin", "end"]:
        raise Stopped(
            f"{CONFIG} should have one `# appledial begin` line and then one `{END}`. "
            "Delete those lines and the dial's settings between them, then run the installer again."
        )
    return config[: marks[0].start()], config[marks[1].end() :]


def without_console(cmdline: str) -> tuple[str, list[str]]:
    """cmdline.txt with no login on the header's UART, and the words that were taken out."""
    return _CONSOLE.sub("", cmdline), [word.strip() for word in _CONSOLE.findall(cmdline)]


def with_console(cmdline: str, words: list[str]) -> str:
    """They go first, as Pi OS has them: the last `console=` is the one that gets the boot log."""
    return cmdline if _CONSOLE.search(cmdline) else " ".join((*words, cmdline))


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
