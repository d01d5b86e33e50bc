"""Every language has every message. Mend a failure with `python -m scripts.catalogues`."""

import ast
import re

import pytest
from babel.messages import Catalog

from appledial_languages import codes, language
from languages.compiling import read_catalogue
from scripts import catalogues

TRANSLATED = catalogues.translated_codes()
CALL_IN_A_SCRIPT = re.compile(r"\b(?:msg|msgIn|msgWith|plural)\(\s*(.)")


@pytest.fixture(scope="module")
def template():
    return catalogues.extract()


def test_every_catalogue_is_complete_and_installed(template):
    assert {"de", "es", "fr"} <= set(TRANSLATED)
    assert codes() == ("en", *TRANSLATED)
    for code in TRANSLATED:
        catalogue = read_catalogue(catalogues.catalogue_path(code))
        assert list(catalogues.problems(catalogue, template)) == [], code
        compiled = language(code).messages
        for message in catalogue:
            if message.id and not (message.pluralizable or message.context):
                assert compiled.gettext(message.id) == message.string, "Install the project again."


def test_babel_has_found_every_call(template):
    """It passes over English that is no literal, and a script's call inside another call."""
    known = {catalogues.singular(message) for message in template}
    for path in catalogues.source_files():
        source = path.read_text("utf-8")
        if path.suffix == ".py" and "appledial_languages" in source:
            assert set(english_in_python(source)) <= known, path
        elif path.suffix == ".js" and path.name != "words.js":
            assert set(CALL_IN_A_SCRIPT.findall(source)) <= {'"', "'"}, path
            assert len(CALL_IN_A_SCRIPT.findall(source)) == len(catalogues.calls_in(path)), path


def english_in_python(source):
    for node in ast.walk(ast.parse(source)):
        called = isinstance(node, ast.Call) and getattr(node.func, "id", "")
        if called in ("msg", "plural", "msg_in"):
            yield ast.literal_eval(node.args[called == "msg_in"])


@pytest.mark.parametrize(
    ("english", "translation", "problem"),
    [
        ("{name} wins!", "{name} gewinnt!", None),
        ("{name} wins!", "", "Not translated"),
        ("{name} wins!", "Gewonnen!", "Different {values}"),
        ("{name} wins!", "{Name} gewinnt!", "Different {values}"),
        ("{name} wins!", "{name!r} gewinnt!", "Different {values}"),
        ("{name} wins!", "{name} gewinnt! {", "Different {values}"),
        ("<b>Undo</b>", "<b>Zurück", "Different tags"),
        (("{count} card", "{count} cards"), ("{count} Karte", ""), "Not translated"),
        (("{count} card", "{count} cards"), ("{count} Karte", "Karten"), "Different {values}"),
    ],
)
def test_a_fault_in_a_translation_is_found(english, translation, problem):
    template, catalogue = Catalog(), Catalog("de")
    template.add(english, locations=[("page.html", 0)])
    catalogue.add(english, translation, locations=[("page.html", 0)])
    found = [text.partition(":")[0] for text in catalogues.problems(catalogue, template)]
    assert found == ([problem] if problem else [])


def test_so_is_a_message_that_is_missing_or_no_longer_used():
    template, catalogue = Catalog(), Catalog("de")
    template.add("New")
    catalogue.add("Old", "Alt")
    found = list(catalogues.problems(catalogue, template))
    assert found == ["Not up to date: 'New'", "No longer used: 'Old'"]
