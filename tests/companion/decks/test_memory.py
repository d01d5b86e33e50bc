"""A deck is never held many times over."""

import json
import tracemalloc

import msgspec
import pytest

from appledial.decks.cards import BrownCard, Deck, Pack, mix
from appledial.decks.encoded import Stored, encode, mixed, pieces
from appledial.decks.export import to_csv
from appledial.decks.reading import builtin, read_deck
from tests.support.decks import cards

ANSWERS = ["🍎", *(f"{n} {'goose' * 180}egg" for n in range(2_500))]
FILES = {
    "d.txt": lambda: "\r\n".join(ANSWERS),
    "d.csv": lambda: "answers\n" + "\n".join(f'"{answer}"' for answer in ANSWERS),
    "d.json": lambda: json.dumps({"white": [{"text": a} for a in ANSWERS]}, ensure_ascii=False),
}


def with_peak(call, *arguments):
    tracemalloc.start()
    try:
        return call(*arguments), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_one_emoji_widens_fourfold_is_held_so_once_and_let_go(name):
    data = FILES[name]().encode()
    read_deck(name, '{"white": ["é"]}'.encode())  # Readers are imported when first used.
    reading, peak = with_peak(read_deck, name, data)
    assert cards(reading) == ANSWERS and peak < 5.5 * len(data)


def test_an_export_is_not_built_as_one_string():
    data, peak = with_peak(to_csv, Deck((), ANSWERS))
    assert cards(read_deck("d.csv", data)) == ANSWERS and peak < 3 * len(data)


@pytest.mark.parametrize("shift", range(2))
def test_a_letter_across_the_end_of_the_opening_is_utf8_and_a_late_stray_byte_has_its_line(shift):
    data = b"a" * shift + b"\n" + ("é" * 500 + "\n").encode() * 500
    assert read_deck("d.txt", data).warnings == ()
    assert read_deck("d.txt", data + b"caf\xe9").warnings[0].startswith("d.txt:502: not UTF-8")


def test_encoded_cards_mix_and_are_stored_as_plain_ones_are():
    awkward = Pack('"Zoë"', (BrownCard("a\n____ 🍎", 1),), (builtin()[0].answers[0].upper(), "\\"))
    packs = [*builtin(), awkward, Pack("", (), ())]
    deck = mixed(msgspec.json.decode(encode(pack), type=Stored) for pack in packs).deck()
    assert deck == mix(packs) != mix(builtin())
    for whole, plain in [(deck, mix(packs)), *zip(packs, packs, strict=True)]:
        assert b"".join(pieces(whole)) == encode(whole) == msgspec.json.encode(plain)
