"""The header and moves of a game with dealt cards, which are numbers into the header's deck."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta

from appledial.decks.cards import Deck
from appledial.games import seats
from appledial.games.rotten import scoring

SeedKind = Literal["pick", "steve"]
Order = Annotated[tuple[int, ...], Meta(max_length=5_000)]
Spans = Annotated[tuple[tuple[int, int], ...], Meta(max_length=2_000)]


class Header(scoring.Header, frozen=True, kw_only=True):
    deck: Deck
    rulings: Literal[1, 2, 3] = 1
    """From 2, a leaver's hand waits for them, and a skipped Picker sits the next round out.
    From 3, someone who comes back with enough cards to win waits for the end of the round."""
    brown_order: Order = ()
    green_order: Order = ()
    """The top of each pile, as it was stacked. The dealer follows it, but a record need not."""
    foreign_prompts: Spans = ()
    foreign_answers: Spans = ()
    """Runs of cards from packs that are not in English: the first number, and one past the last."""


class Deal(seats.Move, frozen=True, tag="deal"):
    """The dealer fills a hand to 10."""

    player: str
    cards: tuple[int, ...]


class TurnUp(seats.Move, frozen=True, tag="turn-up"):
    """The dealer draws Brown Cards until the Picker can see two."""

    cards: tuple[int, ...]


class DrawSteve(seats.Move, frozen=True, tag="draw-steve"):
    cards: tuple[int, ...]


class Shuffle(seats.Move, frozen=True, tag="shuffle"):
    """`order` rearranges the answers, which stand in seat order with Steve's last."""

    order: tuple[int, ...]


class PlayBrown(seats.Move, frozen=True, tag="play-brown"):
    card: int


class HandIn(seats.Move, frozen=True, tag="hand-in", omit_defaults=True):
    """An answer, which replaces any that the player gave before."""

    player: str
    cards: tuple[int, ...]
    written: tuple[str, ...] = ()
    """The words on each blank Green Apple among them. Blanks are numbered after the deck."""


class Read(seats.Move, frozen=True, tag="read"):
    """The Picker turns over the next answer."""


class Seed(seats.Move, frozen=True, tag="seed"):
    """Moves a player's seed of this kind to an answer, or with no answer takes it back."""

    player: str
    kind: SeedKind
    answer: int | None = None


class Favour(seats.Move, frozen=True, tag="favour"):
    """The Picker chooses the answer at this place in the reading."""

    answer: int


class Eden(seats.Move, frozen=True, tag="eden"):
    player: str
    cards: tuple[int, ...]
    drawn: tuple[int, ...]


class Skip(seats.Move, frozen=True, tag="skip"):
    """An absent player sits this round out. A skipped Picker's round is void."""

    player: str


DealerMove = Deal | TurnUp | DrawSteve | Shuffle
PlayerMove = PlayBrown | HandIn | Read | Seed | Favour | Eden
Move = DealerMove | PlayerMove | Skip | scoring.MakePicker | scoring.Give | seats.Mending


def dealt_texts(deck: Deck, moves: Iterable[object]) -> Iterator[str]:
    """Every card that these moves drew from a pile."""
    for move in moves:
        if isinstance(move, TurnUp):
            yield from (deck.prompts[card].text for card in move.cards)
        elif isinstance(move, Deal | DrawSteve):
            yield from (deck.answers[card] for card in move.cards)
        elif isinstance(move, Eden):
            yield from (deck.answers[card] for card in move.drawn)
