"""A table's own box and decks: sent up from the host's page, and fetched back."""

import asyncio
import io
from collections.abc import AsyncIterator, Sequence
from pathlib import PureWindowsPath
from typing import Annotated

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from appledial.decks.cards import Item, mix
from appledial.decks.draft import MAX_DECK_BYTES, Kind, Told, Unclear
from appledial.decks.labels import ROLES, read_roles
from appledial.decks.reading import collect, sift
from appledial.errors import Refused
from appledial.files import check_size
from appledial.games.dearie.box import MAX_BOX_BYTES
from appledial.table.boxes import our_box_file, read_box
from appledial.table.table import Table
from appledial.web.responses import as_json, download

_LISTED = 100
_SAMPLES = 3
_PATIENCE = 30
"""Seconds for which an upload may stall, since the next one may be waiting for it."""


class _Query(msgspec.Struct):
    """What the host says of a deck. With `ask`, one that takes guessing is shown and not kept."""

    ask: bool = False
    kind: Kind | None = None
    columns: str = ""
    header_rows: Annotated[int, msgspec.Meta(ge=0)] = 1


def file_name(request: Request) -> str:
    given = PureWindowsPath(request.query_params.get("name", "")).name
    return "".join(c for c in given if c.isprintable())[-80:] or "upload"


async def chunks(request: Request, name: str, limit: int) -> AsyncIterator[bytes]:
    promised, size = request.headers.get("content-length", "0"), 0
    check_size(name, int(promised) if promised.isdecimal() else 0, limit)
    stream = request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(stream, b""), _PATIENCE):
            check_size(name, size := size + len(chunk), limit)
            yield chunk
    except (ClientDisconnect, TimeoutError):
        raise Refused(f"{name}: The upload was cut short.") from None


async def _file(request: Request, limit: int) -> tuple[str, bytes]:
    name, data = file_name(request), io.BytesIO()
    async for chunk in chunks(request, name, limit):
        data.write(chunk)
    return name, data.getvalue()


async def box(request: Request) -> Response:
    table: Table = request.app.state.table
    name, data = await _file(request, MAX_BOX_BYTES)
    dials = await run_in_threadpool(read_box, name, data)
    table.prefer(box=dials, box_name=name)
    return as_json({"dials": len(dials)})


async def decks(request: Request) -> Response:
    one_at_a_time: asyncio.Lock = request.app.state.reading_deck
    async with one_at_a_time:  # A Pi has the memory for one, so the next is not even received.
        try:
            return await _shelve(request)
        except Unclear as why:
            return as_json({"error": str(why), "opening": why.opening, "roles": ROLES}, 400)


async def _shelve(request: Request) -> Response:
    table: Table = request.app.state.table
    name, data = await _file(request, MAX_DECK_BYTES)
    try:
        query = msgspec.convert(dict(request.query_params), _Query, strict=False)
    except msgspec.ValidationError as error:
        raise Refused(f"{name} cannot be read that way: {error}") from None
    told = Told(query.kind, read_roles(query.columns), query.header_rows)
    draft = await run_in_threadpool(collect, name, data, None, told)
    reading = await run_in_threadpool(sift, draft)
    shelved = not (query.ask and draft.guessed)
    unticked = table.add_packs(name, reading.packs) if shelved else []
    deck = mix(reading.packs)
    return as_json(
        {
            "packs": [
                {"name": pack.name, "prompts": len(pack.prompts), "answers": len(pack.answers)}
                for pack in reading.packs
            ],
            "prompts": len(deck.prompts),
            "answers": len(deck.answers),
            "skipped": reading.skipped[:_LISTED],
            "skipped_count": len(reading.skipped),
            "unticked": unticked,
            "warnings": reading.warnings[:_LISTED],
            "samples": {"prompts": _spread(deck.prompts), "answers": _spread(deck.answers)},
            "guessed": draft.guessed,
            "shelved": shelved,
            "opening": draft.opening,
            "roles": ROLES,
        }
    )


def _spread(cards: Sequence[Item]) -> list[Item]:
    """The first, the last and some between: a misread title or footer is at one end."""
    places = {(len(cards) - 1) * step // (_SAMPLES - 1) for step in range(_SAMPLES)}
    return [cards[at] for at in sorted(places) if cards]


async def box_template(request: Request) -> Response:
    return download("box.toml", "application/toml", our_box_file())
