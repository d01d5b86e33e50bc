"""Guessing "sweet or poison" while an apple is on offer.

A guess is no part of the game, so it is kept beside the record and not in it. It is about one
offer, and counts only if that offer is eaten: after a pass, the apple is turned again.
"""

from collections import Counter

from appledial.errors import Refused
from appledial.games.dearie import rules as dearie
from appledial.games.seats import seat_of
from appledial.store.settings import Guess, Guesses, OfferKey
from appledial.table.game import Game
from appledial.table.table import Table
from appledial.wording import guesses as words
from appledial.wording.story import Award


def _last_offer(number: int, round: dearie.Round) -> OfferKey:
    return OfferKey(number, len(round.turns), round.eater)


def open_offer(game: Game | None, name: str) -> OfferKey | None:
    """The offer that this player may guess about now, if there is one."""
    if game is None or not isinstance(game.state, dearie.State):
        return None
    state = game.state
    if state.round is None or state.phase != "decide":
        return None
    if seat_of(state.players, name) in (*state.round.holders, state.mover):
        return None
    return _last_offer(len(state.rounds), state.round)


def own_guess(table: Table, name: str, offer: OfferKey) -> bool | None:
    """Whether this player has guessed sweet. `None` if they have not guessed."""
    seat = seat_of(table.current().state.players, name)
    for guess in table.settings.guesses.made:
        if guess.seat == seat and guess.offer == offer:
            return guess.sweet
    return None


def make(table: Table, name: str, offer: OfferKey, sweet: bool) -> None:
    """Make a guess, or change it."""
    if offer != open_offer(table.game, name):
        raise Refused(words.CANNOT_GUESS)
    if own_guess(table, name, offer) == sweet:
        return
    seat = seat_of(table.current().state.players, name)
    # This replaces the player's guess at any earlier offer of the round, which cannot count now.
    made = table.settings.guesses.made
    kept = [old for old in made if old.seat != seat or old.offer.round != offer.round]
    table.settings.save_guesses(Guesses((*kept, Guess(offer, seat, sweet))))


def at_bite(table: Table, state: dearie.State, number: int) -> list[Guess]:
    """The guesses at the bite that ended this round, counting from 0. A void round has none."""
    round = state.rounds[number]
    if round.void:
        return []
    offer = _last_offer(number, round)
    return [guess for guess in table.settings.guesses.made if guess.offer == offer]


def best_guesser(table: Table, state: dearie.State) -> Award | None:
    """The award for being right most often. Fewest guesses breaks a tie."""
    made = Counter[int]()
    right = Counter[int]()
    for number, round in enumerate(state.rounds):
        for guess in at_bite(table, state, number):
            made[guess.seat] += 1
            if guess.is_right(round.face):
                right[guess.seat] += 1
    if not right:
        return None
    ranks = {seat: (right[seat], -made[seat]) for seat in sorted(right)}
    best = [seat for seat, rank in ranks.items() if rank == max(ranks.values())]
    names = [state.players[seat].name for seat in best]
    return words.best_guesser(names, right[best[0]], made[best[0]])
