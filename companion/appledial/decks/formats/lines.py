"""Text decks: one card a line, under optional `[prompts]` and `[answers]` headings."""

import re

from appledial.decks.draft import MAX_CARDS, Draft, Entry, Kind
from appledial.decks.labels import is_colour, kind_named
from appledial.decks.markup import quote

_HEADING = re.compile(r"\[(.{1,40})\]:?|#+ (.{1,40})|(.{1,40}):")


def heading(line: str, *, bare: bool = False) -> Kind | None:
    """The kind that a heading names. A `bare` one needs no brackets, "#" or colon."""
    line = line.strip().lstrip("\ufeff")
    if len(line) > 50:
        return None
    if match := _HEADING.fullmatch(line):
        return kind_named(match[1] or match[2] or match[3])
    return kind_named(line) if bare and not is_colour(line) and line[-1:] != "." else None


def read(draft: Draft, text: list[str]) -> None:
    lines = [(n, line) for n, line in enumerate(text, 1) if line.strip()]
    draft.limit(len(lines) // 2, MAX_CARDS, "cards")  # even if every other line is a heading
    # "Answers" alone could be a card, unless the file opens with a heading in that style.
    bare = bool(lines) and heading(lines[0][1]) is None and bool(heading(lines[0][1], bare=True))
    kind: Kind | None = None
    for index, (number, line) in enumerate(lines):
        if named := heading(line, bare=bare):
            if kind is None and index:
                first = f"{draft.name}:{lines[0][0]}"
                draft.warn(first, f"above the first heading, read as cards: {quote(lines[0][1])}")
            kind = named
        else:
            draft.add(Entry(f"{draft.name}:{number}", line.replace("\\n", "\n"), kind))
