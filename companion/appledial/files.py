"""Reading a user's file. Anything wrong with the file is raised as `Refused`."""

import io
import json
from pathlib import Path

from appledial.errors import Refused
from appledial_firmware import files
from appledial_languages import msg, verbatim

MAX_FILE = files.MAX_FILE
_KB = 1024
_MB = 1024 * _KB


def read_file(path: Path, limit: int = MAX_FILE) -> bytes:
    """Only the command line names a file by its path, so these refusals are in English."""
    try:
        return files.read_file(path, limit)
    except files.BadFile as fault:
        raise Refused(verbatim(str(fault))) from None


def check_size(name: str, size: int, limit: int = MAX_FILE) -> None:
    if size <= limit:
        return
    if limit >= _MB:
        raise Refused(
            msg("{name} is too large: the limit is {limit} MB.", name=name, limit=limit // _MB)
        )
    raise Refused(
        msg("{name} is too large: the limit is {limit} KB.", name=name, limit=limit // _KB)
    )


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
