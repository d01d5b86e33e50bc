"""What the rules' modules say always holds, over seeded random games with mending mixed in."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from appledial.errors import Refused
from appledial.games import record, rulebook, seats
from appledial.games.dearie import real_dials
from appledial.games.dearie import rules as dearie
from appledial.games.names import name_key
from appledial.games.rotten import dealt_moves, dealt_state, real_cards
from appledial.games.rotten.scoring import Give, MakePicker
from tests.support.headers import real_dials_header
from tests.support.random_play import KINDS, next_move, random_header
from tests.support.records import read

GAMES = {"dearie": 200, "real": 100, "phones": 120, "dials": 100}
MENDED_MOVES = 150
"""After this many, a game is left to finish by itself."""


@cache
def games(kind):
    """Each game is its header and its steps, and a step is (before, move, after)."""
    return [_game(Random(seed), kind) for seed in range(GAMES[kind])]


def _game(rng, kind):
    header = random_header(rng, kind)
    state, steps, mending = rulebook.start(header), [], rng.choice((0, 0.05, 0.2, 0.5))
    for count in range(10_000):
        early = count < MENDED_MOVES
        if state.ending and not (early and rng.random() < 0.9):
            return header, steps
        move = next_move(state, rng, mending if early else 0)
        try:
            after = rulebook.apply(state, move)
        except Refused:
            # Play never stalls: only a mending move is ever refused.
            assert isinstance(move, seats.AdminMove | dealt_moves.Skip | MakePicker | Give)
            continue
        steps.append((state, move, after))
        state = after
    pytest.fail("The game did not end.")


def steps_of(*kinds):
    return (step for kind in kinds for _, steps in games(kind) for step in steps)


@pytest.mark.parametrize(
    ("kind", "moves"),
    [
        ("dearie", dearie.Move),
        ("real", real_cards.Move),
        ("phones", dealt_moves.Move),
        ("dials", real_dials.Move),
    ],
)
def test_the_games_make_every_move_and_reopen_after_an_ending(kind, moves):
    assert {type(move) for _, move, _ in steps_of(kind)} == set(moves.__args__) - {seats.Stop}
    assert any(before.ending and not after.ending for before, _, after in steps_of(kind))


@pytest.mark.parametrize("kind", KINDS)
def test_the_written_record_replays_to_the_same_state_wherever_it_stops(kind):
    rng = Random(0)
    for header, steps in games(kind):
        cut = steps[: rng.choice((len(steps), rng.randint(1, len(steps))))]
        assert read(record.write(header, (move for _, move, _ in cut))) == cut[-1][2]


def test_seats_keep_their_numbers_and_names_stay_distinct():
    for before, move, after in steps_of(*KINDS):
        if before.players == after.players:
            continue
        assert len({name_key(player.name) for player in after.players}) == len(after.players)
        assert sum(player.present for player in after.players) <= seats.MAX_PLAYERS
        for old, new in zip(before.players, after.players[: len(before.players)], strict=True):
            assert name_key(old.name) == name_key(new.name) or isinstance(move, seats.Rename)


def test_only_a_bite_an_award_a_correction_or_a_void_changes_a_score():
    scoring = dearie.Eat | real_cards.Award | real_cards.AwardSteve | dealt_moves.Favour
    for before, move, after in steps_of(*KINDS):
        pairs = zip(before.players, after.players, strict=False)
        changed = sum((old.points, old.poison) != (new.points, new.poison) for old, new in pairs)
        if isinstance(move, scoring | real_dials.Bite):
            assert changed == 1
        elif isinstance(move, Give):
            assert changed in (1, 2)  # The loser's score may have been corrected to 0.
        else:
            assert changed <= isinstance(move, seats.Correct | seats.Void)


def test_each_apple_is_in_one_place():
    for _, _, state in steps_of("dearie"):
        gone = [round.apple for round in state.rounds if round.turns[0].seen]
        in_play = [state.round.apple] if state.round else []
        assert sorted([*state.middle, *in_play, *gone]) == list(range(len(state.header.apples)))


def test_whoever_must_move_is_alive_and_the_witch_has_someone_to_ask():
    for _, _, state in steps_of("dearie"):
        assert set(state.winners) <= set(state.living)
        if not state.ending:
            assert state.mover in state.living
            assert state.phase in ("pick", "decide") or dearie.candidates(state)


def test_with_real_dials_the_witch_is_alive_and_someone_can_eat():
    for _, _, state in steps_of("dials"):
        assert state.ending or (state.witch in state.living and state.eaters)


def test_the_bites_of_a_game_with_the_tables_dials_give_the_same_game_with_real_ones():
    compared = 0
    for header, steps in games("dearie"):
        if any(isinstance(move, seats.AdminMove) for _, move, _ in steps):
            continue
        opening = {key: getattr(header, key) for key in ("players", "first", "house", "practice")}
        real = rulebook.start(real_dials_header(**opening))
        for _, move, state in steps:
            if isinstance(move, dearie.Eat):
                bite = state.last_bite
                eater, offerer = (state.players[seat].name for seat in (bite.eater, bite.offerer))
                real = rulebook.apply(real, real_dials.Bite(eater, bite.face, offerer))
                if state.ending == "no-apples":
                    real = rulebook.apply(real, real_dials.NoApples())
                assert record.result(real) == record.result(state)
                compared += 1
    assert compared > 100


def test_nobody_who_has_seen_an_apples_face_chooses_whether_to_eat_it():
    offered_back = 0
    for _, steps in games("dearie"):
        looked = set()
        for _, move, state in steps:
            if isinstance(move, dearie.Roll | dearie.Spin) and state.phase == "offer":
                assert (state.witch, state.round.apple) not in looked
                looked.add((state.witch, state.round.apple))
            if state.phase == "decide" and (state.mover, state.round.apple) in looked:
                assert state.header.house.offer_back and dearie.must_eat(state)
                offered_back += 1
    assert offered_back


def test_a_move_that_can_be_undone_shows_no_face_and_no_card():
    for before, move, after in steps_of("dearie", "phones"):
        if rulebook.rules_of(before.header).undoable(move):
            assert _shown(after) <= _shown(before)


def _shown(state):
    if isinstance(state, dealt_state.State):
        return state.greens.in_play | {(card,) for card in state.browns.in_play}
    rounds = [*state.rounds, state.round] if state.round else state.rounds
    seen = {(r.apple, turn.witch) for r in rounds for turn in r.turns if turn.seen}
    return seen | {r.apple for r in rounds if r.eaten}


def test_the_picker_is_at_the_table_and_only_a_correction_gives_eden_back():
    for before, move, after in steps_of("real", "phones"):
        assert after.ending or after.picker in after.living
        assert set(after.winners) <= set(after.living)
        for old, new in zip(before.players, after.players, strict=False):
            assert new.eden_used >= old.eden_used or isinstance(move, seats.Correct)


def test_every_card_is_in_exactly_one_place():
    for _, _, state in steps_of("phones"):
        greens = [card for hand in state.hands for card in hand]
        browns = [*state.face_up_browns, *(card for won in state.won for card in won)]
        if round := state.round:
            browns.append(round.brown)
            for answer in round.answers:
                if round.shuffled or answer.author is None:
                    greens += answer.cards
                else:
                    assert set(answer.cards) <= set(state.hands[answer.author])
        for pile, cards in ((state.greens, greens), (state.browns, browns)):
            blanks = [card for card in cards if pile is state.greens and state.is_blank(card)]
            assert sorted(cards) == [*sorted(pile.in_play), *sorted(blanks)]
            assert not (pile.in_play | pile.discards).intersection(pile.order)
            assert pile.in_play.isdisjoint(pile.discards)


def test_a_player_writes_on_each_blank_once_and_steve_has_none():
    written = 0
    for _, steps in games("phones"):
        state = steps[-1][2]
        answers = [answer for round in state.judged_rounds for answer in round.answers]
        used = [(a.author, card) for a in answers for card in a.cards if state.is_blank(card)]
        held = [(seat, card) for seat, hand in enumerate(state.hands) for card in hand]
        assert len(set(used)) == len(used) and set(used).isdisjoint(held)
        assert None not in dict(used)
        written += len(used)
    assert written > 20


def test_a_round_begins_with_full_hands_and_a_whole_eden_can_always_be_drawn():
    for _, move, state in steps_of("phones"):
        assert state.greens.size - len(state.greens.in_play) >= state.header.house.hand_size
        if isinstance(move, dealt_moves.PlayBrown):
            for hand, player in zip(state.hands, state.players, strict=True):
                assert len(hand) == state.header.house.hand_size * player.present or (
                    state.header.rulings > 1 and not player.present
                )


def test_a_leavers_hand_is_taken_only_to_make_room_for_someone_else():
    returns = 0
    for before, move, after in steps_of("phones"):
        if before.header.rulings > 1:
            for old, new, player in zip(before.hands, after.hands, before.players, strict=False):
                if not player.present or isinstance(move, seats.Leave):
                    assert set(old) <= set(new) or (isinstance(move, seats.Join) and not new)
            returns += isinstance(move, seats.Join) and after.hands == before.hands
    assert returns > 20


def test_both_piles_are_refilled_from_their_discards():
    refills = Counter(
        pile
        for before, _, after in steps_of("phones")
        for pile in ("greens", "browns")
        if getattr(before, pile).discards & getattr(after, pile).in_play
    )
    assert refills["greens"] > 10 and refills["browns"] > 10
