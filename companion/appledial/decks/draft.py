"""What a format's reader finds in a file, before any card is judged, and the limits on it.

Readers only collect, which is cheap, so that a file past a limit is refused before the work.
"""

from dataclasses import dataclass, field

from msgspec import Struct

from appledial.decks.cards import Skipped
from appledial.decks.markup import COMMENT, quote
from appledial.decks.questions import Kind, Opening, Question, Told
from appledial.errors import Refused

MAX_DECK_BYTES = 8 * 2**20
MAX_CARDS = 100_000
MAX_PACKS = 1_000
MAX_LINES = 1_100_000  # a spreadsheet saved with every one of its empty rows fits
MAX_VALUES = 2_000_000
MAX_CHARACTERS = MAX_DECK_BYTES  # a workbook is zipped, and can use one long text in every row
MAX_MARKUP = 500_000
MAX_CARD_LENGTH = 1_000
MAX_SOURCE_LENGTH = 10 * MAX_CARD_LENGTH  # of one card, with its tags and entities
MAX_PACK_NAME = 100
TOO_LONG = f"over {MAX_CARD_LENGTH:,} characters"


class Entry(Struct, frozen=True, gc=False):
    """A card as written. With no `kind` its text decides; with no `packs` it is the file's."""

    where: str
    source: str
    kind: Kind | None = None
    pick: str = ""
    packs: tuple[str, ...] = ()
    heading: int = 0  # the line of the heading that it is under, if any


@dataclass
class Draft:
    name: str
    told: Told = field(default_factory=Told)
    tables: list[Opening] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    guessed: int = 0  # cards whose kind is in doubt
    comments: int = 0
    entries: list[Entry | Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    characters: int = 0
    markup: int = 0
    pack_entries: int = 0

    def add(self, entry: Entry | Skipped) -> None:
        self.entries.append(entry)
        self.limit(len(self.entries), MAX_CARDS, "cards")
        if isinstance(entry, Entry):
            self.characters += len(entry.source) + len(entry.pick)
            self.limit(self.characters, MAX_CHARACTERS, "characters")
            if len(entry.source) <= MAX_SOURCE_LENGTH:
                self.markup += entry.source.count("<") + entry.source.count("&")
                self.limit(self.markup, MAX_MARKUP, "tags and entities")

    def skip(self, where: str, why: str) -> None:
        self.add(Skipped(where, why))

    def warn(self, where: str, what: str) -> None:
        self.warnings.append(f"{where}: {what}")
        self.limit(len(self.warnings), MAX_CARDS, "faults")

    def ask(self, question: Question) -> None:
        self.questions.append(question)
        self.warnings.append(question.why)

    def comment(self, where: str, line: str) -> bool:
        """Whether the line is a comment. The first is named, in case a card was meant."""
        if not COMMENT.match(line):
            return False
        self.comments += 1
        if self.comments == 1:
            self.warn(where, f"comments are not read, such as {quote(line)}")
        return True

    def limit(self, count: int, most: int, what: str) -> None:
        if count > most:
            raise Refused(f"{self.name} has too many {what}: the limit is {most:,}.")


class Unclear(Refused):
    """A file that might be read, if the host answered its questions or named its columns."""

    def __init__(self, why: str, draft: Draft) -> None:
        super().__init__(why)
        self.tables = draft.tables
        self.questions = draft.questions
