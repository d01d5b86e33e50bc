import pytest

from appledial.dial.rescue import Rescue, Site
from appledial.errors import Obstructed
from appledial.games.dearie import rules as dearie
from appledial_firmware.protocol import GLOBE, TICKED, UNTICKED, Icon
from appledial_firmware.sim import SimulatedDial
from appledial_languages import NOTHING
from tests.support.evening import labels
from tests.support.scratch_language import italian

WORDS = {
    "Choose a game": "Scegli un gioco",
    "Language": "Lingua",
    "For {name}'s eyes only.": "Solo per {name}.",
    "Games too new": "Partite troppo nuove",
    ("the alphabet", "abcdefghijklmnopqrstuvwxyz"): "abcàì",
}


@pytest.fixture
def spoken(tmp_path):
    with italian(tmp_path / "languages", WORDS) as language:
        yield language


def test_the_first_screen_ends_with_a_globe_that_leads_to_each_languages_own_name(spoken, evening):
    night = evening()
    assert night.dial.prompt.options[-1].picture == Icon("globe")
    night.choose(-1)
    assert labels(night.dial)[0] == "English"
    night.choose("Italiano")
    assert night.table.settings.language is spoken
    assert "Scegli un gioco" in night.dial.text()
    night.choose("Lingua")
    assert "> Italiano" in night.dial.text()


def test_the_language_changes_in_mid_spin_and_the_reel_comes_back_covered(spoken, evening):
    night = evening().start()
    night.table.play(dearie.Pick(0))
    night.table.play(dearie.Roll(4))
    night.dial.turn(1)
    assert night.dial.secret
    moves = night.table.game.moves
    night.dial.hold()
    assert f"Language {GLOBE}" in night.dial.text()
    night.choose("Language", "Italiano")
    assert "Solo per Ana." in night.dial.text() and not night.dial.secret
    assert night.table.game.moves == moves


def test_a_languages_own_letters_come_first_and_no_other_is_lost(spoken, evening):
    night = evening()
    night.choose("Apple Dearie", "Spell a name", "N")
    english = labels(night.dial)
    assert set("az09-'.äöüßáéíóúñàâæçèêëîïôœùûÿåø") <= set(english)
    night.host("set-language", language="it")
    assert labels(night.dial)[3:8] == list("abcàì")
    assert sorted(labels(night.dial)) == sorted([*english, "ì"])
    night.choose("ì", "Space", "Œ", "Done")
    assert night.table.roster.names == ["Nì Œ"]


def test_children_are_one_switch_in_the_set_up_of_the_dealt_game_alone(evening):
    night = evening()
    night.choose("Apple Dearie")
    assert "Children are playing" not in labels(night.dial)
    night.choose("Back", -2)
    for on, box in ((True, TICKED), (False, UNTICKED)):
        night.choose("Children are playing")
        assert night.table.settings.preferences.children is on
        assert f"> Children are playing {box}" in night.dial.text()


def test_a_rescue_speaks_the_dials_last_language(spoken, tmp_path):
    rescue = Rescue(Site(tmp_path, 0), Obstructed("newer", NOTHING), print)
    with SimulatedDial(rescue, language=spoken) as dial:
        assert "Partite troppo nuove" in dial.text()
