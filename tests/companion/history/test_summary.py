from collections import Counter

import pytest

from appledial.games import seats
from appledial.games.dearie import rules as dearie
from appledial.games.house import House
from appledial.games.rotten import real_cards
from appledial.history.summary import summarise
from tests.support.finished_games import final_state, poisoning, random_game
from tests.support.headers import real_cards_header
from tests.support.random_play import KINDS


def tallied(header, moves):
    summary = summarise(final_state(header, moves))
    return {(t.stat, t.player, t.other): t.count for t in summary.tallies}


def test_a_forced_bite_is_a_bite_but_no_tempting_offer():
    assert tallied(*poisoning()) == {
        **{("dearie-games", name, ""): 1 for name in ("Ana", "Ben", "Cy")},
        ("dearie-wins", "Cy", ""): 1,
        ("offers", "Ana", ""): 1,
        ("offers-eaten", "Ana", ""): 1,
        ("offers", "Ben", ""): 1,
        ("poisoned", "Ana", "Ben"): 1,
        ("skulls-eaten", "Ben", ""): 1,
        ("bites", "Ben", ""): 1,
        ("bites", "Cy", ""): 1,
    }


def test_a_void_round_and_a_stopped_game_count_for_nothing():
    header, moves = poisoning()
    moves = [*moves[:5], seats.Void(), seats.Stop()]
    summary = summarise(final_state(header, moves))
    assert (summary.tallies, summary.rounds, summary.winners) == ((), 0, ())


def test_the_rounds_of_a_stopped_game_still_count():
    header, moves = poisoning()
    counts = tallied(header, [*moves[:5], seats.Stop()])
    assert counts["poisoned", "Ana", "Ben"] == 1
    assert not [key for key in counts if key[0].startswith("dearie-")]


def test_tallies_follow_a_corrected_name():
    header, moves = poisoning()
    assert tallied(header, [*moves, seats.Rename("Ana", "Anna")])["poisoned", "Anna", "Ben"] == 1


def test_a_picker_finds_steve_or_favours_a_player():
    drawn = [real_cards.Prompt(1), real_cards.Steve((2,))]
    moves = [*drawn, real_cards.AwardSteve(), *drawn, real_cards.Award("Cy"), seats.Stop()]
    assert tallied(real_cards_header(), moves) == {
        ("steve-hunts", "Ana", ""): 2,
        ("steve-found", "Ana", ""): 1,
        ("favoured", "Ana", "Cy"): 1,
    }


def test_nobody_misses_a_steve_who_is_not_there():
    header = real_cards_header(house=House(no_steve=True))
    moves = [real_cards.Prompt(1), real_cards.Award("Cy"), seats.Stop()]
    assert tallied(header, moves) == {("favoured", "Ana", "Cy"): 1}
    assert summarise(final_state(header, moves)).house_rules == ("No Steve",)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "dials"])
def test_tallies_add_up_to_the_scores(kind):
    for seed in range(25):
        state = final_state(*random_game(seed, kind))
        earned = Counter()
        for tally in summarise(state).tallies:
            if tally.stat in ("poisoned", "favoured", "steve-found"):
                earned[tally.other or tally.player] += tally.count
        score = "poison" if isinstance(state, dearie.State) else "points"
        assert earned == Counter({p.name: getattr(p, score) for p in state.players})
