"""The table's cards as a file: the deck in play, one pack, the bans or the guests' cards."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from appledial.decks import export
from appledial.decks.cards import Deck
from appledial.errors import Refused
from appledial.shelf import guest_cards
from appledial.store.cards import BANNED, WAITING
from appledial.store.packs import PackStore
from appledial.table.table import Table
from appledial.web.responses import CSV, download


async def deck_csv(request: Request) -> Response:
    table: Table = request.app.state.table
    pack = request.query_params.get("pack")
    name, deck = _wanted(table.packs, pack)
    if pack == "guests":
        guest_cards.announce_export(table)
    return download(f"{name}.csv", CSV, await run_in_threadpool(export.to_csv, deck))


def _wanted(packs: PackStore, pack: str | None) -> tuple[str, Deck]:
    match pack:
        case None:
            return "deck", packs.deck()
        case "banned":
            return pack, packs.cards(BANNED)
        case "guests":
            return pack, packs.cards(WAITING)
    for listing in packs.listings:
        if str(listing.id) == pack:
            return listing.name, packs.cards(listing.id)
    raise Refused("That pack is no longer on the shelf.")
