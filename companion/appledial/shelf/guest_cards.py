"""Cards that guests add from their phones between games.

A guest's card is "waiting" until it has been read out in a game. Until then its words are sent only
to its author, and only on the phone that typed it or on one that the host has granted them since.
So two guests may add the same card, and neither is told. If the host exports waiting cards, the
whole table is told.

A waiting card is stored with a random token, and the roster says whose token that is.

Nobody can check a secret card. So while children are playing, none is added and none is dealt.
"""

import secrets

from msgspec.structs import replace

from appledial.decks.cards import Deck, identity
from appledial.decks.typed import AnyCard, as_cards, check_typed_card
from appledial.errors import Refused
from appledial.games.rotten import dealt_state
from appledial.games.seats import MAX_PLAYERS
from appledial.players.phone_seats import name_of
from appledial.shelf.browsing import is_kept
from appledial.shelf.packs import edit_shelf
from appledial.store.cards import WAITING, GuestCard
from appledial.store.roster import Author
from appledial.table.table import Table
from appledial.wording.notices import GUESTS_CARDS_EXPORTED
from appledial_languages import msg, plural

MAX_PER_GUEST = 20
MAX_WAITING = MAX_PER_GUEST * MAX_PLAYERS


def check_adding_allowed(table: Table) -> None:
    if not table.settings.preferences.guests_add:
        raise Refused(msg("The host has turned guests' cards off."))
    if table.settings.preferences.children:
        raise Refused(msg("Guests' cards are off while children are playing."))
    if table.playing:
        raise Refused(msg("A game has begun. Add your card once it is over."))


def check_limits(table: Table, phone: str) -> None:
    if len(waiting_cards(table, phone)) >= MAX_PER_GUEST:
        raise Refused(
            plural(
                "You have {count} card waiting. Add more once some have been played.",
                "You have {count} cards waiting. Add more once some have been played.",
                MAX_PER_GUEST,
            )
        )
    if len(table.packs.waiting_cards) >= MAX_WAITING:
        raise Refused(
            plural(
                "The table has {count} card waiting. Add more after a game.",
                "The table has {count} cards waiting. Add more after a game.",
                MAX_WAITING,
            )
        )


def waiting_cards(table: Table, phone: str) -> list[AnyCard]:
    """The waiting cards that this phone may see."""
    return [added.card for added in _added_by(table, phone)]


def _added_by(table: Table, phone: str) -> list[GuestCard]:
    tokens = _tokens(table, phone)
    return [added for added in table.packs.waiting_cards if added.author in tokens]


def _tokens(table: Table, phone: str) -> list[str]:
    """The tokens of the guest in this phone's seat, as far as this phone may see their cards."""
    roster = table.roster
    tokens = roster.author_tokens(name_of(table, phone))
    return [token for token in tokens if roster.authors[token].phone == phone]


def _has_added(table: Table, phone: str, text: str) -> bool:
    return identity(text) in {identity(card.text) for card in waiting_cards(table, phone)}


def add(table: Table, phone: str, typed: AnyCard) -> None:
    check_adding_allowed(table)
    card = check_typed_card(typed)
    if _has_added(table, phone, card.text):
        return  # A double tap.
    if table.packs.ban_on(card.text):
        raise Refused(msg("The host has banned that card."))
    check_limits(table, phone)
    with table.changed.batch():
        tokens = _tokens(table, phone)
        token = tokens[0] if tokens else _make_token(table, phone)
        with edit_shelf(table) as packs:
            packs.add_card(WAITING, card, token)
            packs.check_size()


def _make_token(table: Table, phone: str) -> str:
    """Save a new token for this phone's guest, and drop the tokens that have no card waiting."""
    roster = table.roster
    in_use = {added.author for added in table.packs.waiting_cards}
    authors = {token: author for token, author in roster.authors.items() if token in in_use}
    token = secrets.token_hex(8)
    authors[token] = Author(name_of(table, phone), phone)
    table.save_roster(replace(roster, authors=authors))
    return token


def take_back(table: Table, phone: str, card: AnyCard) -> None:
    table.check_between_games()
    matching = [added for added in _added_by(table, phone) if added.card == card]
    if matching:
        with edit_shelf(table) as packs:
            packs.remove_waiting_cards(matching)


def drop_all(table: Table) -> None:
    with edit_shelf(table) as packs:
        packs.remove_waiting_cards(packs.waiting_cards)


def leave_out(table: Table, left_out: bool) -> None:
    """Keep the waiting cards out of the next game with dealt cards, until that has been won."""
    table.check_between_games()
    with edit_shelf(table) as packs:
        packs.choose_guests(not left_out)


def announce_export(table: Table, exported: Deck | None = None) -> None:
    """Tell everyone if the host has exported a waiting card. `None` stands for every card."""
    given = {added.card for added in table.packs.waiting_cards}
    if given and exported is not None:
        given.intersection_update(as_cards(exported))
    if given:
        table.announcer.say(GUESTS_CARDS_EXPORTED)


def written_answers(table: Table, phone: str) -> list[AnyCard]:
    """What this player wrote on blanks in the finished game, and could still add as cards."""
    if table.game is None or not isinstance(table.game.state, dealt_state.State):
        return []
    state = table.game.state
    names = [player.name for player in state.players]
    name = name_of(table, phone)
    if name not in names:
        return []
    texts: list[str] = []
    for round in (*state.judged_rounds, *state.abandoned_rounds):
        texts += round.answer_by(names.index(name)).written
    cards = [AnyCard(text) for text in dict.fromkeys(texts) if not _has_added(table, phone, text)]
    return [card for card in cards if not is_kept(table.packs, card)]
