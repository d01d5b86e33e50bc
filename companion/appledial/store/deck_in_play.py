"""Counting and sampling the cards that the next game can deal.

A card is *in play* if its pack is chosen and the card is not banned. The cards that guests have
added, which wait until a game reads them out, count as a pack. Cards with the same words have the
same identity, and count as one card.

A card is *unseen* until it has been dealt. For each identity, the `dealt` table has the last game
in which it was dealt.

The counts are kept in the `deck_counts` setting and adjusted with each change, so that nothing has
to read every stored card. The caller opens the transaction for a change.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice
from operator import itemgetter
from random import Random

from appledial.decks.cards import IDENTITY_BYTES
from appledial.decks.typed import AnyCard
from appledial.store.cards import BANNED, IS_INTACT, WAITING, checked_card
from appledial.store.database_file import DatabaseFile, placeholders
from appledial.store.settings import DeckCounts

# SQL conditions on a row of `cards`, whose `brown` is 1 for a prompt and 0 for an answer.
_CHOSEN = "EXISTS (SELECT 1 FROM packs WHERE packs.id = cards.pack AND chosen)"
# `brown IN (0, 1)` is always true. It lets SQLite use an index whose first columns include `brown`.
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

_BELOW_EVERY_IDENTITY = b""
_HIGHEST_IDENTITY = b"\xff" * IDENTITY_BYTES

Candidates = Iterator[tuple[bytes, int]]
"""Cards that could go on a pile, each as its identity and the id of its row.

The words are read later, by `read_for_pile`, and only for the cards that do go on the pile.
"""


# Counting.


def count_all(database: DatabaseFile) -> DeckCounts:
    """Count the cards in play by reading every stored card. Everyday changes do not need this."""
    return _count_where(database, _IN_PLAY)


def _count_where(database: DatabaseFile, condition: str, *values: object) -> DeckCounts:
    rows = database.run(
        f"""
        SELECT brown, count(*), sum(unseen) FROM (
            SELECT brown, {_UNSEEN} AS unseen FROM cards
            WHERE brown IN (0, 1) AND {condition} GROUP BY brown, identity
        ) GROUP BY brown
        """,
        *values,
    )
    counts = DeckCounts()
    for brown, total, unseen in rows:
        if brown:
            counts += DeckCounts(prompts=total, unseen_prompts=unseen)
        else:
            counts += DeckCounts(answers=total, unseen_answers=unseen)
    return counts


def _adjust_counts(database: DatabaseFile, removed: DeckCounts, added: DeckCounts) -> None:
    counts = database.setting("deck_counts", DeckCounts())
    database.save_setting("deck_counts", counts - removed + added)


@contextmanager
def keep_counts(database: DatabaseFile, identities: Collection[bytes]) -> Iterator[None]:
    """Keep the stored counts right while the block changes the cards with these identities.

    Only those cards are counted, before the change and after it.
    """
    condition = f"identity IN ({placeholders(len(identities))}) AND {_IN_PLAY}"
    before = _count_where(database, condition, *identities)
    yield
    after = _count_where(database, condition, *identities)
    _adjust_counts(database, removed=before, added=after)


def choose_pack(database: DatabaseFile, pack: int, chosen: bool) -> None:
    """Put a pack in play, or take it out, as `choosing.py` has decided."""
    sql = "UPDATE packs SET chosen = ?1 WHERE id = ?2 AND chosen != ?1 RETURNING id"
    changed = database.run(sql, chosen, pack)
    if not changed:
        return
    condition = f"pack = ? AND {_NOT_BANNED} AND {_IN_NO_OTHER_CHOSEN_PACK}"
    only_in_this_pack = _count_where(database, condition, pack)
    if chosen:
        _adjust_counts(database, removed=DeckCounts(), added=only_in_this_pack)
    else:
        _adjust_counts(database, removed=only_in_this_pack, added=DeckCounts())


def note_dealt(database: DatabaseFile, game: int, identities: Collection[bytes]) -> None:
    """Remember that these cards were dealt in this game."""
    with keep_counts(database, identities):
        rows = ((identity, game) for identity in identities)
        database.run_each("REPLACE INTO dealt VALUES (?, ?)", rows)


# Choosing cards for a pile. `brown` is True for Brown Cards, and False for Green Apples.


def unseen_cards(
    database: DatabaseFile, brown: bool, rng: Random, batch_size: int, pack: int | None = None
) -> Candidates:
    """Yield the cards that have never been dealt, in a random order, from one pack or from all.

    An identity is a hash, so the cards that follow a random identity in the index are a random
    sample. They are read and shuffled a batch at a time, only as far as the caller goes.
    """
    start = rng.randbytes(IDENTITY_BYTES)
    in_index_order = _unseen_by_identity(database, brown, start, batch_size, pack)
    while batch := list(islice(in_index_order, batch_size)):
        rng.shuffle(batch)
        yield from batch


def _unseen_by_identity(
    database: DatabaseFile, brown: bool, start: bytes, batch_size: int, pack: int | None
) -> Candidates:
    """Yield the unseen cards by identity: from `start` to the end, and then from the beginning."""
    # One condition could cover one pack and all packs, but SQLite needs a different index for each.
    in_pack = "pack = ?5"
    if pack is None:
        in_pack = "?5 IS NULL"  # Always true. It only keeps the number of parameters the same.
    sql = f"""
        SELECT identity, id FROM cards WHERE brown = ?1 AND identity > ?2 AND identity <= ?3
        AND {in_pack} AND {_IN_PLAY} AND {_UNSEEN} ORDER BY identity LIMIT ?4
    """

    def read_range(after: bytes, up_to: bytes) -> Candidates:
        while rows := database.run(sql, brown, after, up_to, batch_size, pack):
            yield from rows
            after, _ = rows[-1]

    yield from read_range(after=start, up_to=_HIGHEST_IDENTITY)
    yield from read_range(after=_BELOW_EVERY_IDENTITY, up_to=start)


def waiting_cards(database: DatabaseFile, brown: bool, rng: Random) -> Candidates:
    """Return the guests' waiting cards, shuffled.

    Cards that have been dealt are included: a guest's card waits until it has been read out.
    """
    sql = f"SELECT identity, id FROM cards WHERE pack = {WAITING} AND brown = ? AND {_IN_PLAY}"
    cards = list(database.run(f"{sql} ORDER BY identity, id", brown))
    rng.shuffle(cards)
    return iter(cards)


def seen_cards(database: DatabaseFile, brown: bool, rng: Random) -> Candidates:
    """Yield the cards that have been dealt, oldest game first, with each game's cards shuffled."""
    rows = database.run(
        "SELECT game, identity, id FROM dealt CROSS JOIN cards ON brown = ? AND identity = card"
        f" WHERE {_IN_PLAY} ORDER BY game, identity, id",
        brown,
    )
    game_of_row = itemgetter(0)
    for _, rows_of_one_game in groupby(rows, key=game_of_row):
        cards = [(identity, row_id) for _, identity, row_id in rows_of_one_game]
        rng.shuffle(cards)
        yield from cards


# Reading the cards' words.


def read_for_pile(
    database: DatabaseFile, row_ids: Sequence[int]
) -> list[tuple[int, AnyCard, bool]]:
    """Read these cards. Return each as its row's id, the card, and whether its pack is in English.

    The English cards come first, so the result is not in the order of `row_ids`.
    """
    rows = database.run(
        f"SELECT cards.id, english, text, blanks, {IS_INTACT}"
        " FROM cards CROSS JOIN packs ON packs.id = pack"
        f" WHERE cards.id IN ({placeholders(len(row_ids))}) ORDER BY english DESC, identity",
        *row_ids,
    )
    if len(rows) != len(row_ids):
        raise database.handle_damage()
    cards = []
    for row_id, english, text, blanks, is_intact in rows:
        card = checked_card(database, text, blanks, is_intact)
        cards.append((row_id, card, bool(english)))
    return cards


def read_all(database: DatabaseFile) -> list[AnyCard]:
    """Read the cards in play, pack by pack, with any repeats, but not the guests' waiting cards."""
    rows = database.run(
        f"SELECT text, blanks, {IS_INTACT} FROM cards"
        f" WHERE pack != {WAITING} AND {_IN_PLAY} ORDER BY pack, brown, id"
    )
    return [checked_card(database, text, blanks, is_intact) for text, blanks, is_intact in rows]
