"""Headings, headers, types and names in the product's other languages."""

import json
import unicodedata

import pytest

from tests.support.decks import cards, read, read_with_options, workbook

# No blank or "?" gives these cards' kinds away, so only a label can.
DECK = [("Sing.", 1), "Why?"]
SINGULARS = [("Frage", "Antwort"), ("PREGUNTA", "respuesta"), ("Question", "Reponse")]
PLURALS = [
    ("Fragen", "Antworten"),
    ("schwarze Karten", "WEISSE KARTEN"),
    ("Preguntas", "Respuestas"),
    ("Cartas negras", "Cartas blancas"),
    ("Questions", "Réponses"),
    ("Cartes noires", "cartes_blanches"),
]
COLOURS = [("Schwarz", "Weiß"), ("negra", "blanca"), ("Noir", "Blanc")]


def found(name, content):
    reading = read(name, content)
    assert (reading.skipped, reading.warnings) == ((), ())
    return cards(reading)


@pytest.mark.parametrize(("prompt", "answer"), SINGULARS + PLURALS + COLOURS)
def test_a_pair_of_labels_is_understood_in_every_format(prompt, answer):
    for heading in ("[{}]", "{}:", "{}\xa0:", "# {}"):
        text = f"{heading.format(prompt)}\nSing.\n{heading.format(answer)}\nWhy?"
        assert found("d.txt", text) == DECK
    assert found("d.csv", f"{prompt};{answer}\nSing.;Why?") == DECK
    assert found("d.csv", f"type,text\n{prompt},Sing.\n{answer},Why?") == DECK
    assert found("d.xlsx", workbook({prompt: [["Sing."]], answer: [["Why?"]]})) == DECK
    assert found("d.json", json.dumps({prompt: ["Sing."], answer: ["Why?"]})) == DECK


@pytest.mark.parametrize(("prompts", "answers"), PLURALS)
def test_a_plural_needs_no_marks_and_can_name_a_file(prompts, answers):
    for name in ("d.txt", "d.csv"):
        assert found(name, f"{prompts}\nSing.\n{answers}\nWhy?") == DECK
    assert found("d.txt", f"#{prompts}\nSing.\n#{answers}\nWhy?") == DECK
    assert found(f"{prompts}.txt", "Why?") == [("Why?", 1)]
    as_on_a_mac = unicodedata.normalize("NFD", f"Party {answers}.txt")
    assert found(as_on_a_mac, "Why?") == ["Why?"]


@pytest.mark.parametrize(
    ("header", "prompt", "answer"),
    [
        ("Karte;Art;Text;Lücken;Paket", "F", "A"),
        ("Carta;Tipo;Texto;Huecos;Mazo", "N", "B"),
        ("Carte;Type;Texte;Blancs;Paquet", "Q", "R"),
    ],
)
def test_every_column_has_a_translated_header(header, prompt, answer):
    reading = read("d.csv", f"{header}\n1;{prompt};Sing.;2;Shed\n2;{answer};Why?;;Shed")
    assert cards(reading) == [("Sing.", 2), "Why?"]
    assert [pack.name for pack in reading.packs] == ["Shed"]


def test_a_row_may_open_with_its_type_and_a_json_card_may_have_translated_keys():
    assert found("d.csv", "Frage;Sing.\nAntwort;Why?") == DECK
    deck = {"preguntas": [{"texto": "Sing.", "huecos": 2}], "respuestas": [{"respuesta": "Why?"}]}
    assert found("d.json", json.dumps(deck)) == [("Sing.", 2), "Why?"]


@pytest.mark.parametrize("name", ["d.txt", "d.csv"])
@pytest.mark.parametrize(
    "card", ["Noir", "Blanc", "[blanco]", "Carte blanche", "Karte", "Fragen, die keiner stellt"]
)
def test_a_card_that_has_a_labels_words_stays_a_card(name, card):
    assert cards(read(name, f"{card}\nowls\nbees")) == [card, "owls", "bees"]
    assert cards(read(name, f"Questions\nSing.\n{card}")) == [("Sing.", 1), (card, 1)]


@pytest.mark.parametrize("name", ["d.txt", "d.csv"])
def test_a_bare_word_is_no_heading_under_a_heading_in_another_language(name):
    assert cards(read(name, "Answers\nFragen\nowls")) == ["Fragen", "owls"]


def test_a_colour_among_other_labels_is_no_kind():
    assert cards(read("d.txt", "[answers]\n# Noir\nowls\n# Blanc\nbees")) == ["owls", "bees"]
    sheets = {"Prompts": [["Sing."]], "Noir": [["text"], ["owls"]]}
    assert [pack.answers for pack in read("d.xlsx", workbook(sheets)).packs] == [(), ("owls",)]
    text = "tipo,texto\npregunta,Sing.\nrespuesta,Why?\nblanco,(escribe la tuya)"
    assert read_with_options("d.csv", text) == (DECK, ["table"])


@pytest.mark.parametrize(
    "name", ["noir.txt", "Mont Blanc.txt", "Umfragen.txt", "questions et réponses.txt"]
)
def test_a_mixed_files_name_does_not_decide(name):
    assert cards(read(name, "I fear _.\nowls")) == [("I fear ____.", 1), "owls"]


def test_a_colour_that_names_a_file_decides_if_the_cards_agree():
    assert found("weiss.txt", "owls\nbees") == ["owls", "bees"]
    assert read_with_options("schwarz.txt", "A _\nB _\nC _\nD _\nSing.")[0][-1] == ("Sing.", 1)


@pytest.mark.parametrize(
    "text",
    [
        "Fragen,Antworten,prompts,answers\nWer?,Eulen,I fear _.,owls",
        "texte,text\nJe crains _.,I fear _.\nhiboux,owls",
        "text,Art\nI fear _.,a.png\nowls,b.png",
        "text,Antwort\nI fear _.,ja\nowls,nein",
        "type,text\nvert,I fear _.\nmarron,owls",
    ],
)
def test_english_labels_and_the_cards_themselves_outweigh_a_translated_label(text):
    assert cards(read("d.csv", text)) == [("I fear ____.", 1), "owls"]
