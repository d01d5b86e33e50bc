"""Receiving a file from the host's page. The body is the file, and `?name=` is its name."""

import asyncio
import io
from collections.abc import AsyncIterator
from pathlib import PureWindowsPath

from starlette.requests import ClientDisconnect, Request

from appledial.errors import Refused
from appledial.files import check_size
from appledial_languages import msg

_LONGEST_NAME = 80
_LONGEST_STALL = 30
"""Seconds for which an upload may stall. The next upload may be waiting for this one."""


def file_name(request: Request) -> str:
    # A Windows path splits at both kinds of slash, so any folder is dropped from the name.
    given = PureWindowsPath(request.query_params.get("name", "")).name
    printable = "".join(character for character in given if character.isprintable())
    return printable[-_LONGEST_NAME:] or "upload"


async def chunks(request: Request, name: str, limit: int) -> AsyncIterator[bytes]:
    """The file as it arrives. Refuses as soon as it is known to be over `limit` bytes."""
    promised_size = request.headers.get("content-length", "")
    if promised_size.isdecimal():
        check_size(name, int(promised_size), limit)
    size = 0
    stream = request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(stream, b""), _LONGEST_STALL):
            size += len(chunk)
            check_size(name, size, limit)
            yield chunk
    except (ClientDisconnect, TimeoutError):
        raise Refused(msg("{name}: The upload was cut short.", name=name)) from None


async def read_whole(request: Request, name: str, limit: int) -> bytes:
    data = io.BytesIO()
    async for chunk in chunks(request, name, limit):
        data.write(chunk)
    return data.getvalue()
