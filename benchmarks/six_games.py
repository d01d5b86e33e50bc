"""Which cards are dealt over a night of six games, and whether that gives Steve's answer away.

`python -m benchmarks.six_games` prints the figures under "Dealing" in docs/measurements.md. Eight
players choose at random, on a real table and database. Nothing is timed.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

import click
from msgspec import Struct

from appledial.decks.typed import AnyCard
from appledial.games.rotten import dealt_state
from appledial.games.rotten.dealt_moves import dealt_texts
from appledial.shelf import editing
from appledial.shelf.packs import edit_shelf, name_pack
from appledial.store.database import Database
from appledial.table.table import Table
from benchmarks.games import NAMES, begin, next_move

GAMES = 6
TYPED = 8
"""Green Apples that are typed before each game: one for each player."""


class Heard(Struct):
    steves: bool
    typed: bool
    returning: bool


class Played(Struct):
    dealt: set[str]
    returning: set[str]
    typed: set[str]
    """The cards that were typed just before this game."""
    unseen: int
    """Green Apples that no game has dealt, once this one is over."""
    rounds: list[list[Heard]]


SUSPICIONS: dict[str, Callable[[Heard], bool]] = {
    "a typed card": lambda answer: answer.typed,
    "a card that is not typed": lambda answer: not answer.typed,
    "a card from an earlier game": lambda answer: answer.returning,
    "a card from no earlier game": lambda answer: not answer.returning,
}


def six_games(folder: Path, seed: int, packs: int = 3) -> list[Played]:
    """Play one night with the first `packs` built-in packs, restarting before each game."""
    rng, games = Random(seed), list[Played]()
    for number in range(GAMES):
        with closing(Database(folder)) as database:
            table = Table(database, rng)
            with edit_shelf(table) as store:
                for pack in store.listings[packs:3]:
                    store.choose(pack.id, False)
            own = name_pack(table, f"Before game {number}", None)
            typed = {f"in-joke {number}.{n}" for n in range(TYPED)}
            for text in sorted(typed):
                editing.save(table, own, AnyCard(text), None)
            begin(table, "phones", list(NAMES))
            while table.playing:
                table.play(next_move(table.current().state, rng))
            games.append(_played(table, typed, games))
    return games


def _played(table: Table, typed: set[str], earlier: Sequence[Played]) -> Played:
    game, before = table.current(), set[str]().union(*(each.dealt for each in earlier))
    state, every_typed = game.state, typed.union(*(each.typed for each in earlier))
    assert isinstance(state, dealt_state.State)

    def heard(answer: dealt_state.Answer) -> Heard:
        words = set(state.words(answer))
        return Heard(answer.author is None, bool(words & every_typed), bool(words & before))

    dealt = set(dealt_texts(state.deck, game.moves))
    rounds = [list(map(heard, round.answers)) for round in state.judged_rounds]
    return Played(dealt, dealt & before, typed, table.packs.counts.unseen_answers, rounds)


def finds(games: Sequence[Played], suspect: Callable[[Heard], bool]) -> list[float]:
    """A Picker's chance of finding Steve, in each round where `suspect` narrows the choice."""
    rounds = (round for game in games for round in game.rounds)
    narrowed = ((round, list(filter(suspect, round))) for round in rounds)
    return [
        fmean(answer.steves for answer in suspects)
        for round, suspects in narrowed
        if 0 < len(suspects) < len(round)
    ]


def _report(decks: dict[str, list[list[Played]]]) -> Iterator[str]:
    for deck, nights in decks.items():
        nths = zip(*nights, strict=True)
        shares = (fmean(len(game.returning) / len(game.dealt) for game in nth) for nth in nths)
        yield f"{deck}, cards dealt before: " + ", ".join(f"{share:.0%}" for share in shares)
    nights = [night for each in decks.values() for night in each]
    waits = Counter(
        next((number for number, game in enumerate(night, 1) if card in game.dealt), None)
        for night in nights
        for card in night[0].typed
    )
    for number, count in waits.most_common():
        yield f"Typed before game 1, and dealt in game {number}: {count / waits.total():.1%}"
    for name, suspect in SUSPICIONS.items():
        chances = finds([game for night in nights for game in night], suspect)
        error = 2 * stdev(chances) / len(chances) ** 0.5
        yield f"Suspecting {name}: {fmean(chances):.1%} ± {error:.1%} in {len(chances):,} rounds"


@click.command()
@click.option("--nights", default=200, help="With each deck.")
def main(nights: int) -> None:
    decks: dict[str, list[list[Played]]] = {}
    for deck, packs in (("All three packs", 3), ("Everyday alone", 1)):
        for seed in range(packs * nights, (packs + 1) * nights):
            with TemporaryDirectory() as folder:
                decks.setdefault(deck, []).append(six_games(Path(folder), seed, packs))
    click.echo("\n".join(_report(decks)))


if __name__ == "__main__":
    main()
