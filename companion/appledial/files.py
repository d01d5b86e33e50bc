"""Reading a user's file as the firmware does, with its faults as refusals."""

from collections.abc import Iterator
from contextlib import contextmanager

from appledial.errors import Refused
from appledial_firmware import files


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except files.BadFile as fault:
        raise Refused(str(fault)) from None


MAX_FILE = files.MAX_FILE
read_file = _refusing()(files.read_file)
check_size = _refusing()(files.check_size)


def decode_text(data: bytes) -> str:
    """A record or a box. Only Unicode will do: a wrong guess would change a name unseen."""
    found = files.decode(data)
    if found.encoding == files.LEGACY:
        found = files.decode(data, "utf-8")
    if found.bad_line:
        raise Refused(f"line {found.bad_line}: this is not UTF-8 text. Save the file as UTF-8.")
    return found.text
