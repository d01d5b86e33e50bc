"""Passing the shared device round: whose turn it is on it, and what they have chosen so far.

With dealt cards, several players may be waiting to choose an answer on the dial. Once the dial
offers a player their hand, that player stays first until they have answered. Otherwise a change at
the table could swap the hand under the cover, and their next press would uncover someone else's.

Nothing here is stored, so a restart begins a half-made choice again.
"""

from msgspec import Struct

from appledial.games.rotten import dealt_state
from appledial.players.places import Places
from appledial.table.table import Table


class HandChoice(Struct, frozen=True):
    """How far a player with no phone has got in choosing from their hand."""

    round_key: str
    seat: int
    cards: tuple[int, ...] = ()
    for_eden: bool = False
    """The cards are to be thrown away in the Garden of Eden, and not handed in."""
    cursor: int | None = None
    """In the Garden of Eden, the place in the hand of the card that was last pressed."""


class Passing:
    def __init__(self, table: Table, places: Places) -> None:
        self._table = table
        self.places = places
        self._choice: HandChoice | None = None
        self.changing_hands = False
        """No hand is offered, because the device may still be with a player who ran out of time."""

    def waiting_seats(self) -> list[int]:
        """The awaited people who are not on phones, in the order that they get the device."""
        game = self._table.current()
        state = game.state
        on_phones = self.places.on_phones()
        seats = []
        for seat in state.awaited:
            player = state.players[seat]
            if not player.bot and player.name not in on_phones:
                seats.append(seat)
        seats.sort(key=lambda seat: (seat - state.leader) % len(state.players))
        choice = self._choice
        if choice and choice.round_key == game.round_key and choice.seat in seats:
            seats.remove(choice.seat)
            seats.insert(0, choice.seat)
        return seats

    def able_to_move(self) -> list[str]:
        """The awaited people, less those who are still queueing for the shared device."""
        if not self._table.playing:
            return []
        state = self._table.current().state
        queueing = self.waiting_seats()[1:]
        players = [state.players[seat] for seat in state.awaited if seat not in queueing]
        return [player.name for player in players if not player.bot]

    def hand_choice(self) -> HandChoice | None:
        """The choice that the shared device shows now. `None` if nobody is choosing there."""
        game = self._table.game
        if game is None:
            return None
        state = game.state
        if not isinstance(state, dealt_state.State) or state.phase != "answer":
            return None
        seats = self.waiting_seats()
        if not seats:
            return None
        seat = seats[0]
        choice = self._choice
        if choice and choice.round_key == game.round_key and _still_stands(choice, state, seat):
            return choice
        return HandChoice(game.round_key, seat)

    def keep_turn(self) -> None:
        """Call this after each change, so that whoever is first now stays first."""
        self._choice = self.hand_choice() or self._choice

    def set_choice(self, choice: HandChoice | None) -> None:
        self._choice = choice
        self._table.changed.send()


def _still_stands(choice: HandChoice, state: dealt_state.State, seat: int) -> bool:
    """Whether this seat can go on with the choice. A phone may have used its cards or its Eden."""
    if choice.seat != seat:
        return False
    if choice.for_eden and not state.eden_cards(seat):
        return False
    return set(choice.cards) <= set(state.hands[seat])
