import re
import textwrap
from collections import defaultdict
from itertools import chain, pairwise
from random import Random

import pytest
from msgspec.structs import astuple, replace

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.bots import take_turn
from appledial.games.names import BOT_NAMES
from appledial.wording.patter import VOICES, Remark, remark, temperament
from appledial_languages import codes
from tests.support.random_play import random_header
from tests.support.reading import as_read
from tests.support.records import EAT, PASS, STOP, VOID, move, only, pick, play, roll, spin, turn
from tests.support.records import dearie_header as header

TEMPERAMENTS = ["bold bot", "wary bot", "spiteful bot"]
THEMES = {
    "Circe": ("skull", "lovely|excellent|admire|gracefully"),
    "Hecate": ("sweet", "rain|clouds|fog|thunder"),
    "Morgana": ("skull", "grandmother"),
    "Baba Yaga": ("sweet", "hut"),
    "Medea": ("skull", "swear|my word|promise"),
    "Sycorax": ("skull", "tide|sea|sailor"),
    "Louhi": ("sweet", "snow|icicles|freeze"),
    "Nimue": ("skull", "sorry|Forgive|apologise"),
    "Befana": ("sweet", "broom"),
    "Grimhild": ("skull", "mirror"),
    "Alcina": ("sweet", "garden"),
    "Ceridwen": ("sweet", "cauldron"),
}


def lines_of(voice):
    return list(chain(*astuple(voice)))


def game(face, first):
    bots = ["Circe", "Hecate"]
    return header(only(face), only(face), bots=bots, first=first) | {"players": ["Ana", *bots]}


@pytest.mark.parametrize("code", codes())
def test_every_line_is_a_different_sentence_that_fits_the_dial(code):
    lines = as_read([line for name in BOT_NAMES for line in lines_of(VOICES[name])], code)
    assert len(set(lines)) == len(lines)
    for line in lines:
        assert len(line) <= 44 and len(textwrap.wrap(line, 22)) <= 2, line
        assert line.lstrip("¡¿")[0].isupper() and line[-1] in ".!?…", line


@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_witchs_theme_is_in_all_her_lines_for_one_face_and_in_no_other(name):
    face, theme = THEMES[name]
    on_theme = tuple(line for line in lines_of(VOICES[name]) if re.search(theme, str(line)))
    assert on_theme == getattr(VOICES[name], face)


def test_the_one_click_bots_differ_in_temperament_and_any_name_has_one():
    assert [str(temperament(name)) for name in BOT_NAMES[:3]] == TEMPERAMENTS
    assert str(temperament("Mildred")) in TEMPERAMENTS


@pytest.mark.parametrize("face", ["skull", "red"])
@pytest.mark.parametrize("tell", ["skull", "sweet"])
def test_an_offers_line_follows_its_tell_and_not_the_face(face, tell):
    spun = [game(face, first="Circe"), pick(0), roll(1), spin()]
    offered = move("offer", to="Ana", tell=tell)
    assert remark(play(*spun)) is None
    assert remark(play(*spun, offered)) == Remark("Circe", getattr(VOICES["Circe"], tell)[0])
    assert remark(play(*spun, offered, STOP)) is None


def test_a_bot_who_passes_says_so_until_she_rolls():
    passed = [game("red", first="Ana"), pick(0), *turn("Hecate"), PASS]
    assert remark(play(*passed)) == Remark("Hecate", VOICES["Hecate"].passing[0])
    assert remark(play(*passed, roll(1))) is None


@pytest.mark.parametrize(("face", "mood"), [("skull", "poisoned"), ("red", "pleased")])
def test_a_bot_reacts_to_her_bite_until_the_next_pick_or_a_void(face, mood):
    eaten = [game(face, first="Ana"), pick(0), *turn("Circe"), EAT]
    assert remark(play(*eaten)) == Remark("Circe", getattr(VOICES["Circe"], mood)[0])
    assert remark(play(*eaten, pick(1))) is None
    assert remark(play(*eaten, VOID)) is None


def test_people_and_offers_with_no_tell_are_silent():
    asked = [game("red", first="Circe"), pick(0), *turn("Ana")]
    assert remark(play(*asked)) is None
    assert remark(play(*asked, PASS)) is None
    assert remark(play(*asked, EAT)) is None


def test_a_bot_has_a_line_for_every_offer_and_never_the_same_twice_running():
    repeats_checked = 0
    for seed in range(20):
        rng = Random(seed)
        opening = random_header(rng, "dearie")
        state = dearie.start(replace(opening, bots=opening.players))
        said = defaultdict(list)
        while not state.ending:
            state = dearie.apply(state, take_turn(state, rng, rng, "gentle"))
            if state.phase == "decide":
                said[state.witch].append(remark(state).text)
        for lines in said.values():
            for earlier, later in pairwise(lines):
                assert earlier != later
                repeats_checked += 1
    assert repeats_checked > 100
