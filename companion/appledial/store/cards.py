"""Cards as rows of the database. The caller holds the transaction for a change.

A card belongs to one pack. Bans and guests' waiting cards are cards too, each in a pack that the
shelf does not list. A pack's row keeps count of its cards, so that nothing has to count them.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from appledial.decks.cards import identity
from appledial.decks.typed import AnyCard
from appledial.decks.vocabulary import is_english
from appledial.store.database_file import DatabaseFile

WAITING = -1
"""The pack of guests' cards that have not been dealt yet."""
BANNED = -2

_CHECKSUM = """crc32(CAST(
    quote(pack) || quote(identity) || quote(brown) || quote(text) || quote(blanks) || quote(author)
AS BLOB), 0)"""
SOUND = f"checksum IS {_CHECKSUM}"
"""SQL for whether a card's row is as it was written."""
_SIZE = "length(CAST(text AS BLOB))"
_FOLDED = f"iif(length(text) = {_SIZE}, lower(text), casefold(text))"
"""SQLite's own `lower` is much the quicker, but knows only ASCII."""


class GuestCard(Struct, frozen=True):
    """Known only to the guest who added it, until it has been dealt."""

    author: str
    """A token. `Roster.authors` says whose it is."""
    card: AnyCard


class Row(NamedTuple):
    id: int
    pack: int
    card: AnyCard


def from_columns(
    database: DatabaseFile, text: str, blanks: Literal[0, 1, 2], sound: bool
) -> AnyCard:
    """The card in the columns `text, blanks, SOUND`. One that has changed is damage."""
    if not sound:
        raise database.handle_damage()
    return AnyCard(text, blanks)


def add(
    database: DatabaseFile,
    pack: int,
    cards: Sequence[AnyCard],
    author: str = "",
    row: int | None = None,
) -> None:
    """At the end of the pack. One card can instead take the `row` that another has just left."""
    database.run_each(
        f"""
        INSERT INTO cards SELECT *, {_CHECKSUM} FROM (
            SELECT ? AS id, ? AS pack, ? AS brown, ? AS identity, ? AS text, ? AS blanks,
                ? AS author
        )
        """,
        ((row, pack, c.blanks > 0, identity(c.text), c.text, c.blanks, author) for c in cards),
    )
    _count(database, pack, cards, 1)


def remove(database: DatabaseFile, row: Row) -> None:
    database.run("DELETE FROM cards WHERE id = ?", row.id)
    _count(database, row.pack, [row.card], -1)


def remove_all(database: DatabaseFile, pack: int) -> None:
    database.run("DELETE FROM cards WHERE pack = ?", pack)
    recount(database, pack)


def _count(database: DatabaseFile, pack: int, cards: Sequence[AnyCard], sign: int) -> None:
    prompts = sum(card.blanks > 0 for card in cards)
    database.run(
        "UPDATE packs SET prompts = prompts + ?, answers = answers + ?, bytes = bytes + ?,"
        " english = ? WHERE id = ?",
        sign * prompts,
        sign * (len(cards) - prompts),
        sign * sum(len(card.text.encode()) for card in cards),
        _is_english(database, pack),
        pack,
    )


def recount(database: DatabaseFile, pack: int) -> None:
    """Make a pack's row agree with its cards."""
    database.run(
        "UPDATE packs SET english = ?2, (prompts, answers, bytes) = (SELECT total(brown),"
        f" total(NOT brown), total({_SIZE}) FROM cards WHERE pack = ?1) WHERE id = ?1",
        pack,
        _is_english(database, pack),
    )


def _is_english(database: DatabaseFile, pack: int) -> bool:
    return is_english(card.text for card in in_pack(database, pack))


def in_pack(database: DatabaseFile, pack: int) -> Iterator[AnyCard]:
    """Its Brown Cards and then its Green Apples, each in the order that they came."""
    sql = f"SELECT text, blanks, {SOUND} FROM cards WHERE pack = ? AND brown = ? ORDER BY id"
    for brown in (True, False):
        for columns in database.rows(sql, pack, brown):
            yield from_columns(database, *columns)


def look_up(database: DatabaseFile, pack: int, card: AnyCard, author: str = "") -> Row | None:
    """The pack's card of this kind that has these words, however it spells them."""
    rows = database.run(
        "SELECT id, text, blanks FROM cards INDEXED BY cards_by_pack"
        " WHERE pack = ? AND brown = ? AND identity = ? AND author = ? ORDER BY text != ?",
        *(pack, card.blanks > 0, identity(card.text), author, card.text),
    )
    if not rows:
        return None
    id, text, blanks = rows[0]
    return Row(id, pack, AnyCard(text, blanks))


def ban_on(database: DatabaseFile, text: str) -> Row | None:
    """A ban goes by the words alone, so it holds for both kinds of card."""
    as_answer = look_up(database, BANNED, AnyCard(text))
    return as_answer or look_up(database, BANNED, AnyCard(text, 1))


def waiting(database: DatabaseFile) -> list[GuestCard]:
    sql = "SELECT author, text, blanks FROM cards WHERE pack = ? ORDER BY id"
    rows = database.run(sql, WAITING)
    return [GuestCard(author, AnyCard(text, blanks)) for author, text, blanks in rows]


def search(
    database: DatabaseFile, pack: int | None, words: Sequence[str], start: int, limit: int
) -> tuple[list[Row], int]:
    """One page of the cards that have all these words, newest first, and how many there are.

    With no `pack`, it looks in every pack that the shelf lists.
    """
    where = "pack >= ?" if pack is None else "pack = ?"
    where += f" AND instr({_FOLDED}, ?)" * len(words)
    values = (pack or 0, *(word.casefold() for word in words))
    found = f"FROM cards INDEXED BY cards_in_order WHERE {where}"
    total = database.value(f"SELECT count(*) {found}", *values)
    rows = database.run(
        f"SELECT id, pack, text, blanks {found} ORDER BY pack DESC, brown DESC, id DESC"
        " LIMIT ? OFFSET ?",
        *(*values, min(limit, total), start),
    )
    return [Row(id, home, AnyCard(text, blanks)) for id, home, text, blanks in rows], total
