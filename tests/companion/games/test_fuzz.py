"""Damaged records, boxes and birthdays: nothing but a refusal ever comes out."""

import json
import re
from random import Random

import pytest

from appledial.errors import Refused
from appledial.games import record, rulebook
from appledial.games.rotten import birthdays
from appledial.lobby import boxes
from tests.support.random_play import KINDS, next_move, random_header
from tests.support.records import read

VALUES = [None, True, 0, 1, -1, 2, 7, 2**70, 0.5, "", "skull", "\ud800", [], [0], [-1, 0], [[]], {}]
SCRAPS = [
    *(bytes([byte]) for byte in b"\0\xff\n\r\"'\\[]{}=,.#-09"),
    *(b"\xff\xfe", b"1e999", b"nan", b"\\ud800", b"[[dials]]", b"1979-05-27", "é".encode()),
]


def damaged_bytes(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, source = rng.randrange(len(data)), rng.randrange(len(data))
        scrap = rng.choice((b"", rng.choice(SCRAPS), data[source : source + 30]))
        data = data[:at] + scrap + data[at + rng.choice((0, 1, 1, 10)) :]
    return data


def damaged_value(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        value = value.copy()
        key = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
        if rng.random() < 0.15:
            del value[key]
        else:
            value[key] = damaged_value(value[key], rng)
        return value
    return rng.choice(VALUES)


def damaged_lines(data, rng):
    lines = data.splitlines()
    at = rng.choice((0, rng.randrange(len(lines)), rng.randrange(len(lines))))
    changed = json.dumps(damaged_value(json.loads(lines[at]), rng)).encode()
    lines[at : at + 1] = rng.choice(([changed], [changed], [], [rng.choice(lines), lines[at]]))
    return b"\n".join(lines)


def short_record(rng, kind):
    header = random_header(rng, kind)
    state, moves = rulebook.start(header), []
    for _ in range(40):
        move = next_move(state, rng, mending=0.2)
        try:
            state = rulebook.apply(state, move)
        except Refused:
            continue
        moves.append(move)
    return record.write(header, moves)


def refusals(reader, inputs):
    """The messages for those inputs that are refused, which must be some and not all."""
    messages = []
    for data in inputs:
        try:
            reader(data)
        except Refused as refusal:
            messages.append(str(refusal))
    assert 0 < len(messages) < len(inputs)
    return messages


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_record_is_read_or_refused_by_line(kind):
    rng = Random(0)
    records = [short_record(rng, kind) for _ in range(20)]
    inputs = [
        damage(data, rng) for data in records * 20 for damage in (damaged_bytes, damaged_lines)
    ]
    for message in refusals(lambda data: record.result(read(data)), inputs):
        assert re.fullmatch(r"line \d+: .+\.", message, re.DOTALL)


def test_a_damaged_box_is_read_or_refused_by_name():
    rng = Random(0)
    inputs = [damaged_bytes(boxes.our_box_file(), rng) for _ in range(1000)]
    for message in refusals(lambda data: boxes.read_box("mine.toml", data), inputs):
        assert message.startswith("mine.toml: ")


def test_any_text_is_a_real_birthday_or_is_refused():
    def check(text):
        for day in birthdays.possible_dates(text):
            assert birthdays.possible_dates(str(birthdays.in_words(day))) == [day]

    rng = Random(0)
    bits = [*"0123459 /.-,²½٣４\0\ud800İ", "12", "31", "1990", "jan", "Feb", "th", "of", "月"]
    refusals(check, ["".join(rng.choices(bits, k=rng.randint(0, 7))) for _ in range(5000)])
