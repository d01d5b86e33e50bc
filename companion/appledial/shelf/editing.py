"""What the host does to single cards: saving, deleting, banning and keeping them.

`save`, `ban` and `keep` each return a note for the host, which is usually empty.
"""

from appledial.decks.known_packs import pack_title
from appledial.decks.limits import MAX_CARD_LENGTH, MAX_CARDS
from appledial.decks.typed import AnyCard, check_typed_card
from appledial.errors import Refused
from appledial.shelf.packs import edit_shelf
from appledial.store.cards import BANNED, Row
from appledial.store.packs import PackStore
from appledial.table.table import Table
from appledial.table.used_cards import KEPT_PACK, add_to_pack
from appledial_languages import NOTHING, Message, msg, plural
from appledial_languages.grammar import number

MAX_BANS = 5_000


def save(table: Table, pack: int, typed: AnyCard, was: AnyCard | None) -> Message:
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


def ban(table: Table, card: AnyCard, on: bool) -> Message:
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
        return msg("That starts with the next game. The game in progress keeps its cards.")
    return NOTHING


def keep(table: Table, typed: AnyCard) -> Message:
    """Put an answer that was written on a blank Green Apple in the pack of kept answers."""
    card = check_typed_card(typed)
    with edit_shelf(table) as packs:
        pack = add_to_pack(packs, KEPT_PACK, [card])
        packs.check_size()
    return _why_not_dealt(table.packs, pack, card)


def _why_not_dealt(packs: PackStore, pack: int, card: AnyCard) -> Message:
    if packs.ban_on(card.text):
        return msg("It is saved, but it is banned, so it will not be dealt.")
    listing = packs.find(pack)
    if listing.chosen:
        return NOTHING
    name = pack_title(listing.name)
    if packs.audience.children and not listing.for_children:
        return msg(
            "It is saved, but the pack {name} is not marked for children, so it will not be dealt.",
            name=name,
        )
    return msg(
        "It is saved, but the pack {name} is not in play, so it will not be dealt.", name=name
    )


def _take_out(packs: PackStore, pack: int, card: AnyCard) -> Row:
    packs.check_own(pack)
    row = packs.look_up(pack, card)
    if row is None:
        raise Refused(msg("That card is no longer in this pack."))
    packs.remove_card(row)
    return row


def _put_in(packs: PackStore, pack: int, card: AnyCard, row_id: int | None = None) -> None:
    packs.check_own(pack)
    if packs.look_up(pack, card):
        raise Refused(msg("This pack has that card already."))
    packs.add_card(pack, card, row=row_id)
    if packs.size_of(pack) > MAX_CARDS:
        raise Refused(
            plural(
                "A pack holds at most {count} card. Start another.",
                "A pack holds at most {count} cards. Start another.",
                MAX_CARDS,
                count=number(MAX_CARDS),
            )
        )
    packs.check_size()


def _add_ban(packs: PackStore, card: AnyCard) -> None:
    if packs.ban_count >= MAX_BANS:
        raise Refused(
            plural(
                "At most {count} card can be banned. Untick a pack instead.",
                "At most {count} cards can be banned. Untick a pack instead.",
                MAX_BANS,
                count=number(MAX_BANS),
            )
        )
    packs.add_card(BANNED, card)


def _check_length(card: AnyCard) -> None:
    """Refuse an empty or huge text. The limit is loose: `MAX_CARD_LENGTH` counts a blank as 1."""
    if not 0 < len(card.text) <= 2 * MAX_CARD_LENGTH:
        raise Refused(msg("That is no card."))
