"""Finished games for the history's tests."""

from contextlib import suppress
from datetime import datetime
from functools import reduce
from random import Random

from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.dearie import rules as dearie
from appledial.history.summary import summarise
from appledial.store import records
from appledial.store.finished_games import FinishedGames
from tests.support.headers import THREE, dearie_header, showing
from tests.support.random_play import next_move, random_header


def random_game(seed, kind, mending=0.0):
    rng = Random(seed)
    return played_out(replace(random_header(rng, kind), practice=False), rng, mending)


def played_out(header, rng, mending=0.0):
    state, moves = rulebook.start(header), []
    while not state.ending:
        move = next_move(state, rng, mending)
        with suppress(Refused):
            state = rulebook.apply(state, move)
            moves.append(move)
    return header, moves


def final_state(header, moves):
    return reduce(rulebook.apply, moves, rulebook.start(header))


def store(database, games):
    """File games as the table does, but with one sync for them all."""
    with database.transaction():
        for header, moves in games:
            game = records.create(database, header, datetime.now())
            records.add_moves(database, game, 0, moves)
            FinishedGames(database).add_summary(game, summarise(final_state(header, moves)), moves)


def offer(to, roll=3):
    return [dearie.Roll(roll), dearie.Spin("cw"), dearie.Offer(to)]


def poisoning(players=THREE):
    """The first player poisons the second, and the third wins on a bite that she cannot refuse."""
    first, second, third = players
    moves = [
        *(dearie.Pick(0), *offer(second), dearie.Eat()),
        *(dearie.Pick(1), *offer(first, 5), dearie.Pass(), *offer(third, 2), dearie.Eat()),
    ]
    return dearie_header(showing("skull", "red"), players=players), moves
