"""The firmware's own words follow the table's language."""

import subprocess
import sys

import pytest

from appledial_firmware.drawing import lettering
from appledial_firmware.drawing.canvas import Box, Canvas
from appledial_firmware.drawing.lettering import BOLD, PLAIN, SMALL
from appledial_firmware.protocol import SILENCE, Show
from appledial_firmware.settings.last_language import LastLanguage
from appledial_firmware.sim import SimulatedDial
from appledial_languages import ENGLISH
from tests.support.prompt_host import dial_with
from tests.support.scratch_language import italian

LETTERS = "äöüáéíóúñàâæçèêëîïôœùûÿ"
WORDS = {
    "Waiting for the table...": "Attendo il tavolo...",
    "Bad settings": "Impostazioni errate",
    "The panel stopped answering. Check its four wires.": "Il pannello tace.",
}


@pytest.fixture
def spoken(tmp_path):
    with italian(tmp_path / "languages", WORDS) as language:
        yield language


def test_the_dial_keeps_the_last_language_that_it_heard(spoken):
    dial, host = dial_with(Show(language="it"))
    dial.wait(1)
    assert host.here.language == "it"
    dial.unplug()
    dial.wait(SILENCE + 1)
    assert "Attendo il tavolo..." in dial.text()
    host.show(Show(language="tlh"))  # From a later release, which has more languages.
    dial.plug()
    dial.unplug()
    dial.wait(SILENCE + 1)
    assert "Waiting for the table..." in dial.text()


def test_a_notice_and_a_fault_that_came_first_change_language_too(spoken):
    dial, host = dial_with(Show(), settings_fault="pin_a is wrong.")
    assert "Bad settings" in dial.text()
    host.show(Show(language="it"))
    assert "Impostazioni errate" in dial.text()
    dial.press()
    dial.fail_bus(1)
    host.show(Show(language="it", title="A frame that the panel will not take"))
    dial.wait(0)
    host.show(Show(language="it"))  # The dial reports at once for a new prompt.
    dial.wait(0)
    assert host.here.fault == "Il pannello tace. pin_a is wrong."


def test_a_simulated_dial_ignores_the_machines_language_unless_asked(spoken, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "it")
    assert "Waiting" in SimulatedDial().text()
    assert "Attendo" in SimulatedDial(language=spoken).text()


def test_the_language_outlasts_a_power_cut_and_is_at_first_the_systems(
    spoken, tmp_path, monkeypatch
):
    monkeypatch.setenv("LANGUAGE", "it")
    settings, kept = tmp_path / "settings.toml", tmp_path / "last-language"
    last = LastLanguage(settings)
    last.keep(spoken)
    assert last.language is spoken and not kept.exists()
    last.keep(ENGLISH)
    assert LastLanguage(settings).language is ENGLISH
    for damage in (b"", b"\xff\xfe", b"tlh", b"en" * 100):
        kept.write_bytes(damage)
        assert LastLanguage(settings).language is spoken
    LastLanguage(tmp_path / "no such folder/settings.toml").keep(ENGLISH)


def test_the_firmware_loads_none_of_babels_locales():
    program = (
        "import sys, appledial_firmware.cli, appledial_firmware.sim as sim; sim.SimulatedDial();"
        "from babel import localedata;"
        "sys.exit(bool(localedata._cache) or 'appledial_languages.grammar' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("font", [BOLD, PLAIN, SMALL])
def test_every_font_has_each_languages_letters_and_marks(font):
    assert lettering.missing_glyphs(f"{LETTERS}{LETTERS.upper()}ß„“«»¿¡…", font) == set()
    assert lettering.line("a\u00a0b\u202fc", font) == lettering.line("a b c", font)


@pytest.mark.parametrize("space", ["\u00a0", "\u202f"])
def test_a_line_breaks_at_a_no_break_space_only_if_it_must(space):
    room = lettering.width("Qui a gagné", PLAIN)
    assert lettering.wrap(f"Qui a gagné{space}?", PLAIN, room) == ("Qui a", "gagné\u00a0?")
    assert lettering.wrap(space.join(["gagné"] * 2), PLAIN, room) == ("gagné", "gagné")


@pytest.mark.parametrize("font", [BOLD, PLAIN])
def test_the_accent_on_a_selected_capital_stays_inside_its_highlight(font):
    canvas = Canvas(page=0)
    width = canvas.label(LETTERS.upper()[:9], Box(8, 28, 110, 12), (font,), lit=True)
    _, top, _, _ = canvas.image.getbbox()
    assert all(canvas.image.getpixel((x, top)) for x in range(8, 8 + width))
