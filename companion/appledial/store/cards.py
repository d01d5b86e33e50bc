"""Cards as rows of the database. The caller opens the transaction for a change.

A card belongs to one pack. Bans and guests' waiting cards are cards too, each in a pack that the
shelf does not list. A pack's row keeps count of its cards, so that nothing has to count them.

In the `cards` table, `brown` is 1 for a Brown Card (a prompt) and 0 for a Green Apple (an answer).
`identity` is a hash of the card's words, which is the same for any spelling of the same card.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from appledial.decks.cards import identity
from appledial.decks.typed import AnyCard
from appledial.decks.vocabulary import is_english
from appledial.store.database_file import DatabaseFile

WAITING = -1
"""The id of the pack that holds guests' cards until they have been read out in a game."""
BANNED = -2
"""The id of the pack that holds the banned cards."""

_CHECKSUM_SQL = """crc32(CAST(
    quote(pack) || quote(identity) || quote(brown) || quote(text) || quote(blanks) || quote(author)
AS BLOB), 0)"""
IS_INTACT = f"checksum IS {_CHECKSUM_SQL}"
"""SQL for whether a card's row is still as it was written."""
_TEXT_BYTES_SQL = "length(CAST(text AS BLOB))"
_CASEFOLDED_TEXT_SQL = f"iif(length(text) = {_TEXT_BYTES_SQL}, lower(text), casefold(text))"
"""SQLite's own `lower` is much quicker than Python's `casefold`, but is right only for ASCII."""


class GuestCard(Struct, frozen=True):
    """A guest's waiting card. Nobody but that guest is shown it before it is dealt."""

    author: str
    """A token that stands for the guest. `Roster.authors` says whose it is."""
    card: AnyCard


class Row(NamedTuple):
    """A card, and where it is stored."""

    id: int
    pack: int
    card: AnyCard


def checked_card(
    database: DatabaseFile, text: str, blanks: Literal[0, 1, 2], is_intact: bool
) -> AnyCard:
    """Make a card from its columns and the value of `IS_INTACT`. A changed row is damage."""
    if not is_intact:
        raise database.handle_damage()
    return AnyCard(text, blanks)


def add(
    database: DatabaseFile,
    pack: int,
    cards: Sequence[AnyCard],
    author: str = "",
    row: int | None = None,
) -> None:
    """Add cards at the end of a pack.

    To keep an edited card in its place, add only that card, with the id of its old row as `row`.
    """
    sql = f"""
        INSERT INTO cards SELECT *, {_CHECKSUM_SQL} FROM (
            SELECT ? AS id, ? AS pack, ? AS brown, ? AS identity, ? AS text, ? AS blanks,
                ? AS author
        )
    """
    new_rows = (
        (row, pack, card.blanks > 0, identity(card.text), card.text, card.blanks, author)
        for card in cards
    )
    database.run_each(sql, new_rows)
    _adjust_pack_counts(database, pack, cards, sign=1)


def remove(database: DatabaseFile, row: Row) -> None:
    database.run("DELETE FROM cards WHERE id = ?", row.id)
    _adjust_pack_counts(database, row.pack, [row.card], sign=-1)


def remove_all(database: DatabaseFile, pack: int) -> None:
    database.run("DELETE FROM cards WHERE pack = ?", pack)
    recount(database, pack)


def _adjust_pack_counts(
    database: DatabaseFile, pack: int, cards: Sequence[AnyCard], sign: Literal[1, -1]
) -> None:
    """Update a pack's row after these cards were added (`sign` is 1) or removed (-1)."""
    prompts = len([card for card in cards if card.blanks > 0])
    answers = len(cards) - prompts
    size = sum(len(card.text.encode()) for card in cards)
    database.run(
        "UPDATE packs SET prompts = prompts + ?, answers = answers + ?, bytes = bytes + ?,"
        " english = ? WHERE id = ?",
        sign * prompts,
        sign * answers,
        sign * size,
        _is_pack_english(database, pack),
        pack,
    )


def recount(database: DatabaseFile, pack: int) -> None:
    """Make a pack's row agree with its cards."""
    database.run(
        "UPDATE packs SET english = ?2, (prompts, answers, bytes) = (SELECT total(brown),"
        f" total(NOT brown), total({_TEXT_BYTES_SQL}) FROM cards WHERE pack = ?1) WHERE id = ?1",
        pack,
        _is_pack_english(database, pack),
    )


def _is_pack_english(database: DatabaseFile, pack: int) -> bool:
    return is_english(card.text for card in read_pack(database, pack))


def read_pack(database: DatabaseFile, pack: int) -> Iterator[AnyCard]:
    """Yield a pack's Brown Cards and then its Green Apples, each in the order they were added."""
    sql = f"SELECT text, blanks, {IS_INTACT} FROM cards WHERE pack = ? AND brown = ? ORDER BY id"
    for brown in (True, False):
        for text, blanks, is_intact in database.rows(sql, pack, brown):
            yield checked_card(database, text, blanks, is_intact)


def look_up(database: DatabaseFile, pack: int, card: AnyCard, author: str = "") -> Row | None:
    """Find the pack's card of the same colour and identity. The exact spelling is preferred."""
    is_brown = card.blanks > 0
    rows = database.run(
        f"SELECT id, text, blanks, {IS_INTACT} FROM cards INDEXED BY cards_by_pack"
        " WHERE pack = ? AND brown = ? AND identity = ? AND author = ? ORDER BY text != ?",
        pack,
        is_brown,
        identity(card.text),
        author,
        card.text,
    )
    if not rows:
        return None
    row_id, text, blanks, is_intact = rows[0]
    return Row(row_id, pack, checked_card(database, text, blanks, is_intact))


def ban_on(database: DatabaseFile, text: str) -> Row | None:
    """Find the ban on these words, if any. It holds for Brown Cards and Green Apples alike."""
    banned_answer = look_up(database, BANNED, AnyCard(text))
    if banned_answer:
        return banned_answer
    return look_up(database, BANNED, AnyCard(text, blanks=1))


def read_waiting(database: DatabaseFile) -> list[GuestCard]:
    """Return all the guests' waiting cards, oldest first."""
    sql = f"SELECT author, text, blanks, {IS_INTACT} FROM cards WHERE pack = ? ORDER BY id"
    return [
        GuestCard(author, checked_card(database, text, blanks, is_intact))
        for author, text, blanks, is_intact in database.run(sql, WAITING)
    ]


def search(
    database: DatabaseFile,
    pack: int | None,
    words: Sequence[str],
    translations: Mapping[str, str],
    start: int,
    limit: int,
) -> tuple[list[Row], int]:
    """Find the cards that contain all these words. Return one page of them, and the total.

    The newest pack comes first. Each pack's Brown Cards come before its Green Apples, and each
    colour is newest first. If `pack` is None, every pack that the shelf lists is searched. A card
    whose text is a key of `translations` is found by its translation instead.
    """
    values: list[object] = []
    if pack is None:
        condition = "pack >= ?"  # Waiting and banned cards are in packs below 0.
        values.append(0)
    else:
        condition = "pack = ?"
        values.append(pack)
    if words:
        has_words, word_values = _has_words([word.casefold() for word in words], translations)
        condition += f" AND {has_words}"
        values += word_values
    matches = f"FROM cards INDEXED BY cards_in_order WHERE {condition}"

    total = database.value(f"SELECT count(*) {matches}", *values)
    rows = database.run(
        f"SELECT id, pack, text, blanks, {IS_INTACT} {matches}"
        " ORDER BY pack DESC, brown DESC, id DESC LIMIT ? OFFSET ?",
        *values,
        min(limit, total),
        start,
    )
    page = [
        Row(row_id, pack_id, checked_card(database, text, blanks, is_intact))
        for row_id, pack_id, text, blanks, is_intact in rows
    ]
    return page, total


def _has_words(words: list[str], translations: Mapping[str, str]) -> tuple[str, list[str]]:
    """Return SQL for whether a card has all these case-folded words, and that SQL's values."""
    in_text = " AND ".join([f"instr({_CASEFOLDED_TEXT_SQL}, ?)"] * len(words))
    if not translations:
        return in_text, words
    found = [
        text
        for text, translation in translations.items()
        if all(word in translation.casefold() for word in words)
    ]
    is_listed = "text IN (SELECT value FROM json_each(?))"
    lists = [msgspec.json.encode(texts).decode() for texts in (list(translations), found)]
    return f"iif({is_listed}, {is_listed}, {in_text})", lists + words
