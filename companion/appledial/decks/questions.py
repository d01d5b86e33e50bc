"""The questions that a deck file can raise, and the options with which the host answers them.

The upload page asks every `Question` before it adds a card. `appledial deck` cannot ask, so it
refuses a file that has a blocking question, and warns of any other. The host's choices, from the
page or from flags, become `ImportOptions`, with which the file is read again.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from appledial_languages import Message

Kind = Literal["prompt", "answer"]
TypeMeaning = Literal["prompt", "answer", "ignore"]
Bullets = Literal["remove", "keep"]


class Layout(Struct, frozen=True):
    """How the host wants one table of cards read: a CSV file, say, or one sheet of a workbook."""

    columns: tuple[str, ...] = ()  # one of `labels.ROLES` for each column, from the left
    header_rows: Annotated[int, Meta(ge=0)] = 1  # rows above the cards; used only with `columns`
    types: dict[str, TypeMeaning] = {}  # what each word in a type column means
    left_out: bool = False


class ImportOptions(Layout, frozen=True):
    """How the host wants a file read.

    The fields inherited from `Layout` are for a table that has no entry in `sheets`.
    """

    kind: Kind | None = None  # for the cards whose kind the file does not give
    blank: str | None = None  # the mark that the file writes a blank with
    bullets: Bullets | None = None
    # By the `label_key` of the sheet's name. The one table of a CSV or JSON file has the key "".
    sheets: dict[str, Layout] = {}


class TablePreview(Struct):
    """A table's first rows and how they were understood, for the host to confirm or change."""

    sheet: str
    rows: list[list[Message]]
    columns: list[str]  # one of `labels.ROLES` for each column
    header_rows: int
    # The unfamiliar words in the table's type column. A word whose meaning is unknown has None.
    types: dict[str, TypeMeaning | None] = {}
    left_out: bool = False


class Question(Struct, frozen=True):
    about: Literal["table", "blank", "bullets"]
    subject: str  # the name of the sheet, or the mark that may be a blank
    why: Message
    hint: str  # how to answer on the command line, and so in English
    blocks: bool = False  # whether the file cannot be read until the host answers


def label_key(name: str) -> str:
    """The form in which sheet names and type words are compared, so that case does not matter."""
    return name.strip().lower()
