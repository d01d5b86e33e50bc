"""Whatever the bytes, a reader gives playable cards or a refusal, and loses no text."""

import json
import os
import random

import pytest

from appledial.decks.cards import BLANK, mix
from appledial.decks.export import to_csv
from appledial.decks.sentence import fill
from appledial.errors import Refused
from appledial_languages import ENGLISH
from tests.support.decks import DECKS, cards, parts_of, read, zipped

ROUNDS = int(os.environ.get("DECK_FUZZ_ROUNDS", "120"))
PIECES = [
    *"\"',;\t\n\r\\_[]{}:<>&?.=@-+ \0\x1b\x85\xa0\u0301\u2028\ufeff😀",
    *["<br>", "<i>", "&amp;", "&lt;", "&#0;", "&#xD800;", "&#95;", "\\ud800", "\\u0000", "\\n"],
    *["null", "NaN", "-1", "1e999", "9" * 30, "/*", "//", "_xD800_", "```", "sep=;"],
    *["[prompts]", "type", "text", "answers", "pick", "pack", "green", "a", "B", "2"],
    *["\n- ", "1. ", "…", "%s", "(Pick 2)"],
]
KEYS = ["white", "black", "calls", "responses", "packs", "order", "name", "text", "pick", "index"]


def mutated(chance, data):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        source = chance.randrange(len(data) + 1)
        data[at : at + chance.choice([0, 0, 1, 1, 2, 30])] = chance.choice(
            [b"", chance.randbytes(1), chance.choice(PIECES).encode(), data[source : source + 40]]
        )
    return bytes(data)


def soup(chance, most):
    return "".join(chance.choices(PIECES, k=chance.randint(1, most)))


def any_json(chance, depth):
    kind = chance.randrange(3) if depth else 0
    if kind == 1:
        return [any_json(chance, depth - 1) for _ in range(chance.randrange(4))]
    if kind == 2:
        return {key: any_json(chance, depth - 1) for key in chance.sample(KEYS, 3)}
    return chance.choice([None, True, 0, 1, 2, -1, 1.5, 10**200, "name", "\ud800", soup(chance, 4)])


def survives(name, data):
    """Whether the file was read. If so, its cards are playable and export to themselves."""
    try:
        reading = read(name, data)
    except Refused as refusal:
        assert name.encode() in str(refusal).encode()
        return False
    ENGLISH.encode(reading)  # fails on half a surrogate pair
    deck = mix(reading.packs)
    for card in deck.prompts:
        assert card.blanks in (1, 2)
        assert card.text.count(BLANK) in (0, card.blanks)
        answers = (deck.answers * 2)[: card.blanks]
        assert sum(part.answer for part in fill(card, answers)) == len(answers)
    assert cards(read("again.csv", to_csv(deck))) == cards(reading)
    return True


@pytest.mark.parametrize("path", sorted(DECKS.glob("deck-*")), ids=lambda path: path.name)
def test_damaged_samples(path):
    chance, data = random.Random(path.name), path.read_bytes()
    assert sum(survives(path.name, mutated(chance, data)) for _ in range(ROUNDS)) > 0


def test_damaged_xml_in_a_sound_zip():
    chance, parts = random.Random(1), parts_of((DECKS / "deck-workbook.xlsx").read_bytes())
    names = [name for name in parts if "theme" not in name and "docProps" not in name]
    outcomes = set()
    for name in chance.choices(names, k=2 * ROUNDS):
        outcomes.add(survives("d.xlsx", zipped({**parts, name: mutated(chance, parts[name])})))
    assert outcomes == {True, False}


@pytest.mark.parametrize("name", ["d.txt", "d.csv"])
def test_random_text(name):
    chance = random.Random(name)
    assert {survives(name, soup(chance, 30)) for _ in range(4 * ROUNDS)} == {True, False}


def test_valid_json_of_any_shape():
    chance = random.Random(2)
    outcomes = {survives("d.json", json.dumps(any_json(chance, 5))) for _ in range(4 * ROUNDS)}
    assert outcomes == {True, False}


@pytest.mark.parametrize("header", ["", "type,text,pick\n", "prompts;answers\n", "Answers\n"])
def test_no_line_of_a_table_is_dropped_in_silence(header):
    chance = random.Random(header)
    noise = ["", "", ",", ";", '"', "\t", " ", "_", "?", "answer,", ",1"]
    for _ in range(ROUNDS):
        words = [f"word{number}x" for number in range(6)]
        lines = [
            chance.choice(noise) + word + "".join(chance.choices(noise, k=2)) for word in words
        ]
        try:
            reading = read("d.csv", header + "\n".join(lines))
        except Refused:
            continue
        reported = repr((cards(reading), reading.warnings, reading.skipped))
        skipped = [int(item.where.split(":")[1]) for item in reading.skipped]
        for number, word in enumerate(words, 1 + bool(header)):
            # A skipped row is named by its first line, and runs on while a quote is open.
            in_skipped_row = any(
                start == number or (start < number and '"' in lines[start - 1 - bool(header)])
                for start in skipped
            )
            assert word in reported or in_skipped_row, lines
