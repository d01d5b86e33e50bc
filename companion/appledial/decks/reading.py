"""Reading a deck file of any format, from its name and bytes."""

import codecs
import re
from functools import cache
from importlib.resources import files

from appledial.decks.cards import Pack, Reading
from appledial.decks.draft import MAX_LINES, Draft
from appledial.decks.formats import delimited, lines
from appledial.decks.markup import tidy
from appledial.decks.sifting import into_packs, judge
from appledial.errors import Refused
from appledial.files import check_size
from appledial_firmware.files import LEGACY, decode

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
# Python has codecs that no editor saves in, and some of them take quadratic time.
_NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}
_FENCE = re.compile(r"\s*+```[\w-]*+ *+\n")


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

    text = _unfenced(_text(draft, data, encoding))
    if _JSON_START.match(text[:10_000]) or (lowered.endswith((".json", ".json5")) and text.strip()):
        from appledial.decks.formats import json_decks

        json_decks.read(draft, text)
    elif lowered.endswith((".csv", ".tsv", ".tab")) or delimited.has_columns(draft.name, text):
        delimited.read(draft, text)
    else:
        lines.read(draft, text)
    return draft


def _text(draft: Draft, data: bytes, named: str | None) -> str:
    try:
        if named and codecs.lookup(named).name in _NOT_FOR_FILES:
            raise LookupError(named)
        text, encoding, bad_line = decode(data, named)
    except (LookupError, ValueError):
        raise Refused(
            f"{named!r} is not a text encoding. Try utf-8, cp1252 or mac-roman."
        ) from None
    if encoding == LEGACY and not named:
        encoding = "UTF-8 or Windows-1252"
        draft.warn(
            f"{draft.name}:{decode(data, 'utf-8').bad_line}",
            "not UTF-8, so the file was read as Windows-1252. If letters look wrong, "
            "save it as UTF-8 or use --encoding.",
        )
    if bad_line:
        raise Refused(
            f"{draft.name}:{bad_line}: this is not {encoding} text. "
            "Save the file as UTF-8, or name its encoding with --encoding."
        )
    if "\0" in text:
        raise Refused(
            f"{draft.name} is not a text file, or is UTF-16 with no byte-order mark. "
            "Save it as UTF-8, or name its encoding: --encoding utf-16-le."
        )
    draft.limit(text.count("\n"), MAX_LINES, "lines")
    return text.removesuffix("\x1a")  # DOS's end-of-file mark


def _unfenced(text: str) -> str:
    """Without the Markdown fence that a deck copied from a chat comes in. Line numbers hold."""
    fence = _FENCE.match(text)
    if fence and (body := text.rstrip()).endswith("\n```"):
        return "\n" * fence[0].count("\n") + body[fence.end() : -3]
    return text
