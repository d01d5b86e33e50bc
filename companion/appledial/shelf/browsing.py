"""Looking at cards, with no change: searches, a finished game's cards, and sample sentences."""

from functools import cache, reduce
from math import ceil
from typing import Literal

from msgspec import Struct

from appledial.decks.cards import BLANK, BrownCard
from appledial.decks.markup import tidy
from appledial.decks.reading import builtin
from appledial.decks.sentence import Part, fill
from appledial.decks.translated import CardText, card_in
from appledial.decks.typed import AnyCard, as_cards, check_typed_card
from appledial.decks.vocabulary import is_english
from appledial.games import rulebook
from appledial.games.rotten import dealt_state
from appledial.store import cards
from appledial.store.cards import BANNED, Row
from appledial.store.packs import PackStore
from appledial.table.table import Table
from appledial.table.used_cards import KEPT_PACK
from appledial_languages import ENGLISH, Language, Message, Translatable, msg

CARDS_PER_PAGE = 50
# Translators: The blank takes any card's noun phrase, in the form that a dictionary gives.
_SAMPLE_PROMPT = msg("The picnic was ruined by {blank}.", blank=BLANK)
# Translators: Sample answers for a blank, each a noun phrase in the form that a dictionary gives.
_SAMPLE_ANSWERS = (msg("a very small goose"), msg("the vicar"))


class ShownCard(AnyCard, frozen=True, kw_only=True):
    """A card in a list. A page sends it back as it is, and `text` then says which card is meant."""

    shown: Message
    """The card's words in the reader's language."""


class ShelfCard(Struct, frozen=True):
    card: ShownCard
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


class SampleSentence(Translatable[tuple[Part, ...]]):
    """A sentence with this card in it. The other cards are from no deck, so it spoils nothing."""

    def __init__(self, card: AnyCard) -> None:
        self.card = card

    def in_language(self, language: Language) -> tuple[Part, ...]:
        text = self.card.text
        blanks = self.card.blanks
        if blanks:
            answers = [answer.in_language(language) for answer in _SAMPLE_ANSWERS[:blanks]]
            return fill(BrownCard(text, blanks), answers, english=language is ENGLISH)
        prompt = BrownCard(_SAMPLE_PROMPT.in_language(language), 1)
        return fill(prompt, [text], english=language is ENGLISH and is_english([text]))


def sample_sentence(typed: AnyCard) -> SampleSentence:
    return SampleSentence(check_typed_card(typed))


def find(
    packs: PackStore,
    among: int | Literal["banned", "all"],
    words: str,
    page: int,
    language: Language,
) -> Found:
    """One page of the cards that hold all these words, as this language shows them, from page 0."""
    if among == "banned":
        pack = BANNED
    elif among == "all":
        pack = None
    else:
        pack = packs.find(among).id
    skipped = page * CARDS_PER_PAGE
    rows, total = cards.search(
        packs.database, pack, tidy(words).split(), _translations(language), skipped, CARDS_PER_PAGE
    )
    found = [_shelf_card(packs, row) for row in rows]
    return Found(found, skipped, total, page_count=ceil(total / CARDS_PER_PAGE))


@cache
def _translations(language: Language) -> dict[str, str]:
    """The words of each card that this language shows differently, by the card's stored text."""
    texts = (card.text for pack in builtin() for card in as_cards(pack))
    return {text: shown for text in texts if (shown := card_in(language, text)) != text}


def _shown(card: AnyCard) -> ShownCard:
    return ShownCard(card.text, card.blanks, shown=CardText(card.text))


def _shelf_card(packs: PackStore, row: Row) -> ShelfCard:
    card = _shown(row.card)
    if row.pack == BANNED:
        return ShelfCard(card, banned=True)
    banned = bool(packs.ban_on(row.card.text))
    return ShelfCard(card, banned, row.pack, editable=not packs.find(row.pack).builtin)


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
        played.append(ShelfCard(_shown(card), banned, written=written, kept=kept))
    return played


def is_kept(packs: PackStore, card: AnyCard) -> bool:
    return any(packs.look_up(pack.id, card) for pack in packs.from_source(KEPT_PACK.source))
