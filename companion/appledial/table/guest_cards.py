"""Cards that guests add from their phones between games.

What always holds: until one has been dealt, nothing that another phone or the host's page is sent
tells its words. So two guests may add the same card, and neither is told.
"""

from appledial.decks.cards import identity
from appledial.decks.typed import AnyCard, checked
from appledial.errors import Refused
from appledial.games.rotten import dealt_state
from appledial.games.seats import MAX_PLAYERS
from appledial.store.cards import WAITING, GuestCard
from appledial.table.shelf import is_kept
from appledial.table.table import Table

MAX_EACH = 20
MAX_WAITING = MAX_EACH * MAX_PLAYERS


def check_open(table: Table) -> None:
    if not table.preferences.guests_add:
        raise Refused("The host has turned guests' cards off.")
    if table.playing:
        raise Refused("A game has begun. Add your card once it is over.")


def check_room(table: Table, phone: str) -> None:
    if len(own(table, phone)) >= MAX_EACH:
        raise Refused(f"You have {MAX_EACH} cards waiting. Add more once some have been dealt.")
    if len(table.packs.guests) >= MAX_WAITING:
        raise Refused(f"The table has {MAX_WAITING} cards waiting. Add more after a game.")


def own(table: Table, phone: str) -> list[AnyCard]:
    return [added.card for added in table.packs.guests if added.phone == phone]


def add(table: Table, phone: str, typed: AnyCard) -> None:
    check_open(table)
    card = checked(typed)
    if _has(table, phone, card.text):
        return  # A double tap.
    if table.packs.ban_on(card.text):
        raise Refused("The host has banned that card.")
    check_room(table, phone)
    with table.shelving() as shelf:
        shelf.add_card(WAITING, card, phone)
        shelf.check_size()


def _has(table: Table, phone: str, text: str) -> bool:
    return identity(text) in (identity(card.text) for card in own(table, phone))


def take_back(table: Table, phone: str, card: AnyCard) -> None:
    table.check_between_games()
    if card in own(table, phone):
        with table.shelving() as shelf:
            shelf.drop_guests([GuestCard(phone, card)])


def drop_all(table: Table) -> None:
    with table.shelving() as shelf:
        shelf.drop_guests(shelf.guests)


def written(table: Table, phone: str, name: str) -> list[AnyCard]:
    """What a seat wrote on blanks in the finished game on the table, and nobody has kept."""
    state = table.game.state if table.game else None
    if not isinstance(state, dealt_state.State):
        return []
    seats = [seat for seat, player in enumerate(state.players) if player.name == name]
    texts = (
        text for round in state.heard for seat in seats for text in round.answer_by(seat).written
    )
    cards = (AnyCard(text) for text in dict.fromkeys(texts) if not _has(table, phone, text))
    return [card for card in cards if not is_kept(table.packs, card)]
