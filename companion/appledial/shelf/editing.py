"""What the host does to single cards: typing, mending, finding, banning and keeping them."""

from functools import reduce
from typing import Literal

from msgspec import Struct

from appledial.decks.cards import BLANK, BrownCard
from appledial.decks.draft import MAX_CARD_LENGTH, MAX_CARDS, MAX_PACK_NAME
from appledial.decks.markup import tidy
from appledial.decks.sentence import Part, fill
from appledial.decks.typed import AnyCard, checked
from appledial.decks.vocabulary import is_english
from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.rotten import dealt_state
from appledial.store import cards
from appledial.store.cards import BANNED, Row
from appledial.store.packs import PackStore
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
            pack = shelf.make(name, "")
            shelf.check_size()
        else:
            shelf.rename(pack, name)
    return pack


def save(table: Table, pack: int, typed: AnyCard, was: AnyCard | None) -> str:
    """Add a card, or put it in the place of the one that it `was`. Returns any `_why_not_dealt`."""
    card = checked(typed)
    with table.shelving() as shelf:
        place = None
        if was:
            old = _take_out(shelf, pack, was)
            if bool(was.blanks) == bool(card.blanks):
                place = old.id
            if shelf.ban_on(was.text) and not shelf.ban_on(card.text):
                _add_ban(shelf, card)
        _put_in(shelf, pack, card, place)
    return _why_not_dealt(table.packs, pack, card)


def _why_not_dealt(packs: PackStore, pack: int, card: AnyCard) -> str:
    """What to tell the host of a saved card, if the next game will not have it."""
    if packs.ban_on(card.text):
        return "It is saved, but it is banned, so it will not be dealt."
    listing = packs.find(pack)
    if not listing.chosen:
        return f"It is saved, but the pack {listing.name} is not in play, so it will not be dealt."
    return ""


def delete(table: Table, pack: int, card: AnyCard) -> None:
    with table.shelving() as shelf:
        _take_out(shelf, pack, card)


def put_back(table: Table, pack: int, card: AnyCard) -> None:
    """Undo a deletion. The card is not judged again: a file can give cards that typing cannot."""
    _check_length(card)
    with table.shelving() as shelf:
        _put_in(shelf, pack, card)


def _take_out(shelf: PackStore, pack: int, card: AnyCard) -> Row:
    shelf.check_own(pack)
    if (row := shelf.look_up(pack, card)) is None:
        raise Refused("That card is no longer in this pack.")
    shelf.remove_card(row)
    return row


def _put_in(shelf: PackStore, pack: int, card: AnyCard, row: int | None = None) -> None:
    shelf.check_own(pack)
    if shelf.look_up(pack, card):
        raise Refused("This pack has that card already.")
    shelf.add_card(pack, card, row=row)
    if shelf.size_of(pack) > MAX_CARDS:
        raise Refused(f"A pack holds at most {MAX_CARDS:,} cards. Start another.")
    shelf.check_size()


def _check_length(card: AnyCard) -> None:
    """The limit on a card counts a blank as one character, so its text can be a little longer."""
    if not 0 < len(card.text) <= 2 * MAX_CARD_LENGTH:
        raise Refused("That is no card.")


def ban(table: Table, card: AnyCard, on: bool) -> str:
    """By its words, so in every pack, and in any that comes later. Returns a note for the host."""
    banned = table.packs.ban_on(card.text)
    if on and not banned:
        _check_length(card)
        with table.shelving() as shelf:
            _add_ban(shelf, card)
    elif banned and not on:
        with table.shelving() as shelf:
            shelf.remove_card(banned)
    if table.playing and table.current().rules.dealt:
        return "That starts with the next game. The game in progress keeps its cards."
    return ""


def _add_ban(shelf: PackStore, card: AnyCard) -> None:
    if shelf.bans >= MAX_BANS:
        raise Refused(f"At most {MAX_BANS:,} cards can be banned. Untick a pack instead.")
    shelf.add_card(BANNED, card)


def keep(table: Table, typed: AnyCard) -> str:
    """Returns any `_why_not_dealt`."""
    card = checked(typed)
    with table.shelving() as shelf:
        pack = shelve(shelf, KEPT_PACK, [card])
        shelf.check_size()
    return _why_not_dealt(table.packs, pack, card)


def is_kept(packs: PackStore, card: AnyCard) -> bool:
    return any(packs.look_up(pack.id, card) for pack in packs.from_source(KEPT_PACK.source))


def find(packs: PackStore, among: int | Literal["banned", "all"], words: str, start: int) -> Found:
    if among == "banned":
        pack = BANNED
    elif among == "all":
        pack = None
    else:
        pack = packs.find(among).id
    rows, total = cards.search(packs.database, pack, tidy(words).split(), start, PAGE)
    more = start + PAGE if start + PAGE < total else None
    return Found([_listed(packs, row) for row in rows], total, more)


def _listed(packs: PackStore, row: Row) -> ShelfCard:
    if row.pack == BANNED:
        return ShelfCard(row.card, banned=True)
    banned = bool(packs.ban_on(row.card.text))
    return ShelfCard(row.card, banned, row.pack, editable=not packs.find(row.pack).builtin)


def played(table: Table, game: int) -> list[ShelfCard]:
    """Only what the whole table heard, since the game may yet be reopened."""
    header, moves = table.history.load(game)
    state = reduce(rulebook.apply, moves, rulebook.start(header))
    if not isinstance(state, dealt_state.State):
        return []
    heard = {AnyCard.of(card): written for card, written in state.read_out.items()}
    return [
        ShelfCard(
            card,
            bool(table.packs.ban_on(card.text)),
            written=written,
            kept=written and is_kept(table.packs, card),
        )
        for card, written in heard.items()
    ]
