"""Reading a deck file of any format, from its name and bytes."""

import re
from functools import cache
from importlib.resources import files
from pathlib import PureWindowsPath

from appledial.decks import text
from appledial.decks.cards import Pack, Reading
from appledial.decks.draft import MAX_DECK_BYTES, Draft
from appledial.decks.formats import delimited, lines
from appledial.decks.markup import tidy
from appledial.decks.questions import Told
from appledial.decks.sifting import into_packs, judge
from appledial.errors import Refused
from appledial.files import check_size

_BUILT_IN = ("Everyday", "Once Upon a Time", "Big Ideas")
_JSON_START = re.compile(
    r"""(?:\s++|//[^\n]*+|/\*.*?\*/)*+(?:\[\s*+)?(?:\{\s*+(?:["'/}]|\w+\s*:|\Z))|\s*+\[\s*+["\[\]]""",
    re.DOTALL,
)
# A card may open with the blank "{}", or with the pick "[[2]]".
_CARD_LIKE_JSON = re.compile(r"\s*+(?:\{\}|\[\[ ?\d ?\]\]) *+\S")
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or a workbook with a password",
    b"SQLite format 3\0": "an SQLite database",
    b"\0\1\0\0Standard ": "an Access database",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "compressed with gzip",
    b"7z\xbc\xaf": "a 7z archive",
    b"Rar!\x1a": "a RAR archive",
    b"version https://git-lfs": "a Git LFS pointer, not the file that it stands for",
    b"<?xml": "XML",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
}
_OTHER_SUFFIXES = {
    **dict.fromkeys((".ods", ".numbers", ".xlsb"), "a kind of spreadsheet"),
    **dict.fromkeys((".odt", ".docx", ".pages"), "a word processor's document"),
    **dict.fromkeys((".js", ".ts", ".py", ".php", ".rb", ".java", ".tex"), "source code"),
    **dict.fromkeys((".yaml", ".yml"), "YAML"),
    **dict.fromkeys((".htm", ".html"), "a web page"),
    **dict.fromkeys((".db", ".sql"), "a database"),
    ".toml": "TOML",
    ".xml": "XML",
    ".zip": "a zip archive",
}
_SQL = re.compile(r"^(?:CREATE TABLE .{1,99}\(|INSERT INTO .{1,999}VALUES)", re.MULTILINE)
_SAVE_AS = "Save the deck as plain text, CSV, xlsx or JSON."


def read_deck(name: str, data: bytes, encoding: str | None = None) -> Reading:
    """A file's packs, with what was skipped or is in doubt. Raises `Refused` if it has no cards."""
    return sift(collect(name, data, encoding))


def sift(draft: Draft) -> Reading:
    packs, skipped = into_packs(judge(draft))
    return Reading(packs, skipped, tuple(draft.warnings))


@cache
def builtin() -> tuple[Pack, ...]:
    """The deck that comes with the game. It is model-written, as each pack's name says."""
    return tuple(pack for file in builtin_files() for pack in read_deck(*file, "utf-8").packs)


def builtin_files() -> list[tuple[str, bytes]]:
    folder = files("appledial.decks") / "packs"
    paths = {name: folder / f"{name.lower().replace(' ', '-')}.txt" for name in _BUILT_IN}
    return [(f"{name} (model-written).txt", path.read_bytes()) for name, path in paths.items()]


def collect(name: str, data: bytes, encoding: str | None = None, told: Told | None = None) -> Draft:
    """Everything written in a file. Its content tells the format, and failing that its name."""
    draft = Draft(tidy(name[-200:]).replace("\n", " ") or "deck", told or Told())
    check_size(draft.name, len(data), MAX_DECK_BYTES)
    suffix = PureWindowsPath(draft.name.lower()).suffix
    other = _OTHER_SUFFIXES.get(suffix)
    for start, what in _OTHER_FORMATS.items():
        if data[: len(start)].lower() == start.lower():
            raise _unreadable(draft, what)
    if data.startswith(b"PK\x03\x04"):
        if other:
            raise _unreadable(draft, other)
        from appledial.decks.formats import workbook

        workbook.read(draft, data)
        return draft

    whole = text.read(draft, data, encoding)
    opening = whole[:100_000]
    # A header on the first line outweighs the name: an export reads back whatever it was saved as.
    headed = delimited.has_columns(draft.name, opening[:200].partition("\n")[0])
    named_json = suffix in (".json", ".json5") and whole.strip() and not headed
    if named_json or (_JSON_START.match(opening[:10_000]) and not _CARD_LIKE_JSON.match(opening)):
        from appledial.decks.formats import json_decks

        json_decks.read(draft, whole)
    elif not headed and (other or _SQL.search(opening[:10_000])):
        raise _unreadable(draft, other or "a database, written as SQL")
    elif suffix in (".csv", ".tsv", ".tab") or delimited.has_columns(draft.name, opening):
        delimited.read(draft, whole.split("\n"))
    else:
        lines.read(draft, whole.split("\n"))
    return draft


def _unreadable(draft: Draft, what: str) -> Refused:
    return Refused(f"{draft.name} is {what}, which cannot be read as a deck. {_SAVE_AS}")
