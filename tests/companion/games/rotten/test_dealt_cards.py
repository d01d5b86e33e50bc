"""Rotten Apples with the companion as dealer, by example."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from appledial.decks.cards import BrownCard, Deck
from appledial.errors import Refused
from appledial.games import record, rulebook
from appledial.games.house import PRINTED, House
from appledial.games.rotten import dealt_cards, dealt_state
from appledial.games.rotten.dealt_moves import (
    Deal,
    DrawSteve,
    Eden,
    Favour,
    HandIn,
    PlayBrown,
    Read,
    Seed,
    Shuffle,
    Skip,
    TurnUp,
)
from appledial.games.rotten.piles import MAX_DISCARDS, Pile
from appledial.games.seats import Correct, Join, Leave, Rename, Void
from tests.support.headers import dealt_header
from tests.support.random_play import smallest_deck
from tests.support.records import read

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu")
ANA, BEN, CY, DEE = range(4)


class Game:
    """A game that deals for itself, with a deck that just has room for `room` players."""

    def __init__(self, players=3, room=4, blanks=1, house=PRINTED, seed=0, rulings=2):
        deck = smallest_deck(room, house)
        deck = Deck(tuple(BrownCard(card.text, blanks) for card in deck.prompts), deck.answers)
        self.header = dealt_header(deck, players=NAMES[:players], house=house, rulings=rulings)
        self.rng, self.moves, self.state = Random(seed), [], rulebook.start(self.header)
        self.play()

    def play(self, *moves):
        waiting = list(moves)
        while move := rulebook.dealer_move(self.state, self.rng) or (waiting and waiting.pop(0)):
            self.state = rulebook.apply(self.state, move)
            self.moves.append(move)
        return self

    def answer(self, *seats):
        blanks = self.state.brown_card(self.state.round).blanks
        return self.play(*(HandIn(NAMES[s], self.state.hands[s][:blanks]) for s in seats))

    def reach(self, phase):
        while self.state.phase != phase:
            if self.state.phase == "choose":
                self.play(PlayBrown(self.state.face_up_browns[0]))
            elif self.state.phase == "answer":
                self.answer(*self.state.round.playing)
            else:
                assert self.state.phase == "read"
                self.play(Read())
        return self

    def place_of(self, author):
        return [answer.author for answer in self.state.round.answers].index(author)

    def favour(self, author):
        return self.reach("judge").play(Favour(self.place_of(author)))

    def eden(self, seat, cards):
        return Eden(NAMES[seat], cards, self.state.greens.sample(len(cards), self.rng))

    def refuses(self, rule, move):
        with pytest.raises(Refused, match=f"^line {len(self.moves) + 2}: .*{rule}"):
            read(record.write(self.header, [*self.moves, move]))

    @property
    def hand_sizes(self):
        return [len(hand) for hand in self.state.hands]


def test_the_picker_plays_one_of_two_brown_cards_and_the_other_stays_on_top():
    game = Game()
    kept, played = game.state.face_up_browns
    game.refuses("one of the top two", PlayBrown(min({0, 1, 2} - {kept, played})))
    game.play(PlayBrown(played)).refuses("has its Brown Card already", PlayBrown(kept))
    assert game.favour(BEN).state.face_up_browns[0] == kept
    assert game.state.won == ((), (played,), ())


@pytest.mark.parametrize(("author", "winner"), [(CY, CY), (None, ANA)])
def test_a_round_scores_discards_and_refills(author, winner):
    game = Game(blanks=2).favour(author)
    assert (game.state.players[winner].points, game.state.picker) == (1, winner)
    assert (game.hand_sizes, len(game.state.greens.discards)) == ([10, 10, 10], 6)
    assert game.state.just_judged.answers[game.state.just_judged.favoured].author == author


def test_william_tell_takes_two_different_cards_in_their_owners_order():
    game = Game(blanks=2).reach("answer")
    first, second = game.state.hands[BEN][:2]
    game.refuses("takes two answers", HandIn("Ben", (first,)))
    game.refuses("cannot be used twice", HandIn("Ben", (first, first)))
    round = game.play(HandIn("Ben", (second, first))).answer(CY).state.round
    assert (round.cards_of(BEN), len(round.cards_of(None))) == ((second, first), 2)


def test_an_answer_can_be_changed_until_the_last_is_in():
    game = Game().reach("answer").answer(BEN, BEN)
    other, third = game.state.hands[BEN][5:7]
    game.play(HandIn("Ben", (other,))).answer(CY).refuses("all in", HandIn("Ben", (third,)))
    assert (game.state.round.cards_of(BEN), len(game.state.round.answers)) == ((other,), 3)


def test_the_order_of_handing_in_leaves_no_trace():
    assert (
        Game().reach("answer").answer(BEN, CY).state == Game().reach("answer").answer(CY, BEN).state
    )


def test_steves_answer_is_shuffled_into_any_place():
    places = Counter(Game(seed=seed).reach("read").place_of(None) for seed in range(150))
    assert all(35 <= places[place] <= 65 for place in range(3))


@pytest.mark.parametrize(
    ("phase", "rule", "move"),
    [
        ("choose", "not played a Brown Card", HandIn("Ben", (0,))),
        ("choose", "nothing to deal", Deal("Ben", (0,))),
        ("choose", "Nobody is waiting for Ben", Skip("Ben")),
        ("answer", "Ana hands in no answer", HandIn("Ana", (0,))),
        ("answer", "takes one answer", HandIn("Ben", (0, 1))),
        ("answer", "not in your hand", HandIn("Ben", (999,))),
        ("answer", "still coming in", Read()),
        ("answer", "still coming in", Seed("Ben", "pick", 0)),
        ("answer", "one or more cards", Eden("Ben", (), ())),
        ("answer", "not in your hand", Eden("Ben", (999,), (0,))),
        ("read", "reading them out", Favour(0)),
        ("read", "has been read out", Seed("Ben", "pick", 0)),
        ("read", "Nobody is waiting for Ben", Skip("Ben")),
        ("judge", "all been read", Read()),
        ("judge", "no such answer", Favour(3)),
        ("judge", "no such answer", Favour(-1)),
        ("judge", "plants none", Seed("Ana", "pick", 0)),
    ],
)
def test_an_illegal_move_names_its_line_and_the_rule(phase, rule, move):
    Game().reach(phase).refuses(rule, move)


@pytest.mark.parametrize(
    ("kind", "rule", "forge"),
    [
        (Deal, "'deal' of 10 comes next", lambda move: PlayBrown(0)),
        (Deal, "'deal' of 10 comes next", lambda move: replace(move, cards=move.cards[1:])),
        (Deal, "seat order", lambda move: replace(move, player="Ben")),
        (Deal, "not in the pile", lambda move: replace(move, cards=(0,) * 10)),
        (TurnUp, "not in the pile", lambda move: TurnUp((0, -1))),
        (DrawSteve, "not in the pile", lambda move: DrawSteve((999,))),
        (Shuffle, "each answer in one place", lambda move: Shuffle((0, 0, 1))),
    ],
)
def test_the_dealer_is_checked_too(kind, rule, forge):
    game = Game().reach("read")
    at = [type(move) for move in game.moves].index(kind)
    forged, game.moves = forge(game.moves[at]), game.moves[:at]
    game.refuses(rule, forged)


def test_a_player_has_one_seed_of_each_kind_to_move_or_take_back():
    game = Game().reach("judge")
    game.play(Seed("Ben", "pick", 0), Seed("Ben", "steve", 0), Seed("Cy", "pick", 1))
    game.play(Seed("Ben", "pick", 2), Seed("Cy", "pick"))
    assert game.state.round.seeds == (
        dealt_state.PlantedSeed(BEN, "steve", 0),
        dealt_state.PlantedSeed(BEN, "pick", 2),
    )


def test_eden_swaps_a_whole_hand_once_even_from_the_smallest_deck():
    game = Game(room=3, blanks=2).reach("answer")
    for seat in (ANA, BEN, CY):
        old = game.state.hands[seat]
        game.refuses("not in the pile", Eden(NAMES[seat], old[:1], old[:1]))
        new = game.play(game.eden(seat, old)).state.hands[seat]
        assert len(set(new) - set(old)) == 10
        game.refuses("once a game", game.eden(seat, new[:1]))


def test_a_card_that_is_handed_in_cannot_go_to_eden():
    game = Game().reach("answer").answer(BEN)
    game.refuses("handed in", game.eden(BEN, game.state.round.cards_of(BEN)))


def test_no_steve():
    game = Game(house=House(no_steve=True)).reach("judge")
    assert {answer.author for answer in game.state.round.answers} == {BEN, CY}
    game.refuses("no Steve", Seed("Ben", "steve", 0))


@pytest.mark.parametrize("players", [2, 12])
def test_a_deck_one_card_short_is_refused_with_the_numbers(players):
    deck = smallest_deck(players)
    assert (len(deck.prompts), len(deck.answers)) == dealt_cards.smallest_deck(players, PRINTED)
    dealt_cards.check_deck(len(deck.prompts), len(deck.answers), players, PRINTED)
    browns = 2 * players + 2
    greens = 10 * players + 12
    with pytest.raises(Refused, match=rf"players\. {browns} Brown Cards are .* {browns - 1}\.$"):
        dealt_cards.check_deck(browns - 1, greens, players, PRINTED)
    with pytest.raises(Refused, match=rf"players\. {greens} Green Apples are .* {greens - 1}\.$"):
        dealt_cards.check_deck(browns, greens - 1, players, PRINTED)


def test_a_header_is_refused_for_its_deck():
    with pytest.raises(Refused, match="too small for 3"):
        Game(room=2)
    written = record.write(Game().header, [])
    for blanks in (b"0", b"3"):
        with pytest.raises(Refused, match=r"line 1: .* one or two blanks"):
            read(written.replace(b'"blanks": 1', b'"blanks": ' + blanks, 1))


def test_a_late_arrival_needs_room_in_the_deck():
    Game(room=3).refuses("too small for 4", Join("Dee"))


def test_a_late_arrival_watches_this_round_and_plays_the_next():
    game = Game().reach("answer").play(Join("Dee"))
    game.refuses("Dee hands in no answer", HandIn("Dee", game.state.hands[DEE][:1]))
    assert game.favour(BEN).favour(DEE).state.players[DEE].points == 1


def test_a_table_that_comes_and_goes_after_the_shuffle_cannot_exhaust_the_deck():
    game = Game(players=12, room=12, blanks=2).reach("read")
    for name in NAMES[1:]:
        game.play(Leave(name), Join(name))
    game.play(game.eden(ANA, game.state.hands[ANA]))
    assert game.favour(BEN).hand_sizes == [10] * 12


@pytest.mark.parametrize(("rulings", "held"), [(1, 0), (2, 10)])
def test_the_round_goes_on_without_a_leaver_whose_answer_was_awaited(rulings, held):
    game = Game(rulings=rulings).reach("answer").answer(BEN).play(Leave("Cy"))
    assert (game.state.phase, len(game.state.round.answers)) == ("read", 2)
    assert (game.hand_sizes[CY], len(game.state.greens.discards)) == (held, 10 - held)


def test_a_leavers_hand_makes_way_only_if_the_deck_cannot_seat_a_newcomer_without_it():
    game = Game(room=4).play(Leave("Cy"), Join("Dee"))
    assert game.hand_sizes == [10, 10, 10, 10]
    assert game.play(Join("Eli")).hand_sizes == [10, 10, 0, 10, 10]


@pytest.mark.parametrize(("rulings", "asked"), [(1, {ANA, CY}), (2, {CY})])
def test_a_skipped_picker_sits_out_the_round_that_replaces_theirs(rulings, asked):
    game = Game(rulings=rulings).play(Skip("Ana")).reach("answer")
    assert game.state.round.playing == asked


def test_a_skipped_picker_is_asked_after_all_if_nobody_else_can_answer():
    assert Game(players=2).play(Skip("Ana")).reach("answer").state.awaited == (ANA,)


def test_a_leavers_answer_is_withdrawn_only_before_the_shuffle():
    early = Game().reach("answer").answer(BEN).play(Leave("Ben")).answer(CY)
    assert not early.state.round.cards_of(BEN)
    late = Game().reach("read").play(Leave("Ben")).favour(BEN)
    assert (late.state.players[BEN].points, late.state.picker) == (1, CY)


def test_a_skipped_player_sits_out_one_round_and_keeps_the_hand():
    game = Game().reach("answer").answer(BEN)
    hand = game.state.hands[CY]
    assert game.play(Skip("Cy")).state.phase == "read"
    assert game.favour(BEN).reach("answer").state.round.playing == {ANA, CY}
    assert game.state.hands[CY] == hand


def test_a_skip_that_comes_just_after_the_answer_does_not_lose_it():
    Game().reach("answer").answer(BEN).refuses("Nobody is waiting for Ben", Skip("Ben"))


def test_skipping_everyone_voids_the_round():
    state = Game().reach("answer").play(Skip("Ben"), Skip("Cy")).state
    assert (state.phase, state.picker, state.rounds[0].void) == ("choose", ANA, True)


@pytest.mark.parametrize("move", [Skip("Ana"), Leave("Ana")])
@pytest.mark.parametrize("phase", ["choose", "answer", "read", "judge"])
def test_the_next_player_picks_when_the_picker_is_skipped_or_leaves(phase, move):
    game = Game().reach(phase).play(move)
    assert (game.state.phase, game.state.picker) == ("choose", BEN)
    assert game.favour(CY).state.players[CY].points == 1


def test_a_void_returns_only_the_answers_that_nobody_heard():
    game = Game(players=4).reach("read").play(Read(), Read())
    round = game.state.round
    state = game.play(Void()).state
    heard = [*round.answers[:2], *(answer for answer in round.answers if answer.author is None)]
    assert state.greens.discards == {answer.cards[0] for answer in heard}
    for answer in set(round.answers) - set(heard):
        assert answer.cards[0] in state.hands[answer.author]
    assert state.browns.discards == {round.brown}


@pytest.mark.parametrize("move", [Void(), Correct("Ben", points=0)])
def test_a_brown_card_that_no_longer_counts_is_discarded(move):
    game = Game().favour(BEN)
    won = set(game.state.won[BEN])
    assert (game.play(move).state.won[BEN], game.state.browns.discards) == ((), won)


def test_undo_never_crosses_a_card():
    assert not any(map(dealt_cards.undoable, [*Game().favour(BEN).moves, Void(), Leave("Ben")]))
    assert dealt_cards.undoable(Rename("Ben", "Bo"))


def test_discards_are_drawn_only_once_the_pile_is_empty():
    pile = Pile(3).draw([0, 1]).discard([0])
    with pytest.raises(Refused, match="not in the pile"):
        pile.draw([0])
    assert pile.sample(2, Random(0)) == (2, 0)
    with pytest.raises(Refused, match="run out"):
        pile.sample(3, Random(0))


def test_discards_cannot_grow_without_limit():
    pile = Pile(10**6).discard(range(MAX_DISCARDS))
    assert pile.draw([0]) == Pile(10**6, frozenset({0}))
