"""Adding and naming packs, and the transaction in which every change to the shelf is made."""

from collections.abc import Iterator
from contextlib import contextmanager

from appledial.decks.cards import Pack
from appledial.decks.limits import MAX_PACK_NAME
from appledial.decks.markup import tidy
from appledial.errors import Refused, retry_after_repair
from appledial.store.packs import PackStore
from appledial.table.table import Table
from appledial.table.used_cards import TYPED_BY_HOST
from appledial_languages import msg, plural


@contextmanager
def edit_shelf(table: Table) -> Iterator[PackStore]:
    """One transaction for a change to the cards. A game that has begun keeps its own copies."""
    with table.database.transaction():
        yield table.packs
    table.packs.reload()
    table.backups.request_after_pause()
    table.changed.send()


@retry_after_repair
def add_packs(table: Table, source: str, new: tuple[Pack, ...]) -> list[str]:
    """Put an uploaded file's packs on the shelf. `source` is the file's name.

    Packs from an earlier file of that name are unticked, and their names are returned.
    """
    with edit_shelf(table) as packs:
        unticked = packs.add_uploaded(source, new)
    table.backups.request()
    return unticked


def name_pack(table: Table, typed: str, pack: int | None) -> int:
    """Rename a pack or, with no `pack`, make an empty one. Returns the pack's number."""
    name = tidy(typed).replace("\n", " ")
    if not 0 < len(name) <= MAX_PACK_NAME:
        raise Refused(
            plural(
                "A pack's name has 1 to {count} character.",
                "A pack's name has 1 to {count} characters.",
                MAX_PACK_NAME,
            )
        )
    for other in table.packs.from_source(TYPED_BY_HOST):
        if other.name.casefold() == name.casefold() and other.id != pack:
            raise Refused(msg("There is already a pack called {name}.", name=other.name))
    with edit_shelf(table) as packs:
        if pack is None:
            pack = packs.create_pack(name, TYPED_BY_HOST)
            packs.check_size()
        else:
            packs.rename(pack, name)
    return pack
