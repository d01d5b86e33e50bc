"""The state of Rotten Apples with dealt cards. `dealt_cards` has the rules that change it.

A card is its number in the deck. An answer's author is a seat, or `None` for Steve.
"""

from typing import Literal

from msgspec import Struct

from appledial.decks.cards import BrownCard, Deck
from appledial.decks.translated import Sentence
from appledial.games.rotten import scoring
from appledial.games.rotten.dealt_moves import Header, SeedKind, Spans
from appledial.games.rotten.piles import Pile

Phase = Literal["choose", "answer", "read", "judge", "over"]
"""The Picker chooses a Brown Card, the others answer it, and the Picker reads and then judges."""
Cards = tuple[int, ...]


class Answer(Struct, frozen=True):
    author: int | None
    """Secret until the Picker has chosen. `None` is Steve."""
    cards: Cards
    written: tuple[str, ...] = ()
    """The words on each blank Green Apple among the cards."""


class JudgedAnswer(Struct, frozen=True):
    """An answer as everyone may see it once the Picker has chosen."""

    sentence: Sentence
    author: str | None
    """`None` is Steve."""
    chosen: bool


class PlantedSeed(Struct, frozen=True):
    """A seed that the player at `seat` has planted on an answer."""

    seat: int
    kind: SeedKind
    answer: int
    """The answer's index in the round's `answers`."""


class Round(Struct, frozen=True):
    """The cards of one round. `scoring.Round` has a finished round's outcome."""

    brown: int
    playing: frozenset[int]
    """The seats that are to hand in an answer."""
    answers: tuple[Answer, ...] = ()
    """In seat order with Steve's last, and after the shuffle in reading order."""
    shuffled: bool = False
    read: int = 0
    """How many of the answers have been read out."""
    seeds: tuple[PlantedSeed, ...] = ()
    favoured: int | None = None
    """The index of the answer that the Picker chose."""
    late_winners: frozenset[int] = frozenset()
    """Seats that came back in this round with enough Brown Cards to win. They win when it ends."""

    def answer_by(self, author: int | None) -> Answer:
        """This author's answer, which has no cards if they have not handed one in."""
        for answer in self.answers:
            if answer.author == author:
                return answer
        return Answer(author, ())

    def cards_of(self, author: int | None) -> Cards:
        """The cards that this author has handed in, if any."""
        return self.answer_by(author).cards


class State(scoring.State, frozen=True, kw_only=True):
    header: Header
    deck: Deck
    greens: Pile
    browns: Pile
    hands: tuple[Cards, ...]
    """Each seat's Green Apples."""
    won: tuple[Cards, ...]
    """The Brown Cards that each seat has won."""
    face_up_browns: Cards = ()
    """The Brown Cards that lie face up for the Picker to choose between."""
    skipped_pickers: frozenset[int] = frozenset()
    """Pickers skipped since the last Brown Card was played. They sit out the next round."""
    round: Round | None = None
    """The round in play, or `None` between rounds."""
    just_judged: Round | None = None
    """The round that the Picker has just judged, until it is voided or the next round begins."""
    judged_rounds: tuple[Round, ...] = ()
    """Every round in which the Picker chose an answer, even if it was voided afterwards."""
    abandoned_rounds: tuple[Round, ...] = ()
    """Every round that was voided before the Picker chose."""

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "over"
        if self.round is None:
            return "choose"
        if not self.round.shuffled:
            return "answer"
        if self.round.read < len(self.round.answers):
            return "read"
        return "judge"

    @property
    def in_round(self) -> bool:
        return self.round is not None

    @property
    def awaited(self) -> tuple[int, ...]:
        if self.round is None or self.phase != "answer":
            return super().awaited
        return tuple(seat for seat in sorted(self.round.playing) if not self.round.cards_of(seat))

    @property
    def answered(self) -> frozenset[int]:
        if self.round is None:
            return frozenset()
        answers = self.round.answers
        return frozenset(answer.author for answer in answers if answer.author is not None)

    @property
    def contenders(self) -> tuple[int, ...]:
        contenders = super().contenders
        if self.round is None:
            return contenders
        return tuple(seat for seat in contenders if seat not in self.round.late_winners)

    @property
    def due_to_answer(self) -> frozenset[int]:
        """The seats that answer in the round in play or, between rounds, in the next one."""
        if self.round:
            return self.round.playing
        others = frozenset(self.living) - {self.picker}
        if others <= self.skipped_pickers:
            return others  # Someone has to answer, so nobody sits out.
        return others - self.skipped_pickers

    def is_watching(self, seat: int) -> bool:
        return seat != self.picker and seat not in self.due_to_answer

    @property
    def blanks(self) -> int:
        """How many blanks the Brown Card in play has, or 0 between rounds."""
        if self.round is None:
            return 0
        return self.brown_card(self.round).blanks

    def eden_cards(self, seat: int) -> Cards:
        """The cards that a player could throw away in the Garden of Eden now."""
        if self.players[seat].eden_used:
            return ()
        if self.round is None:
            return self.hands[seat]
        return without(self.hands[seat], self.round.cards_of(seat))

    def judged_round(self, number: int) -> Round:
        """The cards of the round with this number, counting from 1. Someone must have won it."""
        return self.judged_rounds[self.count_judged_before(number)]

    def count_judged_before(self, number: int) -> int:
        """How many rounds the Picker judged before the round with this number."""
        earlier = self.rounds[: number - 1]
        return sum(1 for round in earlier if round.winner is not None)

    @property
    def judged_answers(self) -> tuple[JudgedAnswer, ...]:
        """The answers of the round just judged, with their authors, who are no longer secret."""
        round = self.just_judged
        if round is None:
            return ()
        answers = []
        for index, answer in enumerate(round.answers):
            sentence = self.sentence(round, answer)
            author = self.author_name(answer.author)
            answers.append(JudgedAnswer(sentence, author, chosen=index == round.favoured))
        return tuple(answers)

    def author_name(self, author: int | None) -> str | None:
        """The name of the player at this seat. Steve stays `None`."""
        if author is None:
            return None
        return self.players[author].name

    @property
    def cards_read_out(self) -> dict[BrownCard | str, bool]:
        """Each card that the whole table has heard, and whether a player wrote its words.

        A Green Apple's key is its text. No card of the round in play is marked as written: Steve
        has no blank Green Apples, so the mark would tell the Picker which answers are not his.
        """
        rounds = self.judged_rounds + self.abandoned_rounds
        if self.round:
            rounds = (self.round, *rounds)
        cards: dict[BrownCard | str, bool] = {}
        for round in rounds:
            cards[self.brown_card(round)] = False
            is_finished = round is not self.round
            for answer in round.answers[: round.read]:
                for text in self.words(answer):
                    cards[text] = is_finished and text in answer.written
        return cards

    def brown_card(self, round: Round) -> BrownCard:
        return self.deck.prompts[round.brown]

    def is_blank(self, card: int) -> bool:
        """Whether a Green Apple is a blank one, for a player to write on."""
        return card >= self.greens.size

    def words(self, answer: Answer) -> tuple[str, ...]:
        """The text of each card of an answer."""
        written = iter(answer.written)
        texts = []
        for card in answer.cards:
            if self.is_blank(card):
                texts.append(next(written))
            else:
                texts.append(self.deck.answers[card])
        return tuple(texts)

    def sentence(self, round: Round, answer: Answer) -> Sentence:
        """The round's Brown Card with its blanks filled by this answer."""
        foreign_prompt = _any_in_spans((round.brown,), self.header.foreign_prompts)
        foreign_answer = _any_in_spans(answer.cards, self.header.foreign_answers)
        in_english = not foreign_prompt and not foreign_answer
        return Sentence(self.brown_card(round), self.words(answer), in_english)


def _any_in_spans(cards: Cards, spans: Spans) -> bool:
    return any(first <= card < end for first, end in spans for card in cards)


def without(cards: Cards, removed: Cards) -> Cards:
    if not removed:
        return cards
    return tuple(card for card in cards if card not in removed)
