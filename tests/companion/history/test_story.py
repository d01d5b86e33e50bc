import json
import shutil
from collections import Counter
from importlib.resources import files
from random import Random

import pytest

from appledial.decks.cards import BrownCard, Deck
from appledial.decks.reading import read_deck
from appledial.decks.sentence import plain
from appledial.games import rulebook
from appledial.games.dearie.box import Apple
from appledial.games.dearie.rules import Eat, Pass, Pick
from appledial.games.house import House
from appledial.games.rotten import dealt_moves, real_cards
from appledial.games.seats import Correct, Leave, Rename, Stop, Void
from appledial.history.highlights import Candidate, awards, best_moments
from appledial.history.play_by_play import play_by_play
from appledial.history.story import story
from appledial.wording.moments import MOMENTS, Facts
from appledial.wording.story import Story
from appledial_languages import ENGLISH, Language
from languages.compiling import LANGUAGES, compile_languages
from tests.support.finished_games import final_state, offer, random_game
from tests.support.headers import THREE, dealt_header, dearie_header, real_cards_header, showing
from tests.support.random_play import KINDS
from tests.support.reading import as_read

FOUR = (*THREE, "Dee")
WASPS = Deck(
    tuple(BrownCard(f"Rule {n}: ____.", 1) for n in range(40)),
    tuple(f"{n} wasps" for n in range(90)),
)


def told(faces, *moves, **header):
    return story(dearie_header(showing(*faces, "green"), **header), (*moves, Stop()))


def briefs(told):
    return [str(moment.short_text) for moment in told.moments]


def given(told):
    return {str(award.title): (*award.holders, str(award.why)) for award in told.awards}


def test_a_passer_is_told_the_face_that_they_refused_and_not_the_one_that_was_eaten():
    header = dearie_header((Apple(("skull", "purple"), 0),))
    moves = (Pick(0), *offer("Ben", 1), Pass(), *offer("Cy", 1), Eat())
    it = story(header, moves)
    assert briefs(it) == ["Ben passed up a 5-point apple", "Cy had to eat a skull"]
    assert [(moment.round, moment.emblem) for moment in it.moments] == [(1, "purple"), (1, "skull")]
    assert given(it) == {
        "Fussiest eater": ("Ben", "Passed up 5 points"),
        "Last in line": ("Cy", "Was made to eat 1 apple"),
    }


def test_only_a_witch_with_a_choice_of_victim_is_a_poisoner():
    chosen = told(["skull"], Pick(0), *offer("Ben"), Eat())
    assert briefs(chosen) == ["Ana chose to poison Ben"]
    assert given(chosen)["Wickedest witch"] == ("Ana", "Talked people into 1 skull")
    # With an offer back, the only player who can be asked is still free to pass.
    moves = (Leave("Cy"), Pick(0), *offer("Ben"), Eat())
    unchosen = told(["skull"], *moves, house=House(offer_back=True))
    assert briefs(unchosen) == [] and list(given(unchosen)) == ["Most trusting"]


@pytest.mark.parametrize(
    ("face", "score", "answer", "brief"),
    [
        ("purple", {"points": 6}, Pass(), "Ben passed up the win"),
        ("purple", {"points": 5}, Pass(), "Ben passed up a 5-point apple"),
        ("skull", {"poison": 2}, Pass(), "Ben dodged a fatal skull"),
        ("skull", {"poison": 1}, Pass(), "Ben dodged a skull"),
        ("skull", {"poison": 2}, Eat(), "Ana finished off Ben"),
        ("red", {"poison": 2}, Eat(), "Ben risked it all for 3"),
        ("red", {"points": 7}, Eat(), "Ana fed Ben a 3-point apple"),
    ],
)
def test_what_was_at_stake_goes_by_the_scores_at_the_time(face, score, answer, brief):
    rest = (*offer("Cy"), Eat()) if answer == Pass() else ()
    moves = (Correct("Ben", **score), Pick(0), *offer("Ben"), answer, *rest)
    assert briefs(told([face], *moves, Correct("Ben", 0, 0)))[0] == brief


@pytest.mark.parametrize(("hidden", "said"), [(False, ["Ana gave Ben the win"]), (True, [])])
def test_a_witch_who_cannot_see_colours_is_not_said_to_have_known_one(hidden, said):
    house = House(points_to_win=5, hidden_colours=hidden)
    header = dearie_header(showing("purple", "green"), house=house)
    assert briefs(story(header, (Pick(0), *offer("Ben"), Eat()))) == said


@pytest.mark.parametrize("then", [(), (Void(),), (*offer("Cy"), Eat(), Void())])
def test_an_apple_stays_shut_if_its_round_is_unfinished_or_void(then):
    assert told(["purple"], Pick(0), *offer("Ben"), Pass(), *then) == Story()


def test_there_is_no_story_of_practice_or_of_a_game_that_is_on():
    moves = (Pick(0), *offer("Ben"), Eat())
    assert story(dearie_header(showing("skull")), moves) != Story()
    assert story(dearie_header(showing("skull"), practice=True), moves) == Story()
    assert story(dearie_header(showing("skull", "red")), moves) == Story()


def test_people_go_by_their_last_names_and_bots_take_part():
    moves = (Pick(0), *offer("Ben"), Eat(), Rename("Ben", "{Bo}"))
    assert briefs(told(["skull"], *moves, bots=("Ana",))) == ["Ana chose to poison {Bo}"]


def test_moments_of_one_kind_give_way_to_others_and_are_worded_apart():
    facts = Facts(witch="Ana", guest="Ben", points=3)
    dodges = [Candidate("dodged", 50, round, 1, "skull", facts) for round in range(1, 20, 3)]
    moments = best_moments([*dodges, Candidate("passed", 20, 30, 1, "red", facts)])
    assert [moment.emblem for moment in moments] == ["skull", "skull", "skull", "red"]
    assert len({str(moment.text) for moment in moments}) == 4


def test_every_wording_needs_only_the_facts_that_its_game_gives():
    dearie = Facts(witch="Ana", guest="Ana", points=3, picker="Nobody?", winner="Nobody?")
    rotten = Facts(witch="Nobody?", guest="Nobody?", points=99, picker="Ana", winner="Ana")
    for kind, words_for in MOMENTS.items():
        is_rotten = kind.split("-")[0] in ("opened", "steve", "levelled", "decided")
        words = words_for(rotten if is_rotten else dearie)
        for text in map(str, (words.short_text, *words.texts)):
            assert "Ana" in text and "Nobody?" not in text and "99" not in text


def test_awards_are_spread_round_and_none_is_empty_or_shared_by_most():
    counts = {
        "poisoner": Counter({0: 3, 1: 2}),
        "dodger": Counter({0: 2}),
        "fussy": Counter({0: 9}),
        "trusting": Counter({1: 0}),
        "generous": Counter({1: 1, 2: 1, 3: 1}),
        "cornered": Counter({2: 1, 3: 1}),
    }
    assert [(str(award.title), award.holders) for award in awards(counts, FOUR)] == [
        ("Wickedest witch", ("Ana",)),
        ("Last in line", ("Cy", "Dee")),
        ("Best nose", ("Ana",)),
    ]
    assert awards({"cornered": Counter({0: 1, 1: 1})}, THREE) == ()


def real_cards_story(*winners):
    """A name takes a round, `None` is Steve, and anything else is a move."""
    moves = [real_cards.Award(w) if isinstance(w, str) else w for w in winners]
    moves = [move or real_cards.AwardSteve() for move in moves]
    return story(real_cards_header(players=FOUR, house=House(steve_on_top=True)), moves)


def test_real_cards_tell_who_picked_whom():
    it = real_cards_story("Ben", None, "Cy", "Dee", real_cards.Eden("Cy"), "Cy", "Dee", "Cy")
    assert briefs(it) == [
        *("Ben scored first", "Ben picked Steve"),
        *("Dee drew level", "Cy took the last card"),
    ]
    assert it.lines == () and it.steves_best is None
    assert given(it) == {
        "The comeback": ("Cy", "Won from 2 cards behind"),
        "Steve's biggest fan": ("Ben", "Picked him in 1 round"),
        "Kingmaker": ("Dee", "Handed over the winning card"),
        "Picker's pet": ("Cy", "Dee", "Won 2 cards from one Picker"),
    }


def test_a_win_by_correction_has_no_decider_and_a_void_round_no_moment():
    it = real_cards_story(None, Void(), "Ben", Correct("Ben", 3))
    assert briefs(it) == ["Ben scored first"] and it.awards == ()


def in_english(sentence):
    return plain(sentence.in_language(ENGLISH))


class Dealt:
    """Rounds of a dealt game, in which an answer is known by its author. `None` is Steve."""

    def __init__(self, deck=WASPS):
        self.header = dealt_header(deck, players=FOUR, house=House(brown_cards_to_win=9))
        self.state, self.moves, self.said = rulebook.start(self.header), [], []
        self.rng = Random(1)
        self.play(None)

    def play(self, move):
        while move := move or rulebook.dealer_move(self.state, self.rng):
            self.state = rulebook.apply(self.state, move)
            self.moves.append(move)
            move = None

    def round(self, winner, *seeds):
        self.play(dealt_moves.PlayBrown(self.state.face_up_browns[0]))
        for seat in self.state.awaited:
            self.play(dealt_moves.HandIn(FOUR[seat], self.state.hands[seat][:1]))
        round = self.state.round
        authors = [None if a.author is None else FOUR[a.author] for a in round.answers]
        said = (in_english(self.state.sentence(round, answer)) for answer in round.answers)
        self.said.append(dict(zip(authors, said, strict=True)))
        for _ in authors:
            self.play(dealt_moves.Read())
        for name, kind, author in seeds:
            self.play(dealt_moves.Seed(name, kind, authors.index(author)))
        self.play(winner if winner == Void() else dealt_moves.Favour(authors.index(winner)))

    def story(self):
        return story(self.header, (*self.moves, Stop()))


def quoted(quote):
    return quote.round, in_english(quote.sentence), quote.author, str(quote.note)


def test_the_winning_lines_are_those_of_judged_rounds_that_still_count():
    game = Dealt()
    game.round("Ben")
    game.round(Void(), ("Cy", "pick", None))
    game.round("Cy")
    game.play(Void())
    game.round("Dee")
    game.play(Rename("Ben", "Bo"))
    assert [quoted(line) for line in game.story().lines] == [
        (1, game.said[0]["Ben"], "Bo", "picked by Ana"),
        (4, game.said[3]["Dee"], "Dee", "picked by Bo"),
    ]
    assert game.story().steves_best is None


def test_steves_best_is_a_win_or_else_his_most_seeded():
    game = Dealt()
    game.round("Ben", ("Cy", "pick", None))
    game.round("Ana", ("Cy", "steve", None), ("Dee", "steve", None))
    assert quoted(game.story().steves_best) == (
        1,
        game.said[0][None],
        None,
        "lost, but drew 1 seed",
    )
    game.round(None, ("Cy", "pick", None))
    game.round(None)
    it = game.story()
    assert quoted(it.steves_best) == (3, game.said[2][None], None, "picked by Ana")
    assert [(line.round, line.author) for line in it.lines] == [(1, "Ben"), (2, "Ana"), (4, None)]


def test_seeds_earn_awards_by_whose_answer_they_lay_on():
    game = Dealt()
    seeds = [("Ben", "pick", "Ben"), ("Ben", "steve", "Cy"), ("Cy", "pick", "Dee")]
    game.round("Ben", *seeds, ("Dee", "steve", None))
    assert {title: holder for title, (holder, _) in given(game.story()).items()} == {
        "Most like Steve": "Cy",
        "People's choice": "Dee",
        "Shameless": "Ben",
        "Steve detector": "Dee",
    }


@pytest.mark.parametrize("kind", KINDS)
def test_any_game_however_mended_tells_only_of_rounds_that_count(kind):
    rounds_told = 0
    for seed in range(25):
        header, moves = random_game(seed, kind, mending=0.08)
        end, it = final_state(header, moves), story(header, moves)
        parts = [*it.moments, *it.lines, *filter(None, [it.steves_best])]
        assert not any(end.rounds[part.round - 1].void for part in parts)
        assert {name for a in it.awards for name in a.holders} <= {p.name for p in end.players}
        account = play_by_play(header, moves).rounds
        for line in it.lines:
            assert [line.sentence] == [
                a.sentence for a in account[line.round - 1].answers if a.chosen
            ]
        rounds_told += len(parts)
    assert rounds_told > 25


def test_the_history_tells_the_same_story_from_its_excerpt_of_the_deck(evening):
    night = evening(dial=False).start("rotten-apples", phones=True)
    night.play_on()
    live = night.public().game.outcome.story
    assert live.lines and as_read(story(*night.table.history.load(1))) == live


def test_each_reader_has_the_winning_lines_of_the_family_pack_in_their_own_language(tmp_path):
    shutil.copytree(LANGUAGES / "de", tmp_path / "de")
    compile_languages(tmp_path)
    german = Language("de", tmp_path)
    file = files("appledial.decks") / "packs/family.txt"
    (family,) = read_deck(file.name, file.read_bytes(), "utf-8").packs
    game = Dealt(Deck(family.prompts, family.answers))
    game.round("Ben")
    game.round("Cy")
    told = game.story()
    english_lines = json.loads(ENGLISH.encode(told))["lines"]
    german_lines = json.loads(german.encode(told))["lines"]
    assert [line["author"] for line in german_lines] == ["Ben", "Cy"]
    for in_one, in_other in zip(english_lines, german_lines, strict=True):
        assert in_one["author"] == in_other["author"] and in_one["sentence"] != in_other["sentence"]
