"""Users' files, for the dial and the companion: reading one as text, and replacing one whole."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from appledial_firmware.errors import Fault
from appledial_languages import msg

_KB = 1024
_MB = 1024 * _KB
MAX_FILE = 32 * _MB


class BadFile(Fault):
    """A file cannot be opened, is too large or is not text."""


def read_file(path: Path, limit: int = MAX_FILE) -> bytes:
    """Raises `BadFile` if the file cannot be read, or has more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadFile(f"Cannot read {path}: {error.strerror}.") from None
    check_size(str(path), len(data), limit)
    return data


def check_size(name: str, size: int, limit: int = MAX_FILE) -> None:
    """Raises `BadFile`, naming the file, if `size` is more than `limit` bytes."""
    if size <= limit:
        return
    if limit >= _MB:
        raise BadFile(
            msg("{name} is too large: the limit is {size} MB.", name=name, size=limit // _MB)
        )
    raise BadFile(msg("{name} is too large: the limit is {size} KB.", name=name, size=limit // _KB))


def read_text(path: Path, limit: int = MAX_FILE, *, errors: str = "strict") -> str:
    """A UTF-8 file, with or without Notepad's byte-order mark, as text with `\\n` line ends.

    Raises `BadFile` for any other encoding. `errors` is as for `bytes.decode`.
    """
    try:
        text = read_file(path, limit).decode("utf-8-sig", errors)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFile(f"{path}: line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    if "\0" in text[:2]:  # ASCII in UTF-16 with no byte-order mark passes for UTF-8
        raise BadFile(f"{path} is not text, or is UTF-16. Save the file as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def replace_file(path: Path, data: bytes, *, mode: int | None = None) -> None:
    """Write a file so that a power cut leaves either its old contents or the new ones.

    With no `mode`, an existing file keeps its permissions.
    """
    path = path.resolve()
    old = path.stat() if path.exists() else None
    if old and not stat.S_ISREG(old.st_mode):
        path.write_bytes(data)  # a pipe or /dev/null must be written to, not replaced
        return
    if old and mode is None:
        mode = stat.S_IMODE(old.st_mode)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(mode)
            if old and hasattr(os, "chown"):
                # A file saved under sudo must still belong to the service that uses it.
                with suppress(PermissionError):
                    os.chown(draft, old.st_uid, old.st_gid)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make a rename in this folder survive a power cut."""
    with suppress(OSError):  # Windows and some network drives cannot sync a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
