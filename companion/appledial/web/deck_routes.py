"""Uploading a deck file to the shelf, and downloading cards as CSV."""

import asyncio
import hashlib
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import TypeVar, get_args

import msgspec
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from appledial.decks import export
from appledial.decks.cards import Deck, Pack, mix
from appledial.decks.draft import UnclearDeck
from appledial.decks.labels import ROLES, TYPE_MEANINGS, read_roles, read_row_count
from appledial.decks.limits import MAX_DECK_BYTES
from appledial.decks.markup import quote
from appledial.decks.questions import Bullets, ImportOptions, Kind, Layout, label_key
from appledial.decks.reading import finish_reading, read_draft
from appledial.errors import Refused, retry_after_repair
from appledial.shelf import guest_cards
from appledial.shelf.packs import add_packs, edit_shelf
from appledial.store.cards import BANNED, WAITING
from appledial.store.packs import PackStore
from appledial.table.table import Table
from appledial.web import uploads
from appledial.web.responses import CSV, as_json, download
from appledial_languages import msg, verbatim

_MOST_LISTED = 100
"""The most skipped lines, and the most warnings, that the page is sent."""
_CHOICES = {"roles": ROLES, "type_meanings": TYPE_MEANINGS}
"""What the host may say that a column, or a word in the type column, means."""

Choice = TypeVar("Choice", bound=str)
Item = TypeVar("Item")


async def upload(request: Request) -> Response:
    """Read a deck file, keep its packs, and report what was found.

    With `?ask=1`, a file that leaves any doubt is reported but not kept. The page then sends the
    file again with the host's answers. If packs were kept from an earlier reading of the file,
    `?replaces=` lists their receipts.
    """
    one_at_a_time: asyncio.Lock = request.app.state.deck_upload_lock
    # A Pi has the memory for only one deck file, so the next is not even received until its turn.
    async with one_at_a_time:
        try:
            return await _read_and_keep(request)
        except UnclearDeck as why:
            reply = {"error": why.message, "questions": why.questions, "tables": why.tables}
            return as_json(request, reply | _CHOICES, 400)


async def _read_and_keep(request: Request) -> Response:
    table: Table = request.app.state.table
    query = request.query_params
    name = uploads.file_name(request)
    data = await uploads.read_whole(request, name, MAX_DECK_BYTES)
    options = _import_options(query)
    if query.get("replaces"):
        _remove_misread_packs(table, name, set(query["replaces"].split(",")))
    draft = await run_in_threadpool(read_draft, name, data, None, options)
    reading = await run_in_threadpool(finish_reading, draft)

    must_ask = query.get("ask") == "1" and bool(draft.guessed or draft.questions)
    questions = []
    unticked = []
    receipts = []
    if must_ask:
        questions = draft.questions
    else:
        # Packs from an earlier upload of this file are unticked, which takes them out of play.
        unticked = add_packs(table, name, reading.packs)
        receipts = [_receipt(pack) for pack in reading.packs]
    asked_about = {question.why for question in questions}
    warnings = (warning for warning in reading.warnings if warning not in asked_about)
    deck = mix(reading.packs)
    return as_json(
        request,
        {
            "packs": [
                {"name": pack.name, "prompts": len(pack.prompts), "answers": len(pack.answers)}
                for pack in reading.packs
            ],
            "prompts": len(deck.prompts),
            "answers": len(deck.answers),
            "skipped": reading.skipped[:_MOST_LISTED],
            "skipped_count": len(reading.skipped),
            "unticked": unticked,
            "warnings": list(islice(warnings, _MOST_LISTED)),
            "samples": {"prompts": _samples(deck.prompts), "answers": _samples(deck.answers)},
            "guessed": draft.guessed,
            "shelved": not must_ask,
            "receipts": receipts,
            "questions": questions,
            "tables": draft.tables,
            **_CHOICES,
        },
    )


def _import_options(query: Mapping[str, str]) -> ImportOptions:
    """The host's answers about a file. `sheets` is JSON: a `Layout` for each sheet, by name."""
    try:
        sheets = msgspec.json.decode(query.get("sheets", "{}"), type=dict[str, Layout])
    except (msgspec.DecodeError, RecursionError):
        raise Refused(msg("The choice of columns was not understood. Reload the page.")) from None
    return ImportOptions(
        read_roles(query.get("columns", "")),
        read_row_count(query.get("header_rows", "1")),
        kind=_one_of(get_args(Kind), query.get("kind")),
        blank=query.get("blank"),
        bullets=_one_of(get_args(Bullets), query.get("bullets")),
        sheets={
            label_key(name): replace(layout, columns=read_roles(",".join(layout.columns)))
            for name, layout in sheets.items()
        },
    )


def _one_of(choices: Sequence[Choice], given: str | None) -> Choice | None:
    if given is None:
        return None
    for choice in choices:
        if choice == given:
            return choice
    raise Refused(verbatim(f"{quote(given)} is not one of the choices: {', '.join(choices)}."))


def _receipt(cards: Pack | Deck) -> str:
    """A hash of a pack's cards, by which the same pack can be recognised later."""
    encoded = msgspec.json.encode([cards.prompts, cards.answers])
    return hashlib.blake2b(encoded, digest_size=8).hexdigest()


@retry_after_repair
def _remove_misread_packs(table: Table, source: str, receipts: Collection[str]) -> None:
    """Remove the packs that were kept from an earlier reading of this file.

    A pack that has been edited since has another receipt, and so stays.
    """
    with edit_shelf(table) as packs:
        for pack in packs.from_source(source):
            if _receipt(packs.cards(pack.id)) in receipts:
                packs.remove(pack.id)


def _samples(cards: Sequence[Item]) -> list[Item]:
    """The first, middle and last cards. A title or a footer that was misread is at one end."""
    if not cards:
        return []
    last = len(cards) - 1
    return [cards[place] for place in sorted({0, last // 2, last})]


async def download_csv(request: Request) -> Response:
    """The deck in play or, with `?pack=`, one pack, the banned cards or the guests' cards."""
    table: Table = request.app.state.table
    pack = request.query_params.get("pack")
    name, deck = _named_cards(table.packs, pack)
    if pack == "guests":
        guest_cards.announce_export(table)
    return download(f"{name}.csv", CSV, await run_in_threadpool(export.to_csv, deck))


def _named_cards(packs: PackStore, pack: str | None) -> tuple[str, Deck]:
    match pack:
        case None:
            return "deck", packs.deck()
        case "banned":
            return "banned", packs.cards(BANNED)
        case "guests":
            return "guests", packs.cards(WAITING)
    for listing in packs.listings:
        if str(listing.id) == pack:
            return listing.name, packs.cards(listing.id)
    raise Refused(msg("That pack is no longer on the shelf."))
