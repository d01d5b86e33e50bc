"""Which packs are in play. `is_in_play` is the whole rule.

A pack is *wanted* if the host has ticked it. Until the host ticks or unticks it, it is wanted if it
suits the table's language. While children are playing, the packs in play are the Family pack and
the wanted packs that are marked for children. Otherwise they are all the wanted packs. So neither
the language nor the children's switch ever changes a tick.

The result is kept in each pack's `chosen` column, for SQL to use. The caller opens the transaction
for a change.
"""

from msgspec import Struct

from appledial.decks.known_packs import FAMILY, family_translations
from appledial.store import deck_in_play
from appledial.store.cards import BANNED
from appledial.store.database_file import DatabaseFile
from appledial.store.settings import Preferences

FIRST_OWN_ID = 101
"""The built-in packs have ids from 0, and the table's own packs from this number."""


class PackListing(Struct, frozen=True):
    """A pack as the shelf lists it, without its cards."""

    id: int
    name: str
    source: str
    """Where the pack came from, such as a file. Empty if it is built in, or the host typed it."""
    prompts: int
    answers: int
    chosen: bool
    """The pack is in play."""
    ticked: bool | None
    """None until the host has ticked or unticked the pack."""
    for_children: bool
    language: str
    """The code of the language that the cards are stored in. Empty if that is not known."""

    @property
    def builtin(self) -> bool:
        return 0 <= self.id < FIRST_OWN_ID

    @property
    def is_family(self) -> bool:
        return self.builtin and self.name == FAMILY


class Audience(Struct, frozen=True):
    """Who the next game's cards are for."""

    language: str
    """The code of the table's language."""
    children: bool


def is_in_play(pack: PackListing, audience: Audience) -> bool:
    if audience.children:
        return pack.is_family or (pack.for_children and is_wanted(pack, audience))
    return is_wanted(pack, audience)


def is_wanted(pack: PackListing, audience: Audience) -> bool:
    if pack.ticked is not None:
        return pack.ticked
    if not pack.builtin:
        return pack.language in ("", audience.language)
    # A language that has no Family pack gets the English packs, so that it still has a deck.
    if audience.language in family_translations():
        return pack.is_family
    return not pack.is_family


def read_audience(database: DatabaseFile) -> Audience:
    preferences = database.setting("preferences", Preferences())
    return Audience(preferences.table_language().code, preferences.children)


def read_listings(database: DatabaseFile) -> list[PackListing]:
    """Return the packs that can be in play, in order. The first is the guests' waiting cards."""
    return _read_where(database, "id != ?", BANNED)


def read_listing(database: DatabaseFile, pack_id: int) -> PackListing:
    (listing,) = _read_where(database, "id = ?", pack_id)
    return listing


def _read_where(database: DatabaseFile, condition: str, pack_id: int) -> list[PackListing]:
    # The language is read as bytes, so that a damaged one is merely not known.
    rows = database.run(
        "SELECT id, name, source, prompts, answers, chosen, ticked, for_children,"
        f" CAST(ifnull(language, '') AS BLOB) FROM packs WHERE {condition} ORDER BY id",
        pack_id,
    )
    return [
        PackListing(
            id=row_id,
            name=name,
            source=source,
            prompts=prompts,
            answers=answers,
            chosen=bool(chosen),
            ticked=None if ticked is None else bool(ticked),
            for_children=bool(for_children),
            language=code.decode(errors="replace"),
        )
        for row_id, name, source, prompts, answers, chosen, ticked, for_children, code in rows
    ]


def update_all(database: DatabaseFile) -> None:
    """Put each pack in play or take it out, after a change of audience."""
    _update(database, read_listings(database))


def update(database: DatabaseFile, pack_id: int) -> None:
    """Put one pack in play or take it out, after a change to its tick or its marks."""
    _update(database, _read_where(database, "id = ?", pack_id))


def _update(database: DatabaseFile, packs: list[PackListing]) -> None:
    audience = read_audience(database)
    for pack in packs:
        deck_in_play.choose_pack(database, pack.id, is_in_play(pack, audience))
