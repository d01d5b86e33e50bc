"""Reading a user's file. Anything wrong with the file is raised as `Refused`."""

import io
import json
from pathlib import Path

from appledial.errors import Refused
from appledial_firmware import files
from appledial_languages import msg

MAX_FILE = files.MAX_FILE


def read_file(path: Path, limit: int = MAX_FILE) -> bytes:
    try:
        return files.read_file(path, limit)
    except files.BadFile as fault:
        raise Refused(fault.message) from None


def check_size(name: str, size: int, limit: int = MAX_FILE) -> None:
    try:
        files.check_size(name, size, limit)
    except files.BadFile as fault:
        raise Refused(fault.message) from None


def decode_text(data: bytes) -> str:
    """Decode a game's record or a box of apples, and turn its line ends into `\\n`.

    Only UTF-8, UTF-16 and UTF-32 are read, as in JSON. No code page is guessed, since a wrong guess
    would silently change a player's name.
    """
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refused(
            msg("line {line}: this is not UTF-8 text. Save the file as UTF-8.", line=line)
        ) from None
