"""Reading a deck file of any format, from its name and its bytes.

`read_deck` does the whole job. A caller that has options for the file, or wants to see its
questions, takes the two steps itself: `read_draft`, and then `finish_reading`.
"""

import re
from functools import cache
from importlib.resources import files
from pathlib import PureWindowsPath

from appledial.decks import other_files
from appledial.decks.cards import Pack, Reading
from appledial.decks.checks import check_entries, group_into_packs
from appledial.decks.draft import Draft
from appledial.decks.formats import delimited, lines
from appledial.decks.limits import MAX_DECK_BYTES
from appledial.decks.markup import tidy_line
from appledial.decks.questions import ImportOptions
from appledial.decks.text import read_text
from appledial.files import check_size

_BUILT_IN_PACKS = {
    "Everyday": "everyday.txt",
    "Once Upon a Time": "once-upon-a-time.txt",
    "Big Ideas": "big-ideas.txt",
    "Family": "family.txt",
}
_ZIP_START = b"PK\x03\x04"
_JSON_START = re.compile(
    r"""
    (?:\s++|//[^\n]*+|/\*.*?\*/)*+  # After any comments,
    (?:\[\s*+)?                     # and perhaps inside a list,
    \{\s*+(?:["'/}]|\w+\s*:|\Z)     # an object opens.
    | \s*+\[\s*+["\[\]]             # Or a list opens that holds a string, a list or nothing.
    """,
    re.DOTALL | re.VERBOSE,
)
# A card may open with the blank "{}", or with the pick "[[2]]".
_CARD_THAT_STARTS_LIKE_JSON = re.compile(r"\s*+(?:\{\}|\[\[ ?\d ?\]\]) *+\S")


def read_deck(name: str, data: bytes, encoding: str | None = None) -> Reading:
    """A file's packs, with what was skipped or is in doubt. Raises `Refused` if it has no cards."""
    return finish_reading(read_draft(name, data, encoding))


def read_draft(
    name: str, data: bytes, encoding: str | None = None, options: ImportOptions | None = None
) -> Draft:
    """A file's cards, unchecked. The format is told from the content, or else from the name."""
    name = tidy_line(name[-200:]) or "deck"
    suffix = PureWindowsPath(name.lower()).suffix
    check_size(name, len(data), MAX_DECK_BYTES)
    other_files.check_first_bytes(name, data)
    draft = Draft(name, options or ImportOptions())
    if data.startswith(_ZIP_START):
        from appledial.decks.formats import workbook  # openpyxl is slow to import

        other_files.check_suffix(name, suffix)  # .ods and .docx files are zips too.
        workbook.read(draft, data)
    else:
        _read_text_format(draft, read_text(draft, data, encoding), suffix)
    return draft


def finish_reading(draft: Draft) -> Reading:
    """Check the draft's entries, and put the cards in their packs."""
    packs, skipped = group_into_packs(check_entries(draft))
    return Reading(packs, skipped, tuple(draft.warnings))


@cache
def builtin() -> tuple[Pack, ...]:
    """The deck that comes with the game. It is model-written, as each pack's name says."""
    packs: list[Pack] = []
    for name, data in builtin_files():
        packs.extend(read_deck(name, data, "utf-8").packs)
    return tuple(packs)


def builtin_files() -> list[tuple[str, bytes]]:
    """Each built-in pack as a file name, from which the pack takes its name, and its bytes."""
    folder = files("appledial.decks") / "packs"
    return [
        (f"{pack} (model-written).txt", (folder / file).read_bytes())
        for pack, file in _BUILT_IN_PACKS.items()
    ]


def _read_text_format(draft: Draft, text: str, suffix: str) -> None:
    """Choose between JSON, CSV and one card a line, and read the text into the draft."""
    start = text[:100_000]
    first_line, _, _ = start[:200].partition("\n")
    # A CSV header on the first line outweighs the suffix, so an export reads back under any name.
    has_header = delimited.looks_like_table(draft.name, first_line)
    is_named_json = suffix in (".json", ".json5") and bool(text.strip())
    if _starts_like_json(start) or (is_named_json and not has_header):
        from appledial.decks.formats import json_decks  # not needed for the built-in deck

        json_decks.read(draft, text)
        return
    if not has_header:
        other_files.check_suffix(draft.name, suffix)
        other_files.check_not_sql(draft.name, start)
    if suffix in (".csv", ".tsv", ".tab") or delimited.looks_like_table(draft.name, start):
        delimited.read(draft, text.split("\n"))
    else:
        lines.read(draft, text.split("\n"))


def _starts_like_json(text: str) -> bool:
    if _CARD_THAT_STARTS_LIKE_JSON.match(text):
        return False
    return _JSON_START.match(text[:10_000]) is not None
