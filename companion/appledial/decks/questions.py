"""What a deck file leaves in doubt, and what the host can say to settle it.

The page asks every `Question` before it adds a card. The command cannot ask, so it refuses a
file with a question that `blocks`, and warns of any other. Either way the file is then read again,
with the answers in a `Told`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Kind = Literal["prompt", "answer"]
TypeMeaning = Literal["prompt", "answer", "ignore"]
Bullets = Literal["remove", "keep"]


class Layout(Struct, frozen=True):
    """What the host says of one table."""

    columns: tuple[str, ...] = ()  # a role for each, from the left
    header_rows: Annotated[int, Meta(ge=0)] = 1  # above the cards, when `columns` are given
    types: dict[str, TypeMeaning] = {}  # for the words of a type column
    left_out: bool = False


class Told(Layout, frozen=True):
    """What the host says of a file. As a `Layout`, it is for a table that `sheets` leaves open."""

    kind: Kind | None = None
    blank: str | None = None
    bullets: Bullets | None = None
    sheets: dict[str, Layout] = {}  # by `name_key`; the table of a CSV or JSON file is ""


class Opening(Struct):
    """A table's first rows, and what they were taken for."""

    sheet: str
    rows: list[list[str]]
    columns: list[str]
    header_rows: int
    types: dict[str, TypeMeaning | None] = {}  # its own words; None until one is settled
    left_out: bool = False


class Question(Struct, frozen=True):
    about: Literal["table", "blank", "bullets"]
    subject: str  # the name of the sheet, or the mark that may be a blank
    why: str
    hint: str  # how to answer on the command line
    blocks: bool = False


def name_key(name: str) -> str:
    """A sheet's name or a type word, which the host may type in any case."""
    return name.strip().lower()
