from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games.dearie import rules as dearie
from appledial.games.dearie import trials
from appledial.games.dearie.bot_view import view_of
from appledial.games.dearie.bots import bot_move, take_turn
from appledial.games.dearie.box import POINTS, Apple
from appledial.games.dearie.characters import character_of
from appledial.games.dearie.memory import SeenOffer
from appledial.games.names import BOT_NAMES
from appledial.lobby import boxes
from tests.support.random_play import legal_move, mending_move, random_header
from tests.support.records import (
    EAT,
    PASS,
    VOID,
    apple,
    bite,
    correct,
    leave,
    move,
    only,
    pick,
    play,
    roll,
    spin,
    turn,
)
from tests.support.records import dearie_header as header

RED = apple("red", "skull")


def choices(state, skill="sharp"):
    rng = Random(0)
    return Counter(bot_move(state, rng, skill) for _ in range(200))


def table_with(bot, *apples):
    """A header in which Ana, Ben and Cy play against this bot."""
    return header(*apples) | {"players": ["Ana", "Ben", "Cy", bot], "bots": [bot]}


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
    remembered = 0
    for seed in range(150):
        rng = Random(seed)
        skill = rng.choice(("gentle", "sharp"))
        opening = random_header(rng, "dearie")
        opening = replace(opening, bots=opening.players)
        state, twin = dearie.start(opening), dearie.start(with_other_secrets(opening, rng))
        while not state.ending and state.players == twin.players:
            differ = state.phase in ("offer", "decide") and (
                state.round.turn.seen[-1] != twin.round.turn.seen[-1]
            )
            other_faces += differ and state.phase == "decide"
            if state.phase != "roll" and not (differ and state.phase == "offer"):
                assert view_of(state) == view_of(twin)
                mine = take_turn(state, Random(seed), rng, skill)
                assert mine == take_turn(twin, Random(seed), rng, skill)
                remembered += bool(view_of(state).memory)
            made = other = legal_move(state, rng)
            if state.phase == "spin":
                other = dearie.Spin(rng.choice(("cw", "ccw")))
            elif state.phase == "offer":
                made, other = replace(made, tell="skull"), replace(made, tell="sweet")
            state, twin = dearie.apply(state, made), dearie.apply(twin, other)
    assert other_faces > 100
    assert remembered > 100


def test_bots_finish_games_under_any_house_rules_box_and_mending():
    endings = set()
    for seed in range(60):
        rng = Random(seed)
        skill = rng.choice(("gentle", "sharp"))
        opening = random_header(rng, "dearie")
        state = dearie.start(replace(opening, bots=opening.players))
        while not state.ending:
            if rng.random() < 0.05:
                try:
                    state = dearie.apply(state, mending_move(state, rng))
                except Refused:
                    continue
            else:
                state = dearie.apply(state, take_turn(state, rng, rng, skill))
        endings.add(state.ending)
    assert endings >= {"points", "last-standing", "no-apples"}


def test_a_bot_aims_skulls_at_the_leader_and_apples_elsewhere_but_bluffs_with_both():
    leader = correct("Ben", points=9)
    apple_up, skull_up = (play(header(RED, RED), leader, pick(0), roll(n), spin()) for n in (2, 1))
    assert (apple_up.round.turn.seen[-1], skull_up.round.turn.seen[-1]) == ("red", "skull")
    assert 150 < choices(skull_up)[dearie.Offer("Ben")] < 185
    assert 15 < choices(apple_up)[dearie.Offer("Ben")] < 50


def test_a_bot_spins_both_ways():
    assert len(choices(play(header(RED), pick(0), roll(2)))) == 2


@pytest.mark.parametrize("skill", ["gentle", "sharp"])
@pytest.mark.parametrize(
    ("standing", "answer"),
    [(correct("Ben", points=9), dearie.Eat()), (correct("Ben", poison=2), dearie.Pass())],
)
def test_a_bot_bites_for_the_win_but_not_for_little_with_its_last_life(standing, answer, skill):
    risky = apple("yellow", "skull")
    state = play(header(risky, risky), standing, pick(0), *turn("Ben"))
    assert set(choices(state, skill)) == {answer}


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


def test_a_gentle_bot_wins_about_an_even_share():
    trial = trials.Trial(boxes.our_box(), players=4, games=300, seed=1, bots=1, skill="gentle")
    share, _, _ = trials.bot_share(trials.run(trial))
    assert 0.2 < share < 0.3


def test_a_gentle_bot_gives_someone_their_last_skull_only_as_a_bluff():
    state = play(header(RED), correct("Ben", points=10, poison=2), pick(0), roll(1), spin())
    assert 5 < choices(state, "gentle")[dearie.Offer("Ben")] < 30
    assert choices(state, "sharp")[dearie.Offer("Ben")] > 150


# Temperaments.


@pytest.mark.parametrize("skill", ["gentle", "sharp"])
def test_bold_circe_eats_what_wary_hecate_passes(skill):
    def bites(bot):
        state = play(table_with(bot, RED), pick(0), *turn(bot))
        return choices(state, skill)[dearie.Eat()]

    assert bites("Circe") > 100
    assert bites("Hecate") < 40


@pytest.mark.parametrize("skill", ["gentle", "sharp"])
def test_spiteful_morgana_saves_her_skulls_for_whoever_poisoned_her(skill):
    def offers_to_ana(bot):
        opening = table_with(bot, only("skull"), only("skull"))
        state = play(opening, correct("Ben", points=8), *bite(0, bot), pick(1), roll(1), spin())
        return choices(state, skill)[dearie.Offer("Ana")]

    assert offers_to_ana("Morgana") > 160
    assert offers_to_ana("Circe") < 90


def test_each_bot_name_is_its_own_character_and_any_other_name_always_gets_the_same_one():
    assert tuple(map(character_of, BOT_NAMES)) == BOT_NAMES
    assert character_of("BABA  yaga") == "Baba Yaga"
    assert list(map(character_of, ["Mildred", "Agnes", "美咲"])) == ["Sycorax", "Alcina", "Circe"]


# Tells.


@pytest.mark.parametrize(("face", "false_tell"), [("skull", "sweet"), ("red", "skull")])
def test_a_tell_is_false_about_one_time_in_four(face, false_tell):
    state = play(header(only(face), bots=["Ana"]), pick(0), roll(1), spin())
    rng = Random(0)
    tells = Counter(take_turn(state, rng, rng).tell for _ in range(400))
    assert set(tells) == {"skull", "sweet"}
    assert 80 < tells[false_tell] < 120


def test_a_bot_who_must_ask_again_gives_no_second_clue():
    asked = [pick(0), roll(1), spin(), move("offer", to="Ben", tell="skull")]
    state = play(header(players=4, bots=["Ana"]), *asked, leave("Ben"))
    rng = Random(0)
    assert {take_turn(state, rng, rng).tell for _ in range(30)} == {"skull"}


# Memory.


def after_ana_gave_the_leader(face, *last_round):
    """Three times Ana has given this face to Cy, who led. The scores show no trace of that."""
    opening = table_with("Circe", *[only(face), only("green")] * 3, RED)
    moves = []
    for number in (0, 2, 4):
        moves += [correct("Cy", points=5, poison=0), *bite(number, "Cy")]
        moves += bite(number + 1, "Ana")  # So that Ana is the witch again.
    moves += [correct("Cy", points=0, poison=0), correct("Circe", poison=1)]
    return play(opening, *moves, *last_round)


@pytest.mark.parametrize(
    ("face", "leader", "answer"),
    [
        ("skull", "Circe", dearie.Pass()),
        ("yellow", "Circe", dearie.Eat()),
        ("skull", "Ben", dearie.Eat()),
        ("yellow", "Ben", dearie.Pass()),
    ],
)
def test_a_sharp_bot_judges_an_offer_by_how_its_witch_has_aimed_before(face, leader, answer):
    state = after_ana_gave_the_leader(face, correct(leader, points=1), pick(6), *turn("Circe"))
    assert choices(state)[answer] > 190


def test_one_witchs_habit_is_not_held_against_another():
    from_ben = [correct("Circe", points=1), pick(6), *turn("Ben"), PASS, *turn("Circe")]
    after_skulls = after_ana_gave_the_leader("skull", *from_ben)
    after_sweets = after_ana_gave_the_leader("yellow", *from_ben)
    assert choices(after_skulls) == choices(after_sweets)


def test_a_bot_remembers_the_eaten_offer_of_each_round_that_counts():
    passed_on = [pick(0), *turn("Ben"), PASS, *turn("Cy"), EAT]
    opening = header(only("skull"), RED, RED, players=4)
    state = play(opening, correct("Dee", points=1), *passed_on, *bite(1, "Ana"), VOID)
    assert view_of(state).memory == (SeenOffer("Ben", "Cy", to_leader=False, skull=True),)
