"""Looking at cards, with no change: searches, a finished game's cards, and sample sentences."""

from functools import reduce
from math import ceil
from typing import Literal

from msgspec import Struct

from appledial.decks.cards import BLANK, BrownCard
from appledial.decks.markup import tidy
from appledial.decks.sentence import Part, fill
from appledial.decks.typed import AnyCard, check_typed_card
from appledial.decks.vocabulary import is_english
from appledial.games import rulebook
from appledial.games.rotten import dealt_state
from appledial.store import cards
from appledial.store.cards import BANNED, Row
from appledial.store.packs import PackStore
from appledial.table.table import Table
from appledial.table.used_cards import KEPT_PACK

CARDS_PER_PAGE = 50
_SAMPLE_PROMPT = BrownCard(f"The picnic was ruined by {BLANK}.", 1)
_SAMPLE_ANSWERS = ("a very small goose", "the vicar")


class ShelfCard(Struct, frozen=True):
    card: AnyCard
    banned: bool
    pack: int | None = None
    editable: bool = False
    written: bool = False
    """A player wrote this answer on a blank Green Apple."""
    kept: bool = False
    """The host has put this written answer in the pack of kept answers."""


class Found(Struct, frozen=True):
    """One page of the cards that a search found."""

    cards: list[ShelfCard]
    skipped: int
    """How many cards are on earlier pages."""
    total: int
    page_count: int


def sample_sentence(typed: AnyCard) -> tuple[Part, ...]:
    """A sentence with this card in it. The other cards are from no deck, so it spoils nothing."""
    card = check_typed_card(typed)
    if card.blanks:
        return fill(BrownCard(card.text, card.blanks), _SAMPLE_ANSWERS[: card.blanks])
    return fill(_SAMPLE_PROMPT, [card.text], is_english([card.text]))


def find(packs: PackStore, among: int | Literal["banned", "all"], words: str, page: int) -> Found:
    """One page of the cards that hold all these words. The first page is 0."""
    if among == "banned":
        pack = BANNED
    elif among == "all":
        pack = None
    else:
        pack = packs.find(among).id
    skipped = page * CARDS_PER_PAGE
    rows, total = cards.search(packs.database, pack, tidy(words).split(), skipped, CARDS_PER_PAGE)
    found = [_shelf_card(packs, row) for row in rows]
    return Found(found, skipped, total, page_count=ceil(total / CARDS_PER_PAGE))


def _shelf_card(packs: PackStore, row: Row) -> ShelfCard:
    if row.pack == BANNED:
        return ShelfCard(row.card, banned=True)
    banned = bool(packs.ban_on(row.card.text))
    return ShelfCard(row.card, banned, row.pack, editable=not packs.find(row.pack).builtin)


def played_cards(table: Table, game_id: int) -> list[ShelfCard]:
    """The cards read out in a finished game. The rest stay secret, as the game may be reopened."""
    header, moves = table.history.load(game_id)
    state = reduce(rulebook.apply, moves, rulebook.start(header))
    if not isinstance(state, dealt_state.State):
        return []
    read_out = {AnyCard.of(card): written for card, written in state.cards_read_out.items()}
    played = []
    for card, written in read_out.items():
        banned = bool(table.packs.ban_on(card.text))
        kept = written and is_kept(table.packs, card)
        played.append(ShelfCard(card, banned, written=written, kept=kept))
    return played


def is_kept(packs: PackStore, card: AnyCard) -> bool:
    return any(packs.look_up(pack.id, card) for pack in packs.from_source(KEPT_PACK.source))
