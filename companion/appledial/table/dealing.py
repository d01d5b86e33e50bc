"""The deck from one game to the next: stacking it for a new one, and remembering what was dealt."""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from appledial.decks.cards import Deck, identity
from appledial.decks.encoded import Stored
from appledial.decks.typed import AnyCard, put_in
from appledial.decks.vocabulary import is_english
from appledial.games.house import House
from appledial.games.rotten import dealt_moves, stacking
from appledial.games.rulebook import Move
from appledial.store.packs import PackStore

GUESTS_PACK = "Guests' cards", "guests' phones"


def stacked_deck(packs: PackStore, players: int, house: House, rng: Random) -> dict[str, object]:
    """The fields of a header that hold the cards."""
    mixture, dealt = packs.mixture(), packs.notes.last_dealt()
    deck, prompts, answers = mixture.deck(), mixture.prompts, mixture.answers
    ours = sum(pack.builtin for pack in packs.chosen)
    browns, greens = ([dealt.get(card, 0) for card in kind.cards] for kind in (prompts, answers))
    foreign = [
        (brown, green)
        for brown, green in zip(prompts.packs[ours:], answers.packs[ours:], strict=True)
        if not is_english(
            chain((deck.prompts[n].text for n in brown), (deck.answers[n] for n in green))
        )
    ]
    return {
        "deck": deck,
        "brown_order": stacking.browns(browns, prompts.packs[ours:], house, rng),
        "green_order": stacking.greens(greens, answers.packs[ours:], players, house, rng),
        "foreign_prompts": tuple((span.start, span.stop) for span, _ in foreign),
        "foreign_answers": tuple((span.start, span.stop) for _, span in foreign),
    }


def remember(packs: PackStore, game: int, deck: Deck, moves: Sequence[Move]) -> None:
    """At a game's end, in its transaction. The guests' cards that it dealt are secret no more."""
    dealt = set(map(identity, dealt_cards(deck, moves)))
    packs.notes.note_dealt(game, dealt)
    if shown := [added for added in packs.guests if identity(added.card.text) in dealt]:
        packs.notes.drop_guests(shown)
        shelve(packs, *GUESTS_PACK, [added.card for added in shown])


def shelve(packs: PackStore, name: str, source: str, cards: Sequence[AnyCard]) -> None:
    """Into the pack from this source, which is made if need be."""
    found = packs.from_source(source)
    held = packs.cards(found[0].id) if found else Stored([], [])
    for card in cards:
        put_in(card, held)
    if found:
        packs.rewrite(found[0].id, held)
    else:
        packs.make(name, source, held.deck())


def dealt_cards(deck: Deck, moves: Sequence[Move]) -> Iterator[str]:
    for move in moves:
        if isinstance(move, dealt_moves.TurnUp):
            yield from (deck.prompts[card].text for card in move.cards)
        elif isinstance(move, dealt_moves.Deal | dealt_moves.DrawSteve):
            yield from (deck.answers[card] for card in move.cards)
        elif isinstance(move, dealt_moves.Eden):
            yield from (deck.answers[card] for card in move.drawn)
