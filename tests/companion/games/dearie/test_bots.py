from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games.dearie import rules as dearie
from appledial.games.dearie import trials
from appledial.games.dearie.bots import bot_move, view_of
from appledial.games.dearie.box import POINTS, Apple
from appledial.lobby import boxes
from tests.support.random_play import legal_move, mending_move, random_header
from tests.support.records import apple, correct, only, pick, play, roll, spin, turn
from tests.support.records import dearie_header as header

RED = apple("red", "skull")


def choices(state):
    rng = Random(0)
    return Counter(bot_move(state, rng) for _ in range(200))


def with_other_secrets(header, rng):
    """The same game as far as the table can tell."""

    def ring(faces):
        if header.house.hidden_colours:
            return tuple(rng.choices(list(POINTS), k=rng.randint(2, 24)))
        return tuple(rng.sample(faces, len(faces)))

    rings = [ring(each.faces) for each in header.apples]
    return replace(header, apples=tuple(Apple(r, rng.randrange(len(r))) for r in rings))


def test_a_bots_move_depends_on_no_secret_but_the_face_that_it_has_just_seen():
    other_faces = 0
    for seed in range(150):
        rng = Random(seed)
        opening = random_header(rng, "dearie")
        state, twin = dearie.start(opening), dearie.start(with_other_secrets(opening, rng))
        while not state.ending and state.players == twin.players:
            differ = state.phase in ("offer", "decide") and (
                state.round.turn.seen[-1] != twin.round.turn.seen[-1]
            )
            other_faces += differ and state.phase == "decide"
            if state.phase != "roll" and not (differ and state.phase == "offer"):
                assert view_of(state) == view_of(twin)
                assert bot_move(state, Random(seed)) == bot_move(twin, Random(seed))
            move = legal_move(state, rng)
            other = dearie.Spin(rng.choice(("cw", "ccw"))) if state.phase == "spin" else move
            state, twin = dearie.apply(state, move), dearie.apply(twin, other)
    assert other_faces > 100


def test_bots_finish_games_under_any_house_rules_box_and_mending():
    endings = set()
    for seed in range(60):
        rng = Random(seed)
        state = dearie.start(random_header(rng, "dearie"))
        while not state.ending:
            if rng.random() < 0.05:
                try:
                    state = dearie.apply(state, mending_move(state, rng))
                except Refused:
                    continue
            else:
                mover = legal_move if state.phase == "roll" else bot_move
                state = dearie.apply(state, mover(state, rng))
        endings.add(state.ending)
    assert endings >= {"points", "last-standing", "no-apples"}


def test_a_bot_aims_skulls_at_the_leader_and_apples_elsewhere_but_bluffs_with_both():
    leader = correct("Ben", points=9)
    apple_up, skull_up = (play(header(RED, RED), leader, pick(0), roll(n), spin()) for n in (2, 1))
    assert (apple_up.round.turn.seen[-1], skull_up.round.turn.seen[-1]) == ("red", "skull")
    assert 115 < choices(skull_up)[dearie.Offer("Ben")] < 150
    assert 50 < choices(apple_up)[dearie.Offer("Ben")] < 85


def test_a_bot_spins_both_ways():
    assert len(choices(play(header(RED), pick(0), roll(2)))) == 2


@pytest.mark.parametrize(
    ("standing", "move"),
    [(correct("Ben", points=9), dearie.Eat()), (correct("Ben", poison=2), dearie.Pass())],
)
def test_a_bot_bites_for_the_win_but_not_for_little_with_its_last_life(standing, move):
    risky = apple("yellow", "skull")
    assert set(choices(play(header(risky, risky), standing, pick(0), *turn("Ben")))) == {move}


def test_a_bot_picks_the_apple_that_is_worst_to_be_given():
    state = play(header(only("purple"), apple("green", "skull", "skull"), RED))
    assert set(choices(state)) == {dearie.Pick(1)}


def test_the_table_rolls_the_die():
    with pytest.raises(ValueError, match="roll phase"):
        bot_move(play(header(), pick(0)), Random(0))


@pytest.mark.parametrize("players", [3, 6])
def test_a_bot_beats_random_play(players):
    figures = trials.run(trials.Trial(boxes.our_box(), players, games=250, seed=1, bots=1))
    _, at_least, _ = trials.bot_share(figures)
    assert at_least > 1 / players
