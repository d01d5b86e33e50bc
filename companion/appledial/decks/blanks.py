"""Blanks that a file writes with a mark other than underscores, such as "…" or "%s".

Such a mark becomes a blank only when the host names it. If the host has named none and many cards
hold one of the usual marks, the host is asked.
"""

import re
import shlex

from msgspec.structs import replace

from appledial.decks.cards import BLANK
from appledial.decks.draft import Draft, Entry
from appledial.decks.labels import kind_in_file_name
from appledial.decks.markup import AS_WRITTEN, has_blank, quote
from appledial.decks.questions import Question
from appledial.decks.remarks import Remark
from appledial.errors import Refused
from appledial_languages import msg, plural

_MAX_MARK_LENGTH = 20
_PLACEHOLDERS = {
    "%s": re.compile(r"%s\b"),
    "{}": re.compile(r"\{\d?\}"),
    "[blank]": re.compile(r"[<\[{(](?i:blank)[>\]})]"),
    "BLANK": re.compile(r"\bBLANK\b"),
}
_PUNCTUATION = {
    # A longer row of dots is one blank, but a single dot after the mark is a full stop.
    "...": re.compile(r"(?:…|\.\.\.|&hellip;)(?:[….]{2,}|…)?"),
    "---": re.compile(r"-{3,}"),
}
_USUAL_MARKS = _PLACEHOLDERS | _PUNCTUATION


def find_placeholder(text: str) -> str | None:
    """A mark in the text that other games use for a blank, and that cannot be mere punctuation."""
    for pattern in _PLACEHOLDERS.values():
        if match := pattern.search(text):
            return match[0]
    return None


def has_alternative_blank(text: str) -> bool:
    """Whether the text holds any of the marks that are often used instead of underscores."""
    return any(pattern.search(text) for pattern in _USUAL_MARKS.values())


def mark_pattern(mark: str | None) -> re.Pattern[str] | None:
    """The pattern that finds the mark which the host named. None for no mark, or underscores."""
    if mark is None:
        return None
    mark = mark.strip()
    if not 1 <= len(mark) <= _MAX_MARK_LENGTH:
        why = plural(
            "The mark for a blank must have {count} character.",
            "The mark for a blank must have 1 to {count} characters.",
            _MAX_MARK_LENGTH,
        )
        raise Refused(why)
    if not mark.strip("_＿"):
        return None
    for pattern in _USUAL_MARKS.values():
        if pattern.fullmatch(mark):
            return pattern
    if mark.isalnum() and mark.isascii():  # A mark such as "XXX" must be a whole word.
        return re.compile(rf"\b{mark}\b")
    if len(set(mark)) == 1:  # A row of one character may have any length, as underscores may.
        return re.compile(f"{re.escape(mark)}+")
    return re.compile(re.escape(mark))


def convert_blank_marks(draft: Draft) -> None:
    """Replace the host's mark with `BLANK`. With no mark named, ask about a likely one."""
    pattern = mark_pattern(draft.options.blank)
    entries = _possible_prompts(draft)
    if pattern:
        for index, entry in entries.items():
            draft.entries[index] = replace(entry, source=_replace_marks(entry.source, pattern))
    elif draft.options.blank is None:  # A host who named "_" has no pattern, and is not asked.
        _ask_about_likely_mark(draft, list(entries.values()))


def _possible_prompts(draft: Draft) -> dict[int, Entry]:
    """The entries that could be prompts with marks for blanks, by their index in the draft."""
    default_kind = draft.options.kind
    named_kind, is_sure = kind_in_file_name(draft.name)
    if default_kind is None and is_sure:
        default_kind = named_kind
    possible = {}
    for index, entry in draft.entries_by_index().items():
        kind = entry.kind or default_kind
        if kind != "answer" and not entry.source.endswith(AS_WRITTEN):
            possible[index] = entry
    return possible


def _replace_marks(text: str, pattern: re.Pattern[str]) -> str:
    pieces = pattern.split(text)
    for index in range(1, len(pieces) - 1):
        if not pieces[index]:
            pieces[index] = " "  # Two blanks side by side would read as one long blank.
    return BLANK.join(pieces)


def _ask_about_likely_mark(draft: Draft, entries: list[Entry]) -> None:
    """Ask if no entry has an underscore blank, and over a tenth hold the same other mark."""
    if any(has_blank(entry.source) for entry in entries):
        return
    entries_with = {}
    for mark, pattern in _USUAL_MARKS.items():
        entries_with[mark] = [entry for entry in entries if pattern.search(entry.source)]
    commonest = max(entries_with, key=lambda mark: len(entries_with[mark]))
    marked = entries_with[commonest]
    if len(marked) <= len(entries) / 10:
        return
    example = marked[0]
    doubt = msg(
        "no card has a blank written as {blank}, but {mark} may stand for one, as in {text}.",
        blank=BLANK,
        mark=quote(commonest),
        text=quote(example.source),
    )
    why = Remark(example.where, doubt)
    hint = f"If it does, add: --blank {shlex.quote(commonest)}\nIf it is only text, add: --blank _"
    is_in_most_cards = len(marked) > len(draft.entries_by_index()) / 2
    draft.ask(Question("blank", commonest, why, hint, blocks=is_in_most_cards))
