"""A deck that stays as the JSON it is stored in, and makes a card only when one is asked for.

As Python's strings a deck can take five times the size of its file, and a Pi has 512 MB.
"""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from appledial.decks.cards import BrownCard, Deck, Pack, identity

Card = TypeVar("Card", BrownCard, str)
_BATCH = 200


class _Cards(Sequence[Card], Generic[Card]):
    """Raises `ValueError` for a card that is damaged, and `KeyError` for one that is left out."""

    def __init__(self, shape: type[Card], cards: Sequence[Raw] | Mapping[int, Raw], size: int):
        self.cards, self._size = cards, size
        self._decode: Any = msgspec.json.Decoder(shape).decode

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, number: Any) -> Any:
        return self._decode(self.cards[number])

    def __iter__(self) -> Iterator[Card]:
        return map(self.__getitem__, range(self._size))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))


class Stored(Struct, frozen=True):
    """The shape to decode a pack or a deck to. Its cards are views of the JSON, not copies."""

    prompts: list[Raw]
    answers: list[Raw]

    def deck(self) -> Deck:
        return Deck(
            _Cards(BrownCard, self.prompts, len(self.prompts)),
            _Cards(str, self.answers, len(self.answers)),
        )


class Excerpt(Struct, frozen=True):
    """Some of a deck's cards by their numbers, and its size. Stored as JSON."""

    sizes: tuple[int, int]
    prompts: dict[int, BrownCard]
    answers: dict[int, str]

    def deck(self) -> Deck:
        return Deck(
            _Cards(BrownCard, _each_encoded(self.prompts), self.sizes[0]),
            _Cards(str, _each_encoded(self.answers), self.sizes[1]),
        )


def _each_encoded(cards: Mapping[int, object]) -> dict[int, Raw]:
    return {number: Raw(encode(card)) for number, card in cards.items()}


class Mixed(Struct):
    """The prompts, or the answers, of several packs."""

    cards: dict[bytes, Raw] = {}
    """By their identities."""
    packs: list[range] = []
    """The numbers that each pack's cards have in the deck."""

    def add(self, cards: Iterable[Raw], texts: Iterable[str], banned: Container[bytes]) -> None:
        first = len(self.cards)
        for card, key in zip(cards, map(identity, texts), strict=True):
            if key not in banned:
                self.cards.setdefault(key, card)
        self.packs.append(range(first, len(self.cards)))


class Mixture(Struct, frozen=True):
    prompts: Mixed
    answers: Mixed

    def deck(self) -> Deck:
        return Stored([*self.prompts.cards.values()], [*self.answers.cards.values()]).deck()


def mixed(packs: Iterable[Stored], banned: Container[bytes] = ()) -> Mixture:
    """As `cards.mix`, less the cards with these identities."""
    mixture = Mixture(Mixed(), Mixed())
    for pack in packs:
        deck = pack.deck()
        mixture.prompts.add(pack.prompts, (card.text for card in deck.prompts), banned)
        mixture.answers.add(pack.answers, deck.answers, banned)
    return mixture


def stored(cards: Pack | Deck) -> Stored:
    return msgspec.json.decode(encode(cards), type=Stored)


def encode(value: object) -> bytes:
    """As JSON, with any such deck that is in it."""
    return msgspec.json.encode(value, enc_hook=lambda held: held.cards)


def pieces(whole: Pack | Deck) -> Iterator[bytes]:
    """What `encode` gives, a few cards at a time."""
    yield b'{"name":%b,' % encode(whole.name) if isinstance(whole, Pack) else b"{"
    for start, cards in ((b'"prompts":[', whole.prompts), (b'],"answers":[', whole.answers)):
        yield start
        held: Any = cards.cards if isinstance(cards, _Cards) else cards
        for at in range(0, len(held), _BATCH):
            yield (b"," if at else b"") + encode(held[at : at + _BATCH])[1:-1]
    yield b"]}"
