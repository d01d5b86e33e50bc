"""The header and the moves of Rotten Apples with dealt cards. `dealt_cards` has the rules.

In a move, a card is its index in the header's deck: in `prompts` for a Brown Card, and in `answers`
for a Green Apple. Blank Green Apples have the numbers that follow the last answer.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta

from appledial.decks.cards import Deck
from appledial.games import seats
from appledial.games.rotten import scoring

SeedKind = Literal["pick", "steve"]
"""What a seed tells the Picker about an answer: "Pick this!" or "That's Steve!"."""
Order = Annotated[tuple[int, ...], Meta(max_length=5_000)]
Spans = Annotated[tuple[tuple[int, int], ...], Meta(max_length=2_000)]
"""Runs of card numbers. Each is its first number, and one past its last."""


class Header(scoring.Header, frozen=True, kw_only=True):
    deck: Deck
    rulings: Literal[1, 2, 3] = 1
    """The version of the rulings that the game is played under, so that old records replay.

    The properties below say what each version changed.
    """
    brown_order: Order = ()
    green_order: Order = ()
    """The top of each pile, as it was stacked. Our dealer follows these, but a record need not."""
    foreign_prompts: Spans = ()
    foreign_answers: Spans = ()
    """The Brown Cards and the Green Apples that come from packs that are not in English.

    An answer keeps its capital in a sentence that has any of these cards.
    """

    @property
    def keeps_leavers_hands(self) -> bool:
        """Whether a player who leaves and comes back gets the same hand."""
        return self.rulings >= 2

    @property
    def skipped_picker_sits_out(self) -> bool:
        """Whether a Picker who is skipped hands in no answer in the next round."""
        return self.rulings >= 2

    @property
    def late_winner_waits(self) -> bool:
        """Whether someone who comes back with enough cards to win waits for the round to end."""
        return self.rulings >= 3


class Deal(seats.Move, frozen=True, tag="deal"):
    """The dealer fills a hand to 10."""

    player: str
    cards: tuple[int, ...]


class TurnUp(seats.Move, frozen=True, tag="turn-up"):
    """The dealer draws Brown Cards until the Picker can see two."""

    cards: tuple[int, ...]


class DrawSteve(seats.Move, frozen=True, tag="draw-steve"):
    """The dealer draws Steve's answer from the pile."""

    cards: tuple[int, ...]


class Shuffle(seats.Move, frozen=True, tag="shuffle"):
    """The dealer shuffles the answers, once they are all in."""

    order: tuple[int, ...]
    """The reading order, as indexes into the unshuffled answers: by seat, with Steve's last."""


class PlayBrown(seats.Move, frozen=True, tag="play-brown"):
    """The Picker plays one of the two Brown Cards that lie face up."""

    card: int


class HandIn(seats.Move, frozen=True, tag="hand-in", omit_defaults=True):
    """A player hands in an answer, which replaces any that they gave earlier in the round."""

    player: str
    cards: tuple[int, ...]
    written: tuple[str, ...] = ()
    """The words on each blank Green Apple among the cards."""


class Read(seats.Move, frozen=True, tag="read"):
    """The Picker turns over the next answer."""


class Seed(seats.Move, frozen=True, tag="seed"):
    """A player plants a seed on an answer. Each player has one seed of each kind to move about."""

    player: str
    kind: SeedKind
    answer: int | None = None
    """The answer's index in the reading order. `None` takes the seed back."""


class Favour(seats.Move, frozen=True, tag="favour"):
    """The Picker chooses the answer at this index in the reading order."""

    answer: int


class Eden(seats.Move, frozen=True, tag="eden"):
    """A player goes to the Garden of Eden, throws away `cards`, and gets `drawn` instead."""

    player: str
    cards: tuple[int, ...]
    drawn: tuple[int, ...]


class Skip(seats.Move, frozen=True, tag="skip"):
    """A player who is holding up the round sits it out. If it is the Picker, the round is void."""

    player: str


DealerMove = Deal | TurnUp | DrawSteve | Shuffle
PlayerMove = PlayBrown | HandIn | Read | Seed | Favour | Eden
Move = DealerMove | PlayerMove | Skip | scoring.MakePicker | scoring.Give | seats.AdminMove


def dealt_texts(deck: Deck, moves: Iterable[object]) -> Iterator[str]:
    """The text of every card that these moves drew from a pile."""
    for move in moves:
        if isinstance(move, TurnUp):
            yield from (deck.prompts[card].text for card in move.cards)
        elif isinstance(move, Deal | DrawSteve):
            yield from (deck.answers[card] for card in move.cards)
        elif isinstance(move, Eden):
            yield from (deck.answers[card] for card in move.drawn)
