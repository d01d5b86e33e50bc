"""What a format's reader finds in a deck file, before any card is checked.

Readers only copy text into a `Draft`, and count it. That is cheap, so a file past a limit is
refused before the slow work of checking its cards begins.
"""

from dataclasses import dataclass, field

from msgspec import Struct

from appledial.decks.cards import Skipped
from appledial.decks.limits import (
    MAX_CARDS,
    MAX_CHARACTERS,
    MAX_MARKUP,
    MAX_SOURCE_LENGTH,
    Counted,
    too_many,
)
from appledial.decks.markup import quote
from appledial.decks.questions import ImportOptions, Kind, Question, TablePreview
from appledial.decks.remarks import Remark
from appledial.errors import Refused
from appledial_languages import Message, msg


class Entry(Struct, frozen=True, gc=False):
    """One card as a file has it, not yet checked."""

    where: str  # such as "party.csv:12"
    source: str  # the card's text, with any markup, bullet or pick still in it
    kind: Kind | None = None  # None if the file does not say
    pick: str = ""  # how many answers a prompt takes, as the file writes the number
    packs: tuple[str, ...] = ()  # with none, the card goes in a pack named after the file
    heading_line: int = 0  # the line of the heading that the card is under, or 0


@dataclass
class Draft:
    """Everything found so far in one deck file."""

    name: str
    options: ImportOptions = field(default_factory=ImportOptions)
    entries: list[Entry | Skipped] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    tables: list[TablePreview] = field(default_factory=list)
    guessed: int = 0  # the number of cards whose kind was guessed
    has_comments: bool = False
    # Running totals, each of which has a limit.
    character_count: int = 0
    markup_count: int = 0
    pack_index_count: int = 0  # the indexes by which a JSON deck's packs list their cards

    def add(self, entry: Entry | Skipped) -> None:
        self.entries.append(entry)
        self.check_limit(len(self.entries), MAX_CARDS, "cards")
        if isinstance(entry, Skipped):
            return
        self.character_count += len(entry.source) + len(entry.pick)
        self.check_limit(self.character_count, MAX_CHARACTERS, "characters")
        if len(entry.source) <= MAX_SOURCE_LENGTH:  # A longer entry is skipped, markup and all.
            self.markup_count += entry.source.count("<") + entry.source.count("&")
            self.check_limit(self.markup_count, MAX_MARKUP, "tags and entities")

    def skip(self, where: str, why: Message) -> None:
        self.add(Skipped(where, why))

    def warn(self, where: str, what: Message) -> None:
        self.warnings.append(Remark(where, what))
        self.check_limit(len(self.warnings), MAX_CARDS, "faults")

    def ask(self, question: Question) -> None:
        self.questions.append(question)
        self.warnings.append(question.why)

    def note_comment(self, where: str, line: str) -> None:
        """Warn of a file's first comment, in case its author meant the line as a card."""
        if not self.has_comments:
            self.has_comments = True
            self.warn(where, msg("comments are not read, such as {text}", text=quote(line)))

    def entries_by_index(self) -> dict[int, Entry]:
        """The entries that have not been skipped, each under its index in `entries`."""
        return {
            index: entry for index, entry in enumerate(self.entries) if isinstance(entry, Entry)
        }

    def check_limit(self, count: int, limit: int, what: Counted) -> None:
        if count > limit:
            raise Refused(too_many(what, self.name, limit))


class UnclearDeck(Refused):
    """A file that might be read, if the host answered its questions or named its columns."""

    def __init__(self, why: Message, draft: Draft) -> None:
        super().__init__(why)
        self.tables = draft.tables
        self.questions = draft.questions
