"""Text decks: one card a line, under optional `[prompts]` and `[answers]` headings."""

import re

from appledial.decks.bullets import split_mark
from appledial.decks.draft import MAX_CARDS, Draft, Entry
from appledial.decks.labels import is_colour, kind_named, without_note
from appledial.decks.markup import quote
from appledial.decks.questions import Kind

# With no space, only a plural: "#green" is a hashtag.
_HEADING = re.compile(r"\[(.{1,40})\]:?|#+(?: |(?=.*[sS]\b))(.{1,40})|(.{1,40}):")
_BRACKETED = re.compile(r"\s*\[[^][]+\]\s*")
_QUOTED = re.compile(r"""\s*+(?:".*"|'.*'|`.*`|[“„].*[”“]|‘.*’|«.*»|「.*」),?\s*+""")


def heading(line: str, *, bare: bool = False) -> Kind | None:
    """The kind that a heading names. A `bare` one needs no brackets, "#" or colon."""
    line = line.strip().lstrip("\ufeff")
    if len(line) > 50:
        return None
    if match := _HEADING.fullmatch(line):
        return kind_named(without_note(match[1] or match[2] or match[3]))
    return kind_named(line) if bare and not is_colour(line) and line[-1:] != "." else None


def read(draft: Draft, text: list[str]) -> None:
    lines = [(n, line) for n, line in enumerate(text, 1) if line.strip()]
    draft.limit(len(lines) // 2, MAX_CARDS, "cards")  # even if every other line is a heading
    lines = [
        (number, line)
        for number, line in lines
        if "#" not in line or heading(line) or not draft.comment(f"{draft.name}:{number}", line)
    ]
    # "Answers" alone could be a card, unless the file opens with a heading in that style.
    bare = bool(lines) and heading(lines[0][1]) is None and bool(heading(lines[0][1], bare=True))
    quoted = all(heading(line, bare=bare) or _is_quoted(line) for _, line in lines)
    kind: Kind | None = None
    heading_line = 0
    for index, (number, line) in enumerate(lines):
        if named := heading(line, bare=bare):
            if kind is None and index:
                first = f"{draft.name}:{lines[0][0]}"
                draft.warn(first, f"above the first heading, read as cards: {quote(lines[0][1])}")
            kind = named
            heading_line = number
        else:
            if _may_be_heading(line):
                draft.warn(
                    f"{draft.name}:{number}", f"read as a card, not a heading: {quote(line)}"
                )
            card = _unquoted(line) if quoted else line
            source = card.replace("\\n", "\n")
            draft.add(Entry(f"{draft.name}:{number}", source, kind, heading=heading_line))


def _may_be_heading(line: str) -> bool:
    return len(line) <= 50 and bool(_BRACKETED.fullmatch(line) or heading(line, bare=True))


def _is_quoted(line: str) -> bool:
    return _QUOTED.fullmatch(split_mark(line)[1]) is not None


def _unquoted(line: str) -> str:
    """As a spreadsheet or a program's list wrote it, with any such mark inside escaped."""
    bullet, line = split_mark(line)
    line = line.strip().removesuffix(",")
    mark = line[-1]
    return bullet + line[1:-1].replace(f"\\{mark}", mark).replace(mark * 2, mark)
