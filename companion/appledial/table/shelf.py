"""What the host does to single cards: typing, mending, finding, banning and keeping them."""

from collections.abc import Iterator
from functools import reduce
from typing import Literal

from msgspec import Struct

from appledial.decks.cards import BLANK, BrownCard, Deck, identity
from appledial.decks.draft import MAX_CARD_LENGTH, MAX_CARDS, MAX_PACK_NAME
from appledial.decks.markup import tidy
from appledial.decks.sentence import Part, fill
from appledial.decks.typed import AnyCard, checked, place_of, put_in, take_out
from appledial.decks.vocabulary import is_english
from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.rotten import dealt_state
from appledial.store.packs import PackListing, PackStore
from appledial.table.dealing import KEPT_PACK, shelve
from appledial.table.table import Table

MAX_BANS = 5_000
PAGE = 50
_ANY_PROMPT = BrownCard(f"The picnic was ruined by {BLANK}.", 1)
_ANY_ANSWERS = "a very small goose", "the vicar"


class ShelfCard(Struct, frozen=True):
    card: AnyCard
    banned: bool
    pack: int | None = None
    editable: bool = False
    written: bool = False
    """On a blank."""
    kept: bool = False


class Found(Struct, frozen=True):
    cards: list[ShelfCard]
    total: int
    more: int | None
    """Where the next page starts."""


def tried(typed: AnyCard) -> tuple[Part, ...]:
    """A sentence with this card in it. The rest is from no deck, so it spoils nothing."""
    card = checked(typed)
    if card.blanks:
        return fill(BrownCard(card.text, card.blanks), _ANY_ANSWERS[: card.blanks])
    return fill(_ANY_PROMPT, [card.text], is_english([card.text]))


def name_pack(table: Table, typed: str, pack: int | None) -> int:
    name = tidy(typed).replace("\n", " ")
    if not 0 < len(name) <= MAX_PACK_NAME:
        raise Refused(f"A pack's name has 1 to {MAX_PACK_NAME} characters.")
    for other in table.packs.from_source(""):
        if other.name.casefold() == name.casefold() and other.id != pack:
            raise Refused(f"There is already a pack called {other.name}.")
    with table.shelving() as shelf:
        if pack is None:
            pack = shelf.make(name, "", Deck((), ()))
            shelf.check_size()
        else:
            shelf.rename(pack, name)
    return pack


def save(table: Table, pack: int, typed: AnyCard, was: AnyCard | None) -> None:
    card = checked(typed)
    with table.shelving() as shelf:
        cards = shelf.cards(pack)
        at = take_out(was, cards) if was else None
        if not put_in(card, cards, at if was and bool(was.blanks) == bool(card.blanks) else None):
            raise Refused("This pack has that card already.")
        if len(cards.prompts) + len(cards.answers) > MAX_CARDS:
            raise Refused(f"A pack holds at most {MAX_CARDS:,} cards. Start another.")
        shelf.rewrite(pack, cards)
        shelf.check_size()
        del cards  # Or the survey would hold a large pack a second time.


def delete(table: Table, pack: int, card: AnyCard) -> None:
    with table.shelving() as shelf:
        take_out(card, cards := shelf.cards(pack))
        shelf.rewrite(pack, cards)
        del cards


def ban(table: Table, card: AnyCard, on: bool) -> None:
    """By its words, so in every pack, and in any that comes later."""
    banned = table.packs.bans.get(identity(card.text))
    if on and not banned:
        if not 0 < len(card.text) <= 2 * MAX_CARD_LENGTH:
            raise Refused("That is no card.")
        if len(table.packs.bans) >= MAX_BANS:
            raise Refused(f"At most {MAX_BANS:,} cards can be banned. Untick a pack instead.")
        with table.shelving() as shelf:
            shelf.notes.ban(card)
    elif banned and not on:
        with table.shelving() as shelf:
            shelf.notes.unban(banned)


def keep(table: Table, typed: AnyCard) -> None:
    with table.shelving() as shelf:
        shelve(shelf, KEPT_PACK, [checked(typed)])
        shelf.check_size()


def is_kept(packs: PackStore, card: AnyCard) -> bool:
    kept = (packs.cards(pack.id) for pack in packs.from_source(KEPT_PACK.source))
    return any(place_of(card, cards) is not None for cards in kept)


def find(packs: PackStore, among: int | Literal["banned", "all"], words: str, start: int) -> Found:
    wanted = tidy(words).casefold().split()
    page, total = [], 0
    for card, pack in _newest_first(packs, among):
        text = card.text.casefold()
        if all(word in text for word in wanted):
            if start <= total < start + PAGE:
                banned, editable = (
                    identity(card.text) in packs.bans,
                    bool(pack and not pack.builtin),
                )
                page.append(ShelfCard(card, banned, pack.id if pack else None, editable))
            total += 1
    return Found(page, total, start + PAGE if start + PAGE < total else None)


def _newest_first(
    packs: PackStore, among: int | str
) -> Iterator[tuple[AnyCard, PackListing | None]]:
    if among == "banned":
        yield from ((card, None) for card in reversed(packs.bans.values()))
        return
    for pack in [packs.find(among)] if isinstance(among, int) else reversed(packs.listings):
        deck = packs.cards(pack.id).deck()
        yield from ((AnyCard.of(card), pack) for card in reversed(deck.prompts))
        yield from ((AnyCard(text), pack) for text in reversed(deck.answers))


def played(table: Table, game: int) -> list[ShelfCard]:
    """Only what the whole table heard, since the game may yet be reopened."""
    header, moves = table.history.load_for_account(game)
    state = reduce(rulebook.apply, moves, rulebook.start(header))
    if not isinstance(state, dealt_state.State):
        return []
    cards: dict[AnyCard, bool] = {}
    for round in state.heard:
        cards[AnyCard.of(state.brown_card(round))] = False
        for answer in round.answers:
            cards |= {AnyCard(text): text in answer.written for text in state.words(answer)}
    return [
        ShelfCard(
            card,
            identity(card.text) in table.packs.bans,
            written=written,
            kept=written and is_kept(table.packs, card),
        )
        for card, written in cards.items()
    ]
