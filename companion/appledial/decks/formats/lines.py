"""Reading text decks: one card a line, under optional `[prompts]` and `[answers]` headings."""

import re

from appledial.decks.bullets import without_bullet
from appledial.decks.draft import Draft, Entry
from appledial.decks.labels import (
    english_kind,
    is_colour,
    is_plural_kind,
    kind_named,
    kinds_named,
    without_note,
)
from appledial.decks.limits import MAX_CARDS
from appledial.decks.markup import COMMENT, quote
from appledial.decks.questions import Kind
from appledial.decks.translated_labels import share_a_language
from appledial_languages import msg

_MAX_HEADING_LENGTH = 50
_HEADING = re.compile(
    r"""
    \[(.{1,40})\](?:\s?:)?                # [Answers]
    | \#+(?:[ ]|(?=.*[sS]\b))(.{1,40})    # "# Answers" or "#answers", but not the hashtag "#green"
    | (.{1,40}):                          # Answers:
    """,
    re.VERBOSE,
)
_IN_BRACKETS = re.compile(r"\s*\[[^][]+\]\s*")
_IN_QUOTES = re.compile(r"""\s*+(?:".*"|'.*'|`.*`|[“„].*[”“]|‘.*’|«.*»|».*«|「.*」),?\s*+""")


def heading_kind(line: str, *, allow_bare: bool = False) -> Kind | None:
    """The kind of card that the line names, if it is a heading.

    A bare heading is a label such as "Answers" with no brackets, "#" or colon. A lone colour,
    or a line that ends in a full stop, is never one, since it could be a card.
    """
    line = line.strip().lstrip("\ufeff")
    if len(line) > _MAX_HEADING_LENGTH:
        return None
    if label := _marked_label(line):
        return kind_named(label)
    if allow_bare and not is_colour(line) and not line.endswith("."):
        return kind_named(line)
    return None


def kind_after_bare_heading(line: str, earlier_heading: str) -> Kind | None:
    """As `heading_kind`, where headings may be bare. Under "Answers", "Fragen" is still a card."""
    if kind := heading_kind(line):
        return kind
    kind = heading_kind(line, allow_bare=True)
    if kind and (english_kind(line) or share_a_language(line, earlier_heading)):
        return kind
    return None


def read(draft: Draft, all_lines: list[str]) -> None:
    filled_count = sum(1 for line in all_lines if line.strip())
    # Refuse early a file that has too many cards even if every other line is a heading.
    draft.check_limit(filled_count // 2, MAX_CARDS, "cards")
    headings = _marked_headings(all_lines)
    lines = _cards_and_headings(draft, all_lines, headings)
    if not lines:
        return
    first_number, first_line = next(iter(lines.items()))
    # "Answers" alone could be a card, unless the file opens with a heading in that style.
    if _is_bare_heading(first_line):
        for number, line in lines.items():
            if bare_kind := kind_after_bare_heading(line, first_line):
                headings[number] = bare_kind
    every_card_is_quoted = all(
        number in headings or _is_quoted(line) for number, line in lines.items()
    )
    kind: Kind | None = None
    heading_line = 0
    for number, line in lines.items():
        new_kind = headings.get(number)
        if new_kind:
            if kind is None and number != first_number:
                what = msg("above the first heading, read as cards: {text}", text=quote(first_line))
                draft.warn(f"{draft.name}:{first_number}", what)
            kind = new_kind
            heading_line = number
            continue
        where = f"{draft.name}:{number}"
        if _resembles_heading(line):
            draft.warn(where, msg("read as a card, not a heading: {text}", text=quote(line)))
        if every_card_is_quoted:
            line = _unquote(line)
        draft.add(Entry(where, line.replace("\\n", "\n"), kind, heading_line=heading_line))


def _marked_label(line: str) -> str:
    """The label in a line that has a heading's brackets, "#" or colon. For other lines, ""."""
    line = line.strip().lstrip("\ufeff")
    if len(line) > _MAX_HEADING_LENGTH:
        return ""
    if match := _HEADING.fullmatch(line):
        bracketed, after_hash, before_colon = match.groups()
        return without_note(bracketed or after_hash or before_colon)
    if line.startswith("#") and is_plural_kind(line.lstrip("#")):  # a plural with no "s": #fragen
        return line.lstrip("#")
    return ""


def _marked_headings(all_lines: list[str]) -> dict[int, Kind]:
    """The kind that each heading names, by line number. Bare headings are not among them."""
    labels = {}
    for number, line in enumerate(all_lines, start=1):
        if line and (label := _marked_label(line)):
            labels[number] = label
    kinds = kinds_named(labels.values())
    return {number: kinds[label] for number, label in labels.items() if label in kinds}


def _cards_and_headings(
    draft: Draft, all_lines: list[str], headings: dict[int, Kind]
) -> dict[int, str]:
    """The lines that are neither empty nor comments, by line number."""
    lines = {}
    for number, line in enumerate(all_lines, start=1):
        if "#" in line and COMMENT.match(line) and number not in headings:
            draft.note_comment(f"{draft.name}:{number}", line)
        elif line.strip():
            lines[number] = line
    return lines


def _is_bare_heading(line: str) -> bool:
    return heading_kind(line) is None and heading_kind(line, allow_bare=True) is not None


def _resembles_heading(line: str) -> bool:
    if len(line) > _MAX_HEADING_LENGTH:
        return False
    return bool(_IN_BRACKETS.fullmatch(line) or heading_kind(line, allow_bare=True))


def _is_quoted(line: str) -> bool:
    return _IN_QUOTES.fullmatch(without_bullet(line)) is not None


def _unquote(line: str) -> str:
    """Take off the quotation marks that a spreadsheet or a program's list put round a card.

    Inside the card, such a mark was escaped with a backslash or by doubling. Any bullet is kept.
    """
    quoted = without_bullet(line)
    bullet = line.removesuffix(quoted)
    quoted = quoted.strip().removesuffix(",")
    mark = quoted[-1]
    card = quoted[1:-1].replace("\\" + mark, mark).replace(mark + mark, mark)
    return bullet + card
