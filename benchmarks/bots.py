"""How the bots of Apple Dearie play: temperaments, tells, memory, and the choices left to a person.

`python -m benchmarks.bots` prints figures for "Bots" in docs/measurements.md. The games are played
on the rules alone, with our box. Nothing is timed.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from math import sqrt
from random import Random
from typing import get_args

import click
from msgspec.structs import replace

from appledial.games import seats
from appledial.games.dearie import bots, chances
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.bot_view import view_of
from appledial.games.dearie.box import shuffled
from appledial.games.dearie.trials import random_move
from appledial.games.names import BOT_NAMES, DEFAULT_NAMES
from appledial.lobby import boxes

Policy = Callable[[dearie.State, Random], dearie.Move]
Seating = dict[str, Policy]
"""How each player plays. The figures are about the first."""

ONE_CLICK_BOTS = BOT_NAMES[:3]
PEOPLE = DEFAULT_NAMES[:3]
SKILLS: tuple[bots.Skill, ...] = get_args(bots.Skill)


# Ways to play.


def bot(state: dearie.State, rng: Random, skill: bots.Skill) -> dearie.Move:
    return bots.take_turn(state, rng, rng, skill)


def forgetful_bot(state: dearie.State, rng: Random) -> dearie.Move:
    """A sharp bot who remembers no earlier offer."""
    if state.phase == "roll":
        return dearie.roll(rng)
    return bots.decide(replace(view_of(state), memory=()), rng, "sharp")


def person(state: dearie.State, rng: Random, reads_tells: bool = False) -> dearie.Move:
    """A stand-in for a person, who plays by rules of thumb.

    They give every skull to the leader, and every good face to whoever is last. They eat unless a
    skull is more likely than not, and on their last life only if it is less likely than not.
    """
    if state.round is None or state.phase in ("roll", "spin"):
        return random_move(state, rng)
    if state.phase == "offer":
        rivals = [state.players[seat] for seat in dearie.candidates(state)]
        rng.shuffle(rivals)  # To break ties.
        rivals.sort(key=lambda rival: rival.points)
        if state.round.turn.seen[-1] == "skull":
            return dearie.Offer(rivals[-1].name)
        return dearie.Offer(rivals[0].name)

    skull = chances.skull_odds_of(state.round.kind)
    sweet = 1 - skull
    if reads_tells:
        # A true tell is three times as likely as a false one.
        weight = (1 - bots.FALSE_TELL_RATE) / bots.FALSE_TELL_RATE
        if state.round.turn.tell == "skull":
            skull *= weight
        elif state.round.turn.tell == "sweet":
            sweet *= weight
    too_risky = skull > sweet or (skull == sweet and state.is_on_last_life(state.mover))
    if too_risky and not dearie.must_eat(state):
        return dearie.Pass()
    return dearie.Eat()


def one_click_game(policy: Policy, skill: bots.Skill) -> Seating:
    seating = {PEOPLE[0]: policy}
    for name in ONE_CLICK_BOTS:
        seating[name] = partial(bot, skill=skill)
    return seating


# Playing, and counting.


def play(seating: Seating, games: int, first: str | None = None) -> Counter[str]:
    """Totals over `games` games. Without `first`, each game's first witch is drawn at random."""
    rng = Random(1)
    box = boxes.our_box()
    names = tuple(seating)
    totals: Counter[str] = Counter()
    for _ in range(games):
        header = dearie.Header(
            format=seats.FORMAT,
            game=dearie.GAME,
            players=names,
            first=first or rng.choice(names),
            apples=shuffled(box, rng),
            bots=tuple(name for name in names if name in BOT_NAMES),
        )
        state = dearie.start(header)
        while state.ending is None:
            move = seating[names[state.mover]](state, rng)
            totals.update(_events(state, move))
            state = dearie.apply(state, move)
        if state.winners == (0,):
            totals["wins"] += 1
    return totals


def _events(state: dearie.State, move: dearie.Move) -> Iterator[str]:
    """What a move counts towards. All but the bites are about the first seat."""
    if isinstance(move, dearie.Eat):
        yield "bites"
        if dearie.must_eat(state):
            yield "forced bites"
        if 0 not in state.living:
            yield "rounds sat out"
    if state.mover != 0:
        return
    if state.phase == "offer" and len(dearie.candidates(state)) > 1:
        yield "choices of victim"
    if state.phase == "decide" and not dearie.must_eat(state):
        yield "eat-or-pass choices"
        if isinstance(move, dearie.Eat):
            yield "chosen bites"


def _wins(totals: Counter[str], games: int) -> str:
    share = totals["wins"] / games
    error = 2 * sqrt(share * (1 - share) / games)
    return f"wins {share:.1%} ± {error:.1%}"


# The parts.


def temperaments(games: int) -> Iterator[str]:
    """A bot of each temperament and skill, among three random players."""
    for skill in SKILLS:
        for name in ONE_CLICK_BOTS:
            seating: Seating = {name: partial(bot, skill=skill)}
            totals = play(seating | dict.fromkeys(PEOPLE, random_move), games)
            eats = totals["chosen bites"] / totals["eat-or-pass choices"]
            yield f"{name}, {skill}: {_wins(totals, games)}, eats {eats:.0%} of the time"


def one_click(games: int) -> Iterator[str]:
    """One person against the three bots of the one-click game, deaf to tells and reading them."""
    for skill in SKILLS:
        for label, reads_tells in (("Ignoring", False), ("Reading", True)):
            seating = one_click_game(partial(person, reads_tells=reads_tells), skill)
            totals = play(seating, games, first=PEOPLE[0])
            yield f"{label} the tells of {skill} bots: {_wins(totals, games)}"
            for event in ("bites", "eat-or-pass choices", "choices of victim", "rounds sat out"):
                yield f"  {event} in a game: {totals[event] / games:.1f}"
            yield f"  bites that are forced: {totals['forced bites'] / totals['bites']:.0%}"


def memory(games: int) -> Iterator[str]:
    """A sharp bot with and without her memory, among three players with a habit or with none."""
    policies: dict[str, Policy] = {"With": partial(bot, skill="sharp"), "Without": forgetful_bot}
    rivals: dict[str, Policy] = {"players with a habit": person, "random players": random_move}
    for kind, rival in rivals.items():
        for label, policy in policies.items():
            # Circe holds no grudges, so her memory serves only to judge an offer.
            totals = play({"Circe": policy} | dict.fromkeys(PEOPLE, rival), games)
            yield f"{label} memory, among {kind}: {_wins(totals, games)}"


PARTS = {"temperaments": temperaments, "one-click": one_click, "memory": memory}


@click.command()
@click.argument("part", type=click.Choice(list(PARTS)))
@click.option("--games", default=20_000, help="For each figure.")
def main(part: str, games: int) -> None:
    for line in PARTS[part](games):
        click.echo(line)


if __name__ == "__main__":
    main()
