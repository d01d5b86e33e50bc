"""Messages as values, and the catalogues behind them."""

import pytest

from appledial_languages import (
    NOTHING,
    Language,
    codes,
    in_a_row,
    language,
    msg,
    plural,
    system_language,
    verbatim,
)
from appledial_languages.grammar import day_of_year, listed, number
from languages.compiling import compile_languages
from tests.support.made_up_language import CODE

THREE_FORMS = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);\n"

#: page.js
msgid "{count} point"
msgid_plural "{count} points"
msgstr[0] "{count} bod"
msgstr[1] "{count} body"
msgstr[2] "{count} bodů"

msgid "{name} wins!"
msgstr "{jméno} vyhrává!"
"""


def test_a_message_is_a_value_that_cannot_be_glued():
    wins = msg("{name} wins!", name="Ana")
    assert wins == msg("{name} wins!", name="Ana") != msg("{name} wins!", name="Ben")
    assert len({wins, msg("{name} wins!", name="Ana")}) == 1
    assert str(wins) == "Ana wins!"
    with pytest.raises(TypeError, match="would stay in English"):
        f"{wins} Again?"


@pytest.mark.parametrize("code", codes())
def test_a_name_stays_text(code):
    name = "{name} {0} %s Back"
    assert name in msg("{name} wins!", name=name).in_language(language(code))
    assert verbatim("Back").in_language(language(code)) == "Back"


def test_empty_messages_are_left_out_of_a_row():
    assert not in_a_row(NOTHING, verbatim(""))
    assert str(in_a_row(NOTHING, verbatim("One."), NOTHING, verbatim("Two."))) == "One. Two."


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["Ana, Ben and Cy", "4 January", "100,000", "0 points"]),
        ("de", ["Ana, Ben und Cy", "4. Januar", "100.000", "0 Punkte"]),
        ("es", ["Ana, Ben y Cy", "4 de enero", "100.000", "0 puntos"]),
        ("fr", ["Ana, Ben et Cy", "4 janvier", "100 000", "0 point"]),
    ],
)
def test_each_language_has_its_own_lists_dates_numbers_and_plurals(code, expected):
    points = plural("{count} point", "{count} points", 0)
    messages = [listed(["Ana", "Ben", "Cy"]), day_of_year(1, 4), number(100_000), points]
    assert [" ".join(each.in_language(language(code)).split()) for each in messages] == expected


@pytest.fixture
def three_forms(tmp_path):
    folder = tmp_path / CODE / "LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / "messages.po").write_text(THREE_FORMS, "utf-8")
    compile_languages(tmp_path)
    return Language(CODE, tmp_path)


def test_a_language_may_have_three_plural_forms_and_a_faulty_message_stays_in_english(three_forms):
    said = [
        plural("{count} point", "{count} points", n).in_language(three_forms) for n in (1, 3, 5)
    ]
    assert said == ["1 bod", "3 body", "5 bodů"]
    assert msg("{name} wins!", name="Ana").in_language(three_forms) == "Ana wins!"


@pytest.mark.browser
def test_and_the_pages_choose_the_same_forms(three_forms, browser):
    from appledial.web.app import STATIC

    words = (STATIC / "shared/words.js").read_text("utf-8").replace("export ", "")
    page = browser.new_page()
    page.add_script_tag(content=three_forms.pages_script.read_text("utf-8"))
    page.add_script_tag(content=words)
    said = page.evaluate("[1, 3, 5].map((n) => plural('{count} point', '{count} points', n))")
    assert said == ["1 bod", "3 body", "5 bodů"]
    assert page.evaluate("msg('{name} wins!', { name: '{name} $&' })") == "{name} $& wins!"


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "fr_FR.UTF-8", "LC_CTYPE": "C.UTF-8"}, "fr"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "es:en"}, "es"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
        ({}, "en"),
    ],
)
def test_the_systems_language_is_found_as_gettext_finds_it(monkeypatch, environment, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert system_language().code == code
