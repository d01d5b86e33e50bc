"""Where a game with dealt cards stands. `dealt_cards.py` has the rules that change it."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from appledial.decks.cards import BrownCard, Deck
from appledial.decks.sentence import Part, fill
from appledial.games.rotten import scoring
from appledial.games.rotten.dealt_moves import Header, SeedKind, Spans
from appledial.games.rotten.piles import Pile

Phase = Literal["choose", "answer", "read", "judge", "over"]
Cards = tuple[int, ...]

# Every move of a round shows again each sentence that has been read out so far.
_filled = lru_cache(maxsize=16)(fill)


class Answer(Struct, frozen=True):
    author: int | None
    """Secret until the Picker has chosen. `None` is Steve."""
    cards: Cards
    written: tuple[str, ...] = ()


class JudgedAnswer(Struct, frozen=True):
    sentence: tuple[Part, ...]
    author: str | None
    """`None` is Steve."""
    chosen: bool


class Planted(Struct, frozen=True):
    seat: int
    kind: SeedKind
    answer: int


class Round(Struct, frozen=True):
    brown: int
    playing: frozenset[int]
    answers: tuple[Answer, ...] = ()
    shuffled: bool = False
    read: int = 0
    seeds: tuple[Planted, ...] = ()
    favoured: int | None = None
    late_winners: frozenset[int] = frozenset()
    """Who came back during it with enough Brown Cards to win. They count once it is over."""

    def answer_by(self, author: int | None) -> Answer:
        """With no cards, if none is in."""
        for answer in self.answers:
            if answer.author == author:
                return answer
        return Answer(author, ())

    def answer_of(self, author: int | None) -> Cards:
        return self.answer_by(author).cards


class State(scoring.State, frozen=True, kw_only=True):
    header: Header
    deck: Deck
    greens: Pile
    browns: Pile
    hands: tuple[Cards, ...]
    won: tuple[Cards, ...]
    top: Cards = ()
    """The Brown Cards that lie face up."""
    resting: frozenset[int] = frozenset()
    """Pickers who were skipped, and so are not waited for in the round that takes their place."""
    round: Round | None = None
    judged: Round | None = None
    """The round just finished, if the Picker chose an answer in it."""
    heard: tuple[Round, ...] = ()
    """Every round in which one did."""
    abandoned: tuple[Round, ...] = ()
    """Every round that was voided before then."""

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "over"
        if self.round is None:
            return "choose"
        if not self.round.shuffled:
            return "answer"
        return "read" if self.round.read < len(self.round.answers) else "judge"

    @property
    def in_round(self) -> bool:
        return self.round is not None

    @property
    def awaited(self) -> tuple[int, ...]:
        if self.round is None or self.phase != "answer":
            return super().awaited
        return tuple(seat for seat in sorted(self.round.playing) if not self.round.answer_of(seat))

    @property
    def answered(self) -> frozenset[int]:
        answers = self.round.answers if self.round else ()
        return frozenset(answer.author for answer in answers if answer.author is not None)

    @property
    def contenders(self) -> tuple[int, ...]:
        late = self.round.late_winners if self.round else ()
        return tuple(seat for seat in super().contenders if seat not in late)

    @property
    def blanks(self) -> int:
        return self.brown_card(self.round).blanks if self.round else 0

    @property
    def judged_answers(self) -> tuple[JudgedAnswer, ...]:
        """The last round's answers with their authors, which everyone may now know."""
        if (round := self.judged) is None:
            return ()
        return tuple(
            JudgedAnswer(
                self.sentence(round, answer),
                None if answer.author is None else self.players[answer.author].name,
                place == round.favoured,
            )
            for place, answer in enumerate(round.answers)
        )

    @property
    def read_out(self) -> dict[BrownCard | str, bool]:
        """Each card that the whole table has heard, and whether it was written on a blank.

        That is not told of the round in play, where it would show which answers are not Steve's.
        """
        cards: dict[BrownCard | str, bool] = {}
        in_play = (self.round,) if self.round else ()
        for round in (*in_play, *self.heard, *self.abandoned):
            cards[self.brown_card(round)] = False
            for answer in round.answers[: round.read]:
                written = () if round is self.round else answer.written
                cards |= {text: text in written for text in self.words(answer)}
        return cards

    def judged_in(self, number: int) -> Round:
        """The cards of the round with this number, counting from 1. Someone must have won it."""
        earlier = self.rounds[: number - 1]
        return self.heard[sum(round.winner is not None for round in earlier)]

    def sentence(self, round: Round, answer: Answer) -> tuple[Part, ...]:
        header = self.header
        foreign = _among(header.foreign_prompts, (round.brown,))
        foreign = foreign or _among(header.foreign_answers, answer.cards)
        return _filled(self.brown_card(round), self.words(answer), not foreign)

    def words(self, answer: Answer) -> tuple[str, ...]:
        written = iter(answer.written)
        deck = self.deck.answers
        return tuple(next(written) if self.is_blank(card) else deck[card] for card in answer.cards)

    def is_blank(self, card: int) -> bool:
        return card >= self.greens.size

    def watching(self, seat: int) -> bool:
        return seat != self.picker and seat not in self.answerers

    @property
    def answerers(self) -> frozenset[int]:
        """Who hands in an answer this round or, before its Brown Card, will."""
        if self.round:
            return self.round.playing
        others = frozenset(self.living) - {self.picker}
        return others - self.resting or others

    def eden_cards(self, seat: int) -> Cards:
        """What this player can throw away now."""
        if self.players[seat].eden_used:
            return ()
        return without(self.hands[seat], self.round.answer_of(seat) if self.round else ())

    def brown_card(self, round: Round) -> BrownCard:
        return self.deck.prompts[round.brown]


def _among(spans: Spans, cards: Cards) -> bool:
    return any(first <= card < end for first, end in spans for card in cards)


def without(cards: Cards, gone: Cards) -> Cards:
    return tuple(card for card in cards if card not in gone) if gone else cards
