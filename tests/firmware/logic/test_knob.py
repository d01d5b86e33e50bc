import random

import pytest

from appledial_firmware.logic.knob import CYCLE
from appledial_firmware.tools.captures import decode


def events(samples, edges_per_click=4):
    return [gesture.kind for gesture in decode(samples, edges_per_click)]


def walk(steps, start=0, gap=0.005, chatter=None):
    """Samples for a knob that moves one edge at a time, each step 1 or -1."""
    phase, samples = start, [(0.0, (*CYCLE[start], 1))]
    for index, step in enumerate(steps, 1):
        bounces = chatter.choice((0, 1, 2)) if chatter else 0
        for count, each in enumerate([phase + step, phase] * bounces + [phase + step]):
            samples.append((index * gap + count * 20e-6, (*CYCLE[each % 4], 1)))
        phase += step
    return samples


def button(*times):
    """The button's line, which starts released and changes at each time."""
    return [(0.0, (1, 1, 1))] + [(time, (1, 1, i % 2)) for i, time in enumerate(times)]


@pytest.mark.parametrize("edges", [4, 2])
def test_chatter_never_adds_or_reverses_a_click(edges):
    chance = random.Random(1)
    clicks = [chance.choice((1, -1)) for _ in range(1000)]
    samples = walk([click for click in clicks for _ in range(edges)], chatter=chance)
    assert events(samples, edges) == ["cw" if click > 0 else "ccw" for click in clicks]


@pytest.mark.parametrize(("edges", "rest"), [(4, 0), (2, 0), (2, 2)])
def test_the_first_click_after_a_reversal_counts_from_any_rest(edges, rest):
    steps = [1] * edges + [-1] * 2 * edges + [1] * edges
    assert events(walk(steps, rest), edges) == ["cw", "ccw", "ccw", "cw"]


def test_part_way_and_back_counts_nothing():
    assert events(walk([1, 1, 1, -1, -1, -1])) == []
    assert events(walk([-1, 1, 1, -1]), 2) == []


def test_a_capture_that_starts_between_rests_counts_from_the_first():
    assert events(walk([1] * 7, start=1)) == ["cw"]
    assert events(walk([-1] * 3, start=1), 2) == ["ccw"]


@pytest.mark.parametrize("edges", [4, 2])
@pytest.mark.parametrize(("step", "name"), [(1, "cw"), (-1, "ccw")])
@pytest.mark.parametrize("seed", [None, 1, 2])
def test_any_lost_edge_costs_at_most_one_click_and_reverses_none(edges, step, name, seed):
    samples = walk([step] * edges * 4, chatter=seed and random.Random(seed))
    for lost in range(1, len(samples)):
        assert events(samples[:lost] + samples[lost + 1 :], edges) in ([name] * 4, [name] * 3)


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        ((1, 1.01), []),
        ((1, 1.04), ["press"]),
        ((1, 1.004, 1.01, 1.04, 1.045, 1.05), ["press"]),
        ((1, 1.499), ["press"]),
        ((1, 1.501), ["hold", "release"]),
        ((1,), ["hold"]),
        ((1, 1.2, 1.21, 2), ["hold", "release"]),
        ((1, 1.495, 1.505, 2), ["hold", "release"]),
        ((1, 1.8, 1.81), ["hold"]),
        ((1, 1.05, 1.1, 1.15), ["press", "press"]),
    ],
)
def test_presses_holds_and_glitches(times, expected):
    assert events(button(*times)) == expected


def test_a_button_already_down_at_the_start_does_nothing():
    assert events([(0, (1, 1, 0)), (2, (1, 1, 1)), (3, (1, 1, 0)), (3.1, (1, 1, 1))]) == ["press"]


@pytest.mark.parametrize(("let_go", "expected"), [(1.008, ["cw"]), (1.2, ["press"])])
def test_a_click_is_dropped_during_a_push_but_not_during_a_glitch(let_go, expected):
    click = [(1 + time, (a, b, 0)) for time, (a, b, _) in walk([1] * 4, gap=0.001)]
    assert events([(0, (1, 1, 1)), *click, (let_go, (1, 1, 1))]) == expected
