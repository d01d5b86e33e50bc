"""Whole games to measure: who sits down, and what they do next."""

from itertools import cycle, product
from random import Random

from appledial.games import rulebook
from appledial.games.dearie import bots
from appledial.games.dearie import rules as dearie
from appledial.games.rotten import dealt_moves, dealt_state, real_cards, scoring
from appledial.games.rulebook import Move, State
from appledial.lobby import starting
from appledial.store.roster import Person, Roster
from appledial.table.table import Table

NAMES = ("Ana", "Benedict", "Cy", "Deepika", "Eli", "Françoise", "Gus", "美咲")
"""The Japanese name makes the dial load its largest font."""
KINDS = ("apple-dearie", "real-cards", "phones")


def evening(games: int) -> list[tuple[int, str]]:
    """Players and kind of each game: the three kinds in turn, at tables of 4 and of 8."""
    settings = cycle(product((4, 8), KINDS))
    return [next(settings) for _ in range(games)]


def begin(table: Table, kind: str, names: list[str]) -> None:
    table.clear()
    people = tuple(Person(name) for name in names)
    table.save_roster(Roster(people, table.roster.regulars, phones={n: n for n in names}))
    game = dearie.GAME if kind == dearie.GAME else scoring.GAME
    starting.start(table, rulebook.find(game, kind == "phones"))


def next_move(state: State, rng: Random) -> Move:
    if isinstance(state, dearie.State):
        return bots.take_turn(state, rng, rng)
    if isinstance(state, dealt_state.State):
        return _on_phones(state, rng)
    assert isinstance(state, real_cards.State)
    if state.phase == "prompt":
        return real_cards.Prompt(rng.randint(1, 2))
    others = [seat for seat in state.living if seat != state.picker]
    return real_cards.Award(state.players[rng.choice(others)].name)


def _on_phones(state: dealt_state.State, rng: Random) -> Move:
    round = state.round
    if round is None:
        return dealt_moves.PlayBrown(rng.choice(state.face_up_browns))
    if state.phase == "answer":
        seat = rng.choice(state.awaited)
        cards = rng.sample(state.hands[seat], state.blanks)
        return dealt_moves.HandIn(state.players[seat].name, tuple(cards))
    if state.phase == "read":
        return dealt_moves.Read()
    return dealt_moves.Favour(rng.randrange(len(round.answers)))
