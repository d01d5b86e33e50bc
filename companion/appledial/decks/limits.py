"""The limits on a card and on a deck file. A limit that only one format has is in its reader."""

from typing import Literal

from appledial_languages import Message, msg, plural
from appledial_languages.grammar import number

MAX_CARD_LENGTH = 1_000
MAX_SOURCE_LENGTH = 10 * MAX_CARD_LENGTH  # one card as a file spells it, with tags and entities
MAX_PACK_NAME = 100
TOO_LONG = plural(
    "over {count} character",
    "over {count} characters",
    MAX_CARD_LENGTH,
    count=number(MAX_CARD_LENGTH),
)

MAX_DECK_BYTES = 8 * 2**20
MAX_CARDS = 100_000
MAX_PACKS = 1_000
MAX_LINES = 1_100_000  # enough for a spreadsheet saved with every one of its empty rows
MAX_VALUES = 2_000_000  # CSV cells, JSON values, XML tags or XML attributes
MAX_MARKUP = 500_000  # HTML tags and entities in the cards
# A file's size does not bound its text: a workbook is zipped, and can reuse one text in every row.
MAX_CHARACTERS = MAX_DECK_BYTES

Counted = Literal[
    "cards",
    "packs",
    "sheets",
    "lines",
    "rows",
    "cells",
    "characters",
    "faults",
    "tags and entities",
    "unclosed quotes",
    "values",
    "different keys",
    "entries in its packs",
    "parts",
    "XML tags",
    "XML attributes",
    "XML tags for each byte of its size",
]


def too_many(what: Counted, file: str, limit: int) -> Message:
    """Why a file that is past one of its limits is refused."""
    values: dict[str, Message | str] = {"file": file, "limit": number(limit)}
    match what:
        case "cards":
            return msg("{file} has too many cards: the limit is {limit}.", **values)
        case "packs":
            return msg("{file} has too many packs: the limit is {limit}.", **values)
        case "sheets":
            return msg("{file} has too many sheets: the limit is {limit}.", **values)
        case "lines":
            return msg("{file} has too many lines: the limit is {limit}.", **values)
        case "rows":
            return msg("{file} has too many rows: the limit is {limit}.", **values)
        case "cells":
            return msg("{file} has too many cells: the limit is {limit}.", **values)
        case "characters":
            return msg("{file} has too many characters: the limit is {limit}.", **values)
        case "faults":
            return msg("{file} has too many faults: the limit is {limit}.", **values)
        case "tags and entities":
            # Translators: HTML's tags and entities, such as <b> and &amp;.
            return msg("{file} has too many tags and entities: the limit is {limit}.", **values)
        case "unclosed quotes":
            return msg("{file} has too many unclosed quotes: the limit is {limit}.", **values)
        case "values":
            return msg("{file} has too many values: the limit is {limit}.", **values)
        case "different keys":
            # Translators: The keys of JSON objects.
            return msg("{file} has too many different keys: the limit is {limit}.", **values)
        case "entries in its packs":
            return msg("{file} has too many entries in its packs: the limit is {limit}.", **values)
        case "parts":
            # Translators: A workbook is a zip of files, which are called parts.
            return msg("{file} has too many parts: the limit is {limit}.", **values)
        case "XML tags":
            return msg("{file} has too many XML tags: the limit is {limit}.", **values)
        case "XML attributes":
            return msg("{file} has too many XML attributes: the limit is {limit}.", **values)
        case "XML tags for each byte of its size":
            return msg(
                "{file} has too many XML tags for each byte of its size: the limit is {limit}.",
                **values,
            )
