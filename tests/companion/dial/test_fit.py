"""Every screen of the dial, in every language. `scripts/dial_sheets.py` draws the same screens."""

import re

import pytest

from appledial.games.names import BOT_NAMES, DEFAULT_NAMES, STEVE
from appledial_firmware.logic.describing import describe
from appledial_languages import codes, language
from tests.support import made_up_language
from tests.support.dial_sights import sights
from tests.support.evening import NAMES
from tests.support.fit import misfits, watching
from tests.support.scratch_language import installed, italian

NEVER_TRANSLATED = (
    *NAMES,
    *DEFAULT_NAMES,
    *BOT_NAMES,
    STEVE,
    "Jo Al",  # Names that the walk spells.
    "appledial Apple Dearie Rotten Apples",
    "crabapple Orchard House join pair",  # Networks and addresses.
    "Orchard rule never trust and polite wasps",  # The walk's cards.
    "kaj",  # Babel's word for "and", in the lists of the made-up language.
)
SAMPLE_FAULTS = ("knob-fault", "bad-settings")
_PICTURE = re.compile(r"\[.*?\]")


@pytest.fixture(scope="module")
def all_sights(tmp_path_factory):
    return sights(tmp_path_factory.mktemp("walk"))


def test_the_words_of_every_language_fit(all_sights):
    faults = [
        f"{code}: {fault}" for code in codes() for fault in misfits(all_sights, language(code))
    ]
    assert not faults, "\n".join(faults)


def test_each_kind_of_misfit_is_reported_with_its_room(all_sights, tmp_path):
    words = {
        "Menu": "Il menu principale di questo tavolo",
        "Spell a name": "Scrivi un nome lettera per lettera",
        "Waiting for the table...": "Precipitevolissimevolmente",
        "other way": "dall'altra parte",
        "For {name}'s eyes only.": "Solo {name} può guardare adesso, e nessun altro qui al tavolo.",
        "Help": "Aiuto \N{SNAKE}",
    }
    with italian(tmp_path, words) as spoken:
        report = "\n".join(misfits(all_sights, spoken))
    assert re.search(r"Cut short: 'Il menu .* has 126 px, or about 2\d characters", report)
    assert re.search(r"Cut short: 'Scrivi .* has 114 px", report)
    assert 'Cut short: "dall\'altra parte"' in report
    assert "Broken in two: 'Precipitevolissimevolmente' has 85 px" in report
    assert re.search(r"2 pages, where English has 1: 'Solo Ana .* has 4 lines of 8\d px", report)
    assert "No glyph: '🐍', U+1F40D. [" in report


def test_no_word_of_ours_is_left_in_english(all_sights):
    found = {}
    with (
        installed(made_up_language.folder(), made_up_language.CODE) as made_up,
        watching() as drawing_of,
    ):
        own_names = [language(code).own_name for code in codes()]
        allowed = _words(" ".join([*NEVER_TRANSLATED, *own_names]))
        for sight in all_sights:
            view = sight.view_in(made_up)
            if sight.name.startswith("long-card") or sight.name in SAMPLE_FAULTS:
                continue  # Their many English words would hide a fault anywhere else.
            described = describe(view)
            # Drawing drops the marks, so look at a drawn text only if the description lacks it.
            letters = _letters(described)
            drawn = [text for text in drawing_of(view).texts if _letters(text) not in letters]
            for text in (described, *drawn):
                rest = _PICTURE.sub("", made_up_language.outside_messages(text))
                for word in _words(rest) - allowed:
                    found.setdefault(word, sight.name)
    assert not found, found


def _words(text):
    """Single letters are left out, since they are the keys for spelling."""
    return set(re.findall(r"[^\W\d_]{2,}", text))


def _letters(text):
    return "".join(filter(str.isalpha, text))
