"""Reading a deck file of any format, from its name and bytes."""

import re
from functools import cache
from importlib.resources import files

from appledial.decks import text
from appledial.decks.cards import Pack, Reading
from appledial.decks.draft import Draft
from appledial.decks.formats import delimited, lines
from appledial.decks.markup import tidy
from appledial.decks.sifting import into_packs, judge
from appledial.errors import Refused
from appledial.files import check_size

_BUILT_IN = ("Everyday", "Once Upon a Time", "Big Ideas")
_JSON_START = re.compile(
    r"""(?:\s++|//[^\n]*+|/\*.*?\*/)*+(?:\[\s*+)?(?:\{\s*+(?:["'/}]|\w+\s*:|\Z))|\s*+\[\s*+["\[\]]""",
    re.DOTALL,
)
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or a workbook with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed with gzip",
    b"<?xml": "XML",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
}
_OTHER_SUFFIXES = (".ods", ".odt", ".docx", ".numbers", ".pages", ".xlsb", ".zip")
_SAVE_AS = "Save the deck as plain text, CSV, xlsx or JSON."


def read_deck(name: str, data: bytes, encoding: str | None = None) -> Reading:
    """A file's packs, with what was skipped or is in doubt. Raises `Refused` if it has no cards."""
    draft = collect(name, data, encoding)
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


def collect(name: str, data: bytes, encoding: str | None = None) -> Draft:
    """Everything written in a file. Its content tells the format, and failing that its name."""
    draft = Draft(tidy(name[-200:]).replace("\n", " ") or "deck")
    check_size(draft.name, len(data))
    lowered = draft.name.lower()
    for start, what in _OTHER_FORMATS.items():
        if data[: len(start)].lower() == start.lower():
            raise Refused(f"{draft.name} is {what}. {_SAVE_AS}")
    if data.startswith(b"PK\x03\x04"):
        if lowered.endswith(_OTHER_SUFFIXES):
            raise Refused(f"{draft.name} is in a format that cannot be read. {_SAVE_AS}")
        from appledial.decks.formats import workbook

        workbook.read(draft, data)
        return draft

    data = text.read(draft, data, encoding)
    opening = text.opening(data)
    named_json = lowered.endswith((".json", ".json5")) and not text.is_blank(data)
    if named_json or _JSON_START.match(opening[:10_000]):
        from appledial.decks.formats import json_decks

        json_decks.read(draft, data)
    elif lowered.endswith((".csv", ".tsv", ".tab")) or delimited.has_columns(draft.name, opening):
        delimited.read(draft, text.split(data))
    else:
        lines.read(draft, text.split(data))
    return draft
