"""Edits to config.txt and cmdline.txt, which a Pi boots from, as functions from text to text.

Each edit has an inverse that keeps whatever else was changed in between.
"""

import re

from hardware.pi.installer.system import InstallError, System

CONFIG = "/boot/firmware/config.txt"
CMDLINE = "/boot/firmware/cmdline.txt"

BEGIN = "# appledial begin: the installer rewrites these lines"
END = "# appledial end"

# The first or last line of our block in config.txt.
_MARK = re.compile(r"^[ \t]*# appledial (begin|end)\b.*\n?", re.MULTILINE)
# A heading such as [pi4], which limits the lines below it to some models.
_FILTER = re.compile(r"^[ \t]*\[(.*?)\]", re.MULTILINE)
# A word of cmdline.txt that puts a console on the UART, such as console=serial0,115200.
_CONSOLE = re.compile(r"(?<!\S)console=(?:serial0|ttyAMA0|ttyS0)(?:,\S*)?(?!\S)[ \t]*")


def read(system: System, name: str) -> str:
    text = system.read(name)
    if "\0" in text or re.search(r"\r[^\r\n]", text):
        raise InstallError(f"{name} is not plain text. Save it as UTF-8 with Unix line ends.")
    return text


def check(system: System) -> None:
    """Raise `InstallError` if either file could not be edited safely."""
    _split_around_block(read(system, CONFIG))
    read(system, CMDLINE)


def with_block(config: str, lines: tuple[str, ...]) -> str:
    """config.txt with our lines under `[all]`, so that a filter left open above cannot hide them.

    A new block goes last, so that it overrides the lines above. A block that is already there stays
    where it is, so that the owner can override it with lines below.
    """
    before, after = _split_around_block(config)
    newline = _newline(config)
    if before and not before.endswith("\n"):
        before += newline
    return before + newline.join((BEGIN, "[all]", *lines, END, after))


def without_block(config: str) -> str:
    """config.txt with our block taken out."""
    before, after = _split_around_block(config)
    filters = _FILTER.findall(before)
    filter_is_open = bool(filters) and filters[-1].lower() != "all"
    if filter_is_open and after.strip():
        # The owner's lines below our block rely on its [all] to close that filter.
        before += "[all]" + _newline(config)
    return before + after


def _split_around_block(config: str) -> tuple[str, str]:
    """The text before our block, and the text after it."""
    marks = list(_MARK.finditer(config))
    if not marks:
        return config, ""
    if [mark[1] for mark in marks] != ["begin", "end"]:
        raise InstallError(
            f"{CONFIG} should have one `# appledial begin` line and then one `{END}`. "
            "Delete those lines and the dial's settings between them, then run the installer again."
        )
    begin, end = marks
    return config[: begin.start()], config[end.end() :]


def without_console(cmdline: str) -> tuple[str, list[str]]:
    """cmdline.txt with no login on the header's UART, and the words that were taken out."""
    words = [word.strip() for word in _CONSOLE.findall(cmdline)]
    return _CONSOLE.sub("", cmdline), words


def with_console(cmdline: str, words: list[str]) -> str:
    """cmdline.txt with the words that `without_console` took out, unless it has such a console.

    The words go first, as Pi OS has them, because the last `console=` gets the boot log.
    """
    if _CONSOLE.search(cmdline):
        return cmdline
    return " ".join((*words, cmdline))


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
