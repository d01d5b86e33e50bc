"""Cards that guests add from their phones between games.

What always holds: until one is dealt, only its author is sent its words, and only on the phone
that typed it or one that the host has granted them since. So two guests may add the same card,
and neither is told. If the host exports them, everyone is told.
"""

import secrets

from msgspec.structs import replace

from appledial.decks.cards import Deck, identity
from appledial.decks.typed import AnyCard, as_cards, checked
from appledial.errors import Refused
from appledial.games.rotten import dealt_state
from appledial.games.seats import MAX_PLAYERS
from appledial.players.phone_seats import name_of
from appledial.shelf.editing import is_kept
from appledial.store.cards import WAITING, GuestCard
from appledial.store.roster import Author
from appledial.table.table import Table
from appledial.wording.announcements import GUESTS_CARDS_EXPORTED

MAX_EACH = 20
MAX_WAITING = MAX_EACH * MAX_PLAYERS


def check_open(table: Table) -> None:
    if not table.preferences.guests_add:
        raise Refused("The host has turned guests' cards off.")
    if table.playing:
        raise Refused("A game has begun. Add your card once it is over.")


def check_room(table: Table, phone: str) -> None:
    if len(own(table, phone)) >= MAX_EACH:
        raise Refused(f"You have {MAX_EACH} cards waiting. Add more once some have been played.")
    if len(table.packs.guests) >= MAX_WAITING:
        raise Refused(f"The table has {MAX_WAITING} cards waiting. Add more after a game.")


def own(table: Table, phone: str) -> list[AnyCard]:
    return [added.card for added in _added_by(table, phone)]


def _added_by(table: Table, phone: str) -> list[GuestCard]:
    tokens = _tokens(table, phone)
    return [added for added in table.packs.guests if added.author in tokens]


def _tokens(table: Table, phone: str) -> list[str]:
    """Those of the guest in this phone's seat, if this is the phone that may see their cards."""
    roster = table.roster
    tokens = roster.author_tokens(name_of(table, phone))
    return [token for token in tokens if roster.authors[token].phone == phone]


def add(table: Table, phone: str, typed: AnyCard) -> None:
    check_open(table)
    card = checked(typed)
    if _has(table, phone, card.text):
        return  # A double tap.
    if table.packs.ban_on(card.text):
        raise Refused("The host has banned that card.")
    check_room(table, phone)
    with table.changed.once():
        token = _token_for_adding(table, phone)
        with table.shelving() as shelf:
            shelf.add_card(WAITING, card, token)
            shelf.check_size()


def _token_for_adding(table: Table, phone: str) -> str:
    """One is made for a guest who has none, and those of guests with no card left are dropped."""
    if tokens := _tokens(table, phone):
        return tokens[0]
    roster = table.roster
    in_use = {added.author for added in table.packs.guests}
    authors = {token: author for token, author in roster.authors.items() if token in in_use}
    token = secrets.token_hex(8)
    authors[token] = Author(name_of(table, phone), phone)
    table.save_roster(replace(roster, authors=authors))
    return token


def _has(table: Table, phone: str, text: str) -> bool:
    return identity(text) in (identity(card.text) for card in own(table, phone))


def take_back(table: Table, phone: str, card: AnyCard) -> None:
    table.check_between_games()
    if theirs := [added for added in _added_by(table, phone) if added.card == card]:
        with table.shelving() as shelf:
            shelf.drop_guests(theirs)


def drop_all(table: Table) -> None:
    with table.shelving() as shelf:
        shelf.drop_guests(shelf.guests)


def leave_out(table: Table, left_out: bool) -> None:
    """Of the next game with dealt cards. They are back in play once that has been won."""
    table.check_between_games()
    with table.shelving() as shelf:
        shelf.choose_guests(not left_out)


def announce_export(table: Table, exported: Deck | None = None) -> None:
    """The host has been given these cards or, with none, all that the table keeps."""
    waiting = {added.card for added in table.packs.guests}
    if waiting and (exported is None or not waiting.isdisjoint(as_cards(exported))):
        table.announce(GUESTS_CARDS_EXPORTED)


def written(table: Table, phone: str) -> list[AnyCard]:
    """What a seat wrote on blanks in the finished game on the table, and nobody has kept."""
    state = table.game.state if table.game else None
    if not isinstance(state, dealt_state.State):
        return []
    name = name_of(table, phone)
    seats = [seat for seat, player in enumerate(state.players) if player.name == name]
    rounds = (*state.heard, *state.abandoned)
    texts = (text for round in rounds for seat in seats for text in round.answer_by(seat).written)
    cards = (AnyCard(text) for text in dict.fromkeys(texts) if not _has(table, phone, text))
    return [card for card in cards if not is_kept(table.packs, card)]
