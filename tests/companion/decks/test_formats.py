"""What holds for every format: the samples, the encodings, and files that cannot be read."""

import codecs
import json

import pytest

from appledial.errors import Refused
from tests.support.decks import DECKS, cards, read, warnings

SAMPLES = sorted(DECKS.glob("deck-*"))


def expected(name):
    stated = json.loads((DECKS / name).read_bytes())
    return [*((card["text"], card["blanks"]) for card in stated["prompts"]), *stated["answers"]]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
@pytest.mark.parametrize("renamed", [None, "upload", "deck.txt"])
def test_every_sample_gives_the_same_cards_whatever_its_name(path, renamed):
    assert cards(read(renamed or path.name, path.read_bytes())) == expected("expected.json")


def test_the_awkward_sample():
    reading = read("awkward.json", (DECKS / "awkward.json").read_bytes())
    assert cards(reading) == expected("awkward.expected.json")
    assert len(reading.skipped) == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end):
    reading = read("d.txt", f"wasps{end}café’s{end}".encode(encoding))
    assert cards(reading) == ["wasps", "café’s"]
    assert ["Windows-1252" in warning for warning in warnings(reading)] == [True] * (
        encoding == "cp1252"
    )


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_big_endian_marks(encoding):
    assert cards(read("d.txt", "\ufeffcafé".encode(encoding))) == ["café"]


def test_the_warning_names_the_first_line_that_is_not_utf_8():
    assert warnings(read("d.txt", b"wasps\ncaf\xe9\nZo\xeb"))[0].startswith("d.txt:2: not UTF-8")


def test_a_named_encoding_overrides():
    assert cards(read("d.txt", "гусь".encode("cp1251"), "cp1251")) == ["гусь"]
    assert cards(read("d.txt", codecs.BOM_UTF8 + b"[prompts]\nHi", "utf-8")) == [("Hi", 1)]


@pytest.mark.parametrize(
    ("name", "content", "encoding", "cause"),
    [
        ("d.txt", b"ok\n\x81", None, "d.txt: this is not UTF-8 or Windows-1252"),
        ("d.txt", codecs.BOM_UTF8 + b"ok\ncaf\xe9", None, "d.txt: this is not utf-8"),
        ("d.txt", "ok\nno".encode("utf-16")[:-1], None, "d.txt: this is not utf-16"),
        ("d.txt", "\n".encode("utf-16"), None, "no cards"),
        ("d.txt", codecs.BOM_UTF8, None, "no cards"),
        ("d.txt", b"ok\n\xff", "utf-8", "d.txt:2: this is not utf-8"),
        ("d.txt", "wasps".encode("utf-16-le"), None, "UTF-16 with no byte-order mark"),
        *(("d.txt", b"ok", name, "not a text encoding") for name in ("x", "zlib", "punycode")),
        ("d.txt", b" \n\n", None, "d.txt has no cards"),
        ("d.json", b"", None, "no cards"),
        ("d.csv", b"type,text\n", None, "no cards"),
        ("d.csv", b"type,pick\nprompt,1\n", None, "no text column"),
        ("d.csv", b"Why ___?,wasps\nHow ___?,geese\n", None, "no header like"),
        ("d.csv", b"a goose, loud\nowls, wise\nwasps, cross\n", None, '"a goose", "loud"'),
        ("d.csv", b"Vragen;Antwoorden\nWie?;a\n;b\n;c\n;d\n", None, '"Vragen", "Antwoorden"'),
        ("d.txt", b'"a gate","loud"\n"a sock","damp"\n', None, '"a gate", "loud"'),
        ("d.csv", b"1,wasps\n2,geese\n", None, "columns apart"),
        ("d.csv", b"wasps,17\ngeese,18\nowls,2\n", None, "columns apart"),
        ("d.txt", b"Wort|Notiz\nIgel|alt\nQuark|neu\n", None, '"Wort", "Notiz"'),
        ("d.csv", b"text,black\nWhy?,true\nwasps,false\n", None, '"black" holds no cards'),
        ("d.json", b'[{"karte": "Igel"}]', None, 'columns apart: "karte"'),
        ("d.txt", b"# only\n# comments\n", None, "no cards in it. d.txt:1: comments"),
        ("d.txt", b"SQLite format 3\0", None, "an SQLite database"),
        ("d.txt", b"BEGIN;\nINSERT INTO cards VALUES ('a');", None, "database, written as SQL"),
        ("d.yml", b"white:\n- wasps", None, "is YAML"),
        ("d.js", b"export default ['wasps']", None, "source code"),
        ("d.xls", b"\xd0\xcf\x11\xe0....", None, "old Office file"),
        ("d.txt", b"{\\rtf1 wasps}", None, "rich text"),
        ("d.ods", b"PK\x03\x04", None, "cannot be read"),
        ("d.xlsx", b"PK\x03\x04 cut short", None, "damaged"),
        ("d.json", b'{"white": [\n"a"\n"b"]}', None, "d.json:3: this is not valid JSON"),
        ("d.json", b'{"white": ["a"', None, "cut short"),
        ("d.json", b'{"white": ["a"]} {}', None, "more text after"),
        ("d.json", b'{"white": ["a"], "white": ["b:"]}', None, "same key twice"),
        ("d.json", b'{"cats": 3}', None, "JSON, but not a deck"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(name, content, encoding, cause):
    with pytest.raises(Refused, match=cause):
        read(name, content, encoding)
