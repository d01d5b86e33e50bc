"""The deck from game to game: what is dealt first, and that none of it gives Steve away."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest

from appledial.decks.cards import BrownCard, Pack
from appledial.decks.translated import PlainSentence
from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.house import PRINTED, House
from appledial.games.rotten import dealt_cards, stacking
from appledial.games.rotten.dealt_moves import dealt_texts
from appledial.shelf.packs import add_packs
from benchmarks.games import NAMES, next_move
from benchmarks.six_games import six_games
from tests.support.headers import dealt_header
from tests.support.random_play import smallest_deck

HAND = PRINTED.hand_size


def test_six_games_of_eight_with_restarts_deal_no_card_twice(tmp_path):
    games = six_games(tmp_path, seed=1)
    assert [game.returning for game in games] == [set()] * 6
    assert all(len(game.dealt) > 100 for game in games)
    assert all(len(game.typed - game.dealt) <= 2 for game in games)  # Those in Steve's hand.


def small_pack(answers=100):
    prompts = tuple(BrownCard(f"Why {n}?", 1) for n in range(40))
    return Pack("Small", prompts, tuple(f"answer {n}" for n in range(answers)))


def dealt(night):
    return set(dealt_texts(night.state.deck, night.table.game.moves))


def test_a_card_returns_only_when_the_deck_has_run_out_and_the_longest_gone_first(evening):
    night = evening(dial=False).use_pack(small_pack())
    night.host("set-house", house={"no_steve": True})
    night.start("rotten-apples", phones=True)
    games = []
    for _ in range(4):
        games.append({text for text in dealt(night) if text.startswith("answer")})
        night.host("stop")
        night.restart()
        night.host("rematch")
    assert len(games[0] | games[1] | games[2]) == 90
    assert len(games[3] - games[0]) == 10 and len(set().union(*games)) == 100
    assert night.host_view().unseen_answers == 0


def test_a_practice_round_and_a_deleted_game_are_remembered_too(evening):
    night = evening(dial=False).use_pack(small_pack(200)).start("rotten-apples", phones=True)
    night.play_on()
    seen = dealt(night)
    night.host("delete-game", game=night.table.game.id)
    night.host("start", game="rotten-apples", phones=True, practice=True)
    night.play_on()
    assert seen.isdisjoint(dealt(night))
    seen |= dealt(night)
    view = night.host_view()
    assert view.unseen_prompts + view.unseen_answers == 240 - len(seen)
    night.host("rematch")
    assert seen.isdisjoint(dealt(night))


@pytest.mark.parametrize("practice", [False, True])
def test_a_false_start_or_a_practice_round_uses_up_no_typed_card_that_nobody_heard(
    evening, practice
):
    night, texts = evening(dial=False), {f"in-joke {n}" for n in range(8)}
    pack = night.host("name-pack", name="Tonight")
    for name, host, guest in zip(NAMES, sorted(texts)[:4], sorted(texts)[4:], strict=False):
        night.phone(name, "sit", name=name)
        night.phone(name, "add-card", card={"text": guest})
        night.host("save-card", pack=pack, card={"text": host})
    night.host("set-house", house={"no_steve": True})
    night.host("start", game="rotten-apples", phones=True, practice=practice)
    night.play_on() if practice else night.host("stop")
    first, state = dealt(night), night.state
    heard = {
        text for round in state.judged_rounds for one in round.answers for text in state.words(one)
    }
    night.host("rematch")
    assert len(texts - heard) > 4 and first & dealt(night) == texts - heard


def test_a_false_start_uses_up_no_typed_brown_card(evening):
    night = evening(dial=False).use_pack(Pack("Answers", (), small_pack().answers))
    pack = night.host("name-pack", name="Tonight")
    for number in range(9):
        night.host("save-card", pack=pack, card={"text": f"Why {number}?", "blanks": 1})
    night.start("rotten-apples", phones=True).host("stop")
    assert night.host_view().unseen_prompts == 9 and night.host_view().unseen_answers < 100


def stacked(last, own, depth, rng):
    """`last` has the game in which each card was last dealt, or 0, and `own` the table's packs."""

    def stream(cards):
        return (
            (card, card) for card in sorted(rng.sample(cards, len(cards)), key=last.__getitem__)
        )

    new = [stream([card for card in pack if not last[card]]) for pack in own]
    return stacking.stack(new, stream(range(len(last))), depth, rng)


def greens(last, own, players, house, rng):
    order = stacked(last, own, stacking.green_depth(house), rng)
    return tuple(stacking.shuffle_opening(order, players, house, rng))


def test_a_few_new_cards_are_not_buried_by_ours_or_by_a_large_upload():
    own = [range(1_000, 6_000), range(6_000, 6_005)]
    places = Counter()
    for seed in range(20):
        order = greens([0] * 6_005, own, 3, PRINTED, Random(seed))
        places.update(order.index(card) // HAND for card in own[1])
        assert fmean(card < 1_000 for card in order) == pytest.approx(1 / 18, abs=0.03)
        assert set(own[1]) & set(stacked([0] * 6_005, own[1:], 6, Random(seed)))
    assert sorted(places) == [0, 1, 2, 3] and min(places.values()) > 15  # Steve's hand, and theirs.


@pytest.mark.parametrize("marked", ["the table's own", "the last unseen"])
def test_steve_plays_a_special_card_as_often_as_anyone(marked):
    """Dealt from the very top, these 45 would all be in the hands, and Steve would play none."""
    deck, special, authors = smallest_deck(30), range(45), Counter()
    last = [marked == "the last unseen" and card not in special for card in range(312)]
    for seed in range(60):
        rng = Random(seed)
        order = greens(last, [special] * (marked == "the table's own"), 8, PRINTED, rng)
        state = rulebook.start(dealt_header(deck, players=NAMES, green_order=order))
        while len(state.judged_rounds) < 4 and not state.ending:
            move = dealt_cards.dealer_move(state, rng) or next_move(state, rng)
            state = rulebook.apply(state, move)
        for answer in (answer for round in state.judged_rounds for answer in round.answers):
            authors[answer.author is None] += sum(card in special for card in answer.cards)
    assert authors.total() > 800
    assert authors[True] / authors.total() == pytest.approx(1 / 8, abs=0.025)


@pytest.mark.parametrize("order", [(0, 0), (-1,), (42,)])
def test_an_order_that_is_not_of_the_deck_is_refused(order):
    with pytest.raises(Refused, match="order names each card of the deck once"):
        rulebook.start(dealt_header(smallest_deck(3), green_order=order))


def test_the_longest_game_is_stacked_to_its_end():
    house = House(brown_cards_to_win=10)
    order = greens([0] * 5_000, [], 12, house, Random(1))
    most_rounds = 9 * 12 + 1
    assert 13 * HAND + 12 * HAND + most_rounds * 12 * 2 <= len(order) == len(set(order))


def sentences(night):
    night.start("rotten-apples", phones=True).play_on()
    night.restart()
    header, moves = night.table.history.load(night.table.game.id)
    state = rulebook.start(header)
    for move in moves:
        state = rulebook.apply(state, move)
    told = [state.sentence(round, a) for round in state.judged_rounds for a in round.answers]
    return [str(PlainSentence(sentence)) for sentence in told]


GERMAN = (
    tuple(BrownCard(f"Ich mag ____, sagt Nummer {n}.", 1) for n in range(9)),
    tuple(f"Butter auf dem Sofa {n}" for n in range(60)),
)
ENGLISH = (
    tuple(BrownCard(f"I like ____ in room {n}.", 1) for n in range(9)),
    tuple(f"Butter on the sofa {n}" for n in range(60)),
)


@pytest.mark.parametrize(
    ("prompts", "answers", "word"),
    [
        (GERMAN, GERMAN, " Butter"),
        (ENGLISH, GERMAN, " Butter"),
        (GERMAN, ENGLISH, " Butter"),
        (ENGLISH, ENGLISH, " butter"),
    ],
)
def test_a_capital_goes_only_where_both_packs_are_in_english(evening, prompts, answers, word):
    night = evening(dial=False).use_pack(Pack("Prompts", prompts[0], ()))
    add_packs(night.table, "white.txt", (Pack("Answers", (), answers[1]),))
    told = sentences(night)
    assert told and all(word in sentence for sentence in told)
