"""The referee's Rotten Apples with dealt cards. A card is known by its mark."""

from collections.abc import Iterator
from typing import Self

from scripts.soak import Json
from scripts.soak.cards import Cards, cards_in
from scripts.soak.referee.game import Moment, Step, mend_deed
from scripts.soak.referee.rotten import Rotten

HAND = 10
_DUE = {"play-brown": "choose", "hand-in": "answer", "read": "read", "favour": "judge"}


class DealtCards(Rotten):
    def __init__(self, header: Json) -> None:
        super().__init__(header)
        self.hands: dict[str, frozenset[str]] = {}
        self.face_up: Cards = ()
        self.judged: tuple[tuple[Cards, str | None, bool], ...] = ()
        self.opened = set[Step]()
        self._clear_round()

    def _clear_round(self) -> None:
        self.brown: Cards = ()
        self.late_winners = set()
        self.playing = set[str]()
        self.given: dict[str | None, Cards] = {}
        """The answers before the shuffle, by author. `None` is Steve."""
        self.pile: list[tuple[str | None, Cards]] = []
        """The answers after the shuffle, in reading order."""
        self.read = 0

    @property
    def _in_round(self) -> bool:
        return bool(self.brown)

    @property
    def _phase(self) -> str:
        if not self._in_round:
            return "choose"
        if not self.pile:
            return "answer"
        return "read" if self.read < len(self.pile) else "judge"

    @property
    def _last_read(self) -> Cards:
        return self.brown + self.pile[self.read - 1][1] if self.read else ()

    def _watching(self, name: str) -> bool:
        return self._in_round and name != self.leader and name not in self.playing

    def _marks(self, pile: str, cards: list[int]) -> Cards:
        return cards_in([self.header["deck"][pile][card] for card in cards])

    def _draw(self, cards: list[int]) -> Cards:
        drawn = self._marks("answers", cards)
        assert not set(drawn) & set().union(*self.hands.values()), f"{drawn} came out of a hand"
        return drawn

    def deal(self, move: Json) -> None:
        if move["move"] == "deal":
            name = move["player"]
            self.hands[name] = self.hands.get(name, frozenset()).union(self._draw(move["cards"]))
            assert len(self.hands[name]) == HAND, f"{move} does not make a hand of {HAND}"
        elif move["move"] == "turn-up":
            self.face_up += self._marks("prompts", move["cards"])
            assert len(self.face_up) == 2, f"{move} does not make two Brown Cards"
        elif move["move"] == "draw-steve":
            assert self._in_round and None not in self.given, f"{move} was not due"
            self.given[None] = self._draw(move["cards"])
        else:
            self._shuffle(move["order"])

    def _shuffle(self, order: list[int]) -> None:
        assert set(self.given) == {*self.playing, None}, "a shuffle came before all were in"
        authors = [*(name for name in self.seats if name in self.playing), None]
        self.pile = [(authors[place], self.given[authors[place]]) for place in order]
        for name in self.playing:
            self.hands[name] -= set(self.given[name])
        self.given = {}

    def _play(self, move: Json) -> Step:
        kind = move["move"]
        picker = self.leader
        assert _DUE.get(kind) == self._phase, f"{self._phase} was due, not {move}"
        if kind == "play-brown":
            self.brown = self._marks("prompts", [move["card"]])
            assert self.brown[0] in self.face_up, f"{self.brown} was not face up"
            self.face_up = tuple(card for card in self.face_up if card not in self.brown)
            self.playing = set(self.living) - {picker}
            self.judged = ()
            return "brown", picker, self.brown
        if kind == "hand-in":
            name = move["player"]
            cards = self._marks("answers", move["cards"])
            assert name in self.playing and set(cards) <= self.hands[name], f"{move} is not theirs"
            assert self.given.get(name) != cards, f"{move} came twice"
            self.given[name] = cards
            return "hand-in", name, cards
        if kind == "read":
            before = self._last_read
            self.read += 1
            return "read", picker, before
        self._favour(move["answer"])
        return "favour", picker, move["answer"]

    def _favour(self, place: int) -> None:
        answers = enumerate(self.pile)
        self.judged = tuple((self.brown + cards, who, at == place) for at, (who, cards) in answers)
        self.opened |= {(self.round, cards, who) for cards, who, _ in self.judged}
        self._award(self.pile[place][0])

    def _end_round(self) -> None:
        """Answers that were not read out go back to the hands of those who are still playing."""
        for author, cards in self.pile[self.read :]:
            if author in self.playing:
                self.hands[author] |= set(cards)
        self.round += 1
        self._clear_round()

    def _mend(self, move: Json) -> None:
        super()._mend(move)
        name = move["player"]
        if move["move"] == "eden":
            thrown = self._marks("answers", move["cards"])
            free = self.hands[name] - set(self.given.get(name, ()))
            assert set(thrown) <= free and len(move["drawn"]) == len(thrown), f"{move} is no swap"
            self.hands[name] = self.hands[name].union(self._draw(move["drawn"])) - set(thrown)
            self.deed = mend_deed(move | {"cards": thrown})
        elif move["move"] == "join" and self._in_round:
            if self.seats[name].points >= self.target:
                self.late_winners.add(name)
        elif move["move"] == "leave" and name in self.playing:
            self.playing.remove(name)
            self.given.pop(name, None)
            if not self.playing and not self.pile:
                self._end_round()

    def undoable(self, mends: list[Json], facts: Json) -> Iterator[Self]:
        return self._each_legal([move for move in mends if move["move"] == "correct"])

    def moments(self) -> list[Moment]:
        facts = self._told(self._phase) | {"judged": self.judged}
        if self.over:
            facts |= {"brown": (), "face_up": (), "handed_in": [], "read": []}
            public = frozenset(cards_in(facts))
            return [Moment(facts, public=public, opened=frozenset(self.opened))]
        read = self.pile[: self.read]
        facts["brown"] = self.brown
        facts["face_up"] = () if self._in_round else self.face_up
        facts["handed_in"] = sorted(self.playing.intersection(self.given))
        facts["read"] = [self.brown + cards for _, cards in read]
        hands = {name: self.hands.get(name, frozenset()) for name in self.living}
        authors = tuple(who for who, _ in read)
        return [Moment(facts, self._asks(), frozenset(cards_in(facts)), hands, authors)]

    def _asks(self) -> tuple[Step, ...]:
        match self._phase:
            case "choose":
                return (("brown", self.leader, self.face_up),)
            case "answer":
                return tuple(("hand", name, None) for name in self.playing.difference(self.given))
            case "read":
                return (("read", self.leader, self._last_read),)
            case _:
                return (("favour", self.leader, cards_in(self.pile)),)
