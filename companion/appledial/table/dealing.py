"""The deck from one game to the next: stacking it for a new one, and remembering what was dealt."""

from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from appledial.decks.cards import identity
from appledial.decks.encoded import Stored
from appledial.decks.typed import AnyCard, put_in
from appledial.decks.vocabulary import is_english
from appledial.games.house import House
from appledial.games.rotten import stacking
from appledial.games.rotten.dealt_moves import dealt_texts
from appledial.games.rotten.dealt_state import State
from appledial.games.rulebook import Move
from appledial.store.packs import PackStore


class Gathering(NamedTuple):
    """A pack that the table makes by itself. It is known by its source, since it can be renamed."""

    name: str
    source: str


GUESTS_PACK = Gathering("Guests' cards", "guests' phones")
KEPT_PACK = Gathering("Kept answers", "blank Green Apples")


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


def remember(packs: PackStore, game: int, state: State, moves: Sequence[Move]) -> None:
    """At a game's end, in its transaction. The guests' cards that it dealt are secret no more."""
    dealt = set(map(identity, dealt_texts(state.deck, moves)))
    if not state.decided:  # Or a false start would use up the cards that were typed for tonight.
        held = (card for hand in state.hands for card in hand if not state.is_blank(card))
        dealt -= {identity(state.deck.answers[card]) for card in held} & _typed(packs)
    packs.notes.note_dealt(game, dealt)
    if shown := [added for added in packs.guests if identity(added.card.text) in dealt]:
        packs.notes.drop_guests(shown)
        shelve(packs, GUESTS_PACK, [added.card for added in shown])


def _typed(packs: PackStore) -> set[bytes]:
    """The Green Apples that came from no file."""
    made = chain(*map(packs.from_source, ("", GUESTS_PACK.source, KEPT_PACK.source)))
    shelved = (text for pack in made for text in packs.cards(pack.id).deck().answers)
    return set(map(identity, chain(shelved, (added.card.text for added in packs.guests))))


def shelve(packs: PackStore, into: Gathering, cards: Sequence[AnyCard]) -> None:
    found = packs.from_source(into.source)
    held = packs.cards(found[0].id) if found else Stored([], [])
    for card in cards:
        put_in(card, held)
    if found:
        packs.rewrite(found[0].id, held)
    else:
        packs.make(into.name, into.source, held.deck())
