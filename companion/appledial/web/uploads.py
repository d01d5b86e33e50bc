"""A table's own box and decks: sent up from the host's page, and fetched back."""

import asyncio
import hashlib
import io
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from pathlib import PureWindowsPath
from typing import TypeVar, get_args

import msgspec
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from appledial.decks.cards import Deck, Item, Pack, mix
from appledial.decks.draft import MAX_DECK_BYTES, Unclear
from appledial.decks.labels import ROLES, TYPE_MEANINGS, read_roles, read_row_count
from appledial.decks.markup import quote
from appledial.decks.questions import Bullets, Kind, Layout, Told, name_key
from appledial.decks.reading import collect, sift
from appledial.errors import Refused, again_after_repair
from appledial.files import check_size
from appledial.games.dearie.box import MAX_BOX_BYTES
from appledial.lobby.boxes import our_box_file, read_box
from appledial.table.table import Table
from appledial.web.responses import as_json, download_text

_LISTED = 100
_SAMPLES = 3
_PATIENCE = 30
"""Seconds for which an upload may stall, since the next one may be waiting for it."""
_CHOICES = {"roles": ROLES, "type_meanings": TYPE_MEANINGS}

Choice = TypeVar("Choice", bound=str)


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
            asked = {"questions": why.questions, "tables": why.tables, **_CHOICES}
            return as_json({"error": str(why), **asked}, 400)


async def _shelve(request: Request) -> Response:
    """With `ask=1`, a deck that leaves any doubt is shown and not kept.

    A file that is read again in another way names in `replaces` the receipts of its last reading.
    """
    table: Table = request.app.state.table
    query = request.query_params
    name, data = await _file(request, MAX_DECK_BYTES)
    told = _told(query)
    if receipts := query.get("replaces"):
        _take_back(table, name, set(receipts.split(",")))
    draft = await run_in_threadpool(collect, name, data, None, told)
    reading = await run_in_threadpool(sift, draft)
    shelved = query.get("ask") != "1" or not (draft.guessed or draft.questions)
    asked = {question.why for question in draft.questions if not shelved}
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
            "warnings": [warning for warning in reading.warnings if warning not in asked][:_LISTED],
            "samples": {"prompts": _spread(deck.prompts), "answers": _spread(deck.answers)},
            "guessed": draft.guessed,
            "shelved": shelved,
            "receipts": [_receipt(pack) for pack in reading.packs if shelved],
            "questions": [] if shelved else draft.questions,
            "tables": draft.tables,
            **_CHOICES,
        }
    )


def _told(query: Mapping[str, str]) -> Told:
    """What the host says of a deck. `sheets` is JSON: a `Layout` for each table, by its name."""
    try:
        sheets = msgspec.json.decode(query.get("sheets", "{}"), type=dict[str, Layout])
    except (msgspec.DecodeError, RecursionError):
        raise Refused("The choice of columns was not understood. Reload the page.") from None
    return Told(
        read_roles(query.get("columns", "")),
        read_row_count(query.get("header_rows", "1")),
        kind=_one_of(get_args(Kind), query.get("kind")),
        blank=query.get("blank"),
        bullets=_one_of(get_args(Bullets), query.get("bullets")),
        sheets={
            name_key(name): replace(layout, columns=read_roles(",".join(layout.columns)))
            for name, layout in sheets.items()
        },
    )


def _one_of(choices: Sequence[Choice], given: str | None) -> Choice | None:
    if given is None:
        return None
    for choice in choices:
        if choice == given:
            return choice
    raise Refused(f"{quote(given)} is not one of the choices: {', '.join(choices)}.")


def _receipt(cards: Pack | Deck) -> str:
    """What names a pack's cards exactly as they were shelved."""
    written = msgspec.json.encode([cards.prompts, cards.answers])
    return hashlib.blake2b(written, digest_size=8).hexdigest()


@again_after_repair
def _take_back(table: Table, source: str, receipts: Collection[str]) -> None:
    """Remove what a misreading of this file shelved. A pack that was since edited stays."""
    with table.shelving() as shelf:
        for pack in shelf.from_source(source):
            if _receipt(shelf.cards(pack.id)) in receipts:
                shelf.remove(pack.id)


def _spread(cards: Sequence[Item]) -> list[Item]:
    """The first, the last and some between: a misread title or footer is at one end."""
    places = {(len(cards) - 1) * step // (_SAMPLES - 1) for step in range(_SAMPLES)}
    return [cards[at] for at in sorted(places) if cards]


async def box_template(request: Request) -> Response:
    return download_text(request, "box.toml", "application/toml", our_box_file())
