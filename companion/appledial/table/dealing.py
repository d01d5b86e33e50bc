"""The deck from one game to the next: stacking it for a new one, and remembering what was dealt."""

from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from appledial.decks.cards import identity
from appledial.decks.encoded import Stored, mixed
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
    """At a game's end, in its transaction. It may be reopened, so only what was heard is shown."""
    dealt = set(map(identity, dealt_texts(state.deck, moves)))
    prompts = (state.brown_card(round).text for round in state.heard)
    answers = (text for round in state.heard for one in round.answers for text in state.words(one))
    heard = dealt & set(map(identity, chain(prompts, answers)))
    if not state.decided:  # Or a false start would use up the cards that were typed for tonight.
        dealt -= _typed(packs) - heard
    packs.notes.note_dealt(game, dealt)
    _reveal(packs, heard)


def put_away(packs: PackStore, game: int) -> bool:
    """Shelve the rest of the guests' cards that this game dealt. False if there are none."""
    dealt = packs.notes.last_dealt() if packs.guests else {}
    return _reveal(packs, {card for card in dealt if dealt[card] == game})


def _reveal(packs: PackStore, cards: set[bytes]) -> bool:
    if shown := [added for added in packs.guests if identity(added.card.text) in cards]:
        packs.notes.drop_guests(shown)
        shelve(packs, GUESTS_PACK, [added.card for added in shown])
    return bool(shown)


def _typed(packs: PackStore) -> set[bytes]:
    """The cards that came from no file."""
    made = chain(*map(packs.from_source, ("", GUESTS_PACK.source, KEPT_PACK.source)))
    typed = mixed([*(packs.cards(pack.id) for pack in made), packs.waiting()], packs.bans)
    return {*typed.prompts.cards, *typed.answers.cards}


def shelve(packs: PackStore, into: Gathering, cards: Sequence[AnyCard]) -> None:
    found = packs.from_source(into.source)
    held = packs.cards(found[0].id) if found else Stored([], [])
    for card in cards:
        put_in(card, held)
    if found:
        packs.rewrite(found[0].id, held)
    else:
        packs.make(into.name, into.source, held.deck())
