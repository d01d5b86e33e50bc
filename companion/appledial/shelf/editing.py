"""What the host does to single cards: saving, deleting, banning and keeping them.

`save`, `ban` and `keep` each return a note for the host, which is usually empty.
"""

from appledial.decks.limits import MAX_CARD_LENGTH, MAX_CARDS
from appledial.decks.typed import AnyCard, check_typed_card
from appledial.errors import Refused
from appledial.shelf.packs import edit_shelf
from appledial.store.cards import BANNED, Row
from appledial.store.packs import PackStore
from appledial.table.table import Table
from appledial.table.used_cards import KEPT_PACK, add_to_pack

MAX_BANS = 5_000


def save(table: Table, pack: int, typed: AnyCard, was: AnyCard | None) -> str:
    """Add a card to a pack. If it is an edit, `was` is the card that it replaces."""
    card = check_typed_card(typed)
    with edit_shelf(table) as packs:
        row_id = None
        if was:
            old_row = _take_out(packs, pack, was)
            same_kind = bool(was.blanks) == bool(card.blanks)
            if same_kind:
                row_id = old_row.id  # The card keeps its place in the pack.
            if packs.ban_on(was.text) and not packs.ban_on(card.text):
                _add_ban(packs, card)  # A ban follows the card through an edit.
        _put_in(packs, pack, card, row_id)
    return _why_not_dealt(table.packs, pack, card)


def delete(table: Table, pack: int, card: AnyCard) -> None:
    with edit_shelf(table) as packs:
        _take_out(packs, pack, card)


def put_back(table: Table, pack: int, card: AnyCard) -> None:
    """Undo a deletion. The rules for typed cards do not apply, as it may have come from a file."""
    _check_length(card)
    with edit_shelf(table) as packs:
        _put_in(packs, pack, card)


def ban(table: Table, card: AnyCard, on: bool) -> str:
    """A ban is on the card's words, so it holds in every pack, including those added later."""
    existing_ban = table.packs.ban_on(card.text)
    if on and not existing_ban:
        _check_length(card)
        with edit_shelf(table) as packs:
            _add_ban(packs, card)
    elif existing_ban and not on:
        with edit_shelf(table) as packs:
            packs.remove_card(existing_ban)
    if table.playing and table.current().rules.dealt:
        return "That starts with the next game. The game in progress keeps its cards."
    return ""


def keep(table: Table, typed: AnyCard) -> str:
    """Put an answer that was written on a blank Green Apple in the pack of kept answers."""
    card = check_typed_card(typed)
    with edit_shelf(table) as packs:
        pack = add_to_pack(packs, KEPT_PACK, [card])
        packs.check_size()
    return _why_not_dealt(table.packs, pack, card)


def _why_not_dealt(packs: PackStore, pack: int, card: AnyCard) -> str:
    if packs.ban_on(card.text):
        return "It is saved, but it is banned, so it will not be dealt."
    listing = packs.find(pack)
    if not listing.chosen:
        return f"It is saved, but the pack {listing.name} is not in play, so it will not be dealt."
    return ""


def _take_out(packs: PackStore, pack: int, card: AnyCard) -> Row:
    packs.check_own(pack)
    row = packs.look_up(pack, card)
    if row is None:
        raise Refused("That card is no longer in this pack.")
    packs.remove_card(row)
    return row


def _put_in(packs: PackStore, pack: int, card: AnyCard, row_id: int | None = None) -> None:
    packs.check_own(pack)
    if packs.look_up(pack, card):
        raise Refused("This pack has that card already.")
    packs.add_card(pack, card, row=row_id)
    if packs.size_of(pack) > MAX_CARDS:
        raise Refused(f"A pack holds at most {MAX_CARDS:,} cards. Start another.")
    packs.check_size()


def _add_ban(packs: PackStore, card: AnyCard) -> None:
    if packs.ban_count >= MAX_BANS:
        raise Refused(f"At most {MAX_BANS:,} cards can be banned. Untick a pack instead.")
    packs.add_card(BANNED, card)


def _check_length(card: AnyCard) -> None:
    """Refuse an empty or huge text. The limit is loose: `MAX_CARD_LENGTH` counts a blank as 1."""
    if not 0 < len(card.text) <= 2 * MAX_CARD_LENGTH:
        raise Refused("That is no card.")
