"""The cards that the next game can deal: those of the chosen packs and the guests, less the banned.

Cards with the same words count as one, by their identity. The `dealt` table has the game in which
each identity was last dealt. The caller holds the transaction for a change.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice
from operator import itemgetter
from random import Random

from msgspec.structs import astuple

from appledial.decks.cards import IDENTITY_BYTES
from appledial.decks.typed import AnyCard
from appledial.store.cards import BANNED, SOUND, WAITING, from_columns
from appledial.store.database_file import DatabaseFile
from appledial.store.settings import DeckCounts

# `brown IN (0, 1)` is always true. It lets SQLite use an index whose first columns include `brown`.
_CHOSEN = "EXISTS (SELECT 1 FROM packs WHERE packs.id = cards.pack AND chosen)"
_NOT_BANNED = f"""NOT EXISTS (
    SELECT 1 FROM cards AS ban
    WHERE ban.pack = {BANNED} AND ban.brown IN (0, 1) AND ban.identity = cards.identity
)"""
_IN_PLAY = f"{_CHOSEN} AND {_NOT_BANNED}"
_UNSEEN = "NOT EXISTS (SELECT 1 FROM dealt WHERE dealt.card = cards.identity)"
_IN_NO_OTHER_CHOSEN_PACK = """NOT EXISTS (
    SELECT 1 FROM cards AS twin CROSS JOIN packs ON packs.id = twin.pack
    WHERE twin.brown = cards.brown AND twin.identity = cards.identity AND twin.pack != cards.pack
    AND chosen
)"""
_HIGHEST_IDENTITY = b"\xff" * IDENTITY_BYTES

Cards = Iterator[tuple[bytes, int]]
"""Each card's identity and row. Its words are read only if it goes on a pile."""


def _count(database: DatabaseFile, where: str, *values: object) -> DeckCounts:
    rows = database.run(
        f"""
        SELECT brown, count(*), sum(unseen) FROM (
            SELECT brown, {_UNSEEN} AS unseen FROM cards
            WHERE brown IN (0, 1) AND {where} GROUP BY brown, identity
        ) GROUP BY brown
        """,
        *values,
    )
    cards = Counter({brown: number for brown, number, _ in rows})
    unseen = Counter({brown: number for brown, _, number in rows})
    return DeckCounts(cards[True], cards[False], unseen[True], unseen[False])


def count_all(database: DatabaseFile) -> DeckCounts:
    """It reads the whole shelf. Everyday changes adjust the stored counts instead."""
    return _count(database, _IN_PLAY)


def _adjust_counts(database: DatabaseFile, gone: DeckCounts, come: DeckCounts) -> None:
    stored = database.setting("deck_counts", DeckCounts())
    each = zip(astuple(stored), astuple(gone), astuple(come), strict=True)
    database.save_setting("deck_counts", DeckCounts(*(n - less + more for n, less, more in each)))


@contextmanager
def recounting(database: DatabaseFile, identities: Collection[bytes]) -> Iterator[None]:
    """Round a change to the cards with these identities. Only they are counted."""
    where = f"identity IN ({', '.join('?' * len(identities))}) AND {_IN_PLAY}"
    before = _count(database, where, *identities)
    yield
    _adjust_counts(database, gone=before, come=_count(database, where, *identities))


def choose(database: DatabaseFile, pack: int, chosen: bool) -> None:
    """Put a pack in play, or take it out."""
    sql = "UPDATE packs SET chosen = ?1 WHERE id = ?2 AND chosen != ?1 RETURNING id"
    if not database.run(sql, chosen, pack):
        return
    its_own = _count(database, f"pack = ? AND {_NOT_BANNED} AND {_IN_NO_OTHER_CHOSEN_PACK}", pack)
    if chosen:
        _adjust_counts(database, gone=DeckCounts(), come=its_own)
    else:
        _adjust_counts(database, gone=its_own, come=DeckCounts())


def note_dealt(database: DatabaseFile, game: int, identities: Collection[bytes]) -> None:
    with recounting(database, identities):
        database.run_each("REPLACE INTO dealt VALUES (?, ?)", ((key, game) for key in identities))


def unseen(
    database: DatabaseFile, brown: bool, rng: Random, batch: int, pack: int | None = None
) -> Cards:
    """The cards that have never been dealt, in a random order, read `batch` at a time.

    An identity is a hash, so the cards that follow a random one in its index are a random sample.
    """
    rows = _round_the_index(database, brown, rng.randbytes(IDENTITY_BYTES), batch, pack)
    while sample := list(islice(rows, batch)):
        rng.shuffle(sample)
        yield from sample


def _round_the_index(
    database: DatabaseFile, brown: bool, start: bytes, batch: int, pack: int | None
) -> Cards:
    """The unseen cards by identity, from `start` to the end and then from the beginning."""
    # Not one condition for both, since each must be read by a different index.
    in_pack = "?5 IS NULL" if pack is None else "pack = ?5"
    sql = f"""
        SELECT identity, id FROM cards WHERE brown = ?1 AND identity > ?2 AND identity <= ?3
        AND {in_pack} AND {_IN_PLAY} AND {_UNSEEN} ORDER BY identity LIMIT ?4
    """
    for after, last in ((start, _HIGHEST_IDENTITY), (b"", start)):
        while rows := database.run(sql, brown, after, last, batch, pack):
            yield from rows
            after = rows[-1][0]


def waiting(database: DatabaseFile, brown: bool, rng: Random) -> Cards:
    """The guests' cards, shuffled. Having lain in a hand does not end a card's wait."""
    sql = f"SELECT identity, id FROM cards WHERE pack = {WAITING} AND brown = ? AND {_IN_PLAY}"
    cards = list(database.run(f"{sql} ORDER BY identity, id", brown))
    rng.shuffle(cards)
    return iter(cards)


def seen(database: DatabaseFile, brown: bool, rng: Random) -> Cards:
    """The cards that have been dealt: the longest gone first, and those of one game shuffled."""
    rows = database.run(
        "SELECT game, identity, id FROM dealt CROSS JOIN cards ON brown = ? AND identity = card"
        f" WHERE {_IN_PLAY} ORDER BY game, identity, id",
        brown,
    )
    for _, of_one_game in groupby(rows, itemgetter(0)):
        cards = [(identity, row) for _, identity, row in of_one_game]
        rng.shuffle(cards)
        yield from cards


def read(database: DatabaseFile, rows: Sequence[int]) -> list[tuple[int, AnyCard, bool]]:
    """Each card's row, its words and whether its pack is in English. The English ones are first."""
    found = database.run(
        f"SELECT cards.id, english, text, blanks, {SOUND}"
        " FROM cards CROSS JOIN packs ON packs.id = pack"
        f" WHERE cards.id IN ({', '.join('?' * len(rows))}) ORDER BY english DESC, identity",
        *rows,
    )
    if len(found) != len(rows):
        raise database.handle_damage()
    return [(row, from_columns(database, *card), bool(english)) for row, english, *card in found]


def listed(database: DatabaseFile) -> list[AnyCard]:
    """Pack by pack, repeats included. Guests' waiting cards are left out."""
    rows = database.run(
        f"SELECT text, blanks, {SOUND} FROM cards"
        f" WHERE pack != {WAITING} AND {_IN_PLAY} ORDER BY pack, brown, id"
    )
    return [from_columns(database, *columns) for columns in rows]
