"""Marks other than underscores that a file may write its blanks with, such as "…" or "%s"."""

import re
import shlex

from msgspec.structs import replace

from appledial.decks.cards import BLANK
from appledial.decks.draft import Draft, Entry
from appledial.decks.labels import kind_of_file
from appledial.decks.markup import AS_WRITTEN, has_blank, quote
from appledial.decks.questions import Question
from appledial.errors import Refused

_LONGEST_MARK = 20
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


def placeholder_in(text: str) -> str | None:
    """Another game's blank, of a kind that cannot be mere punctuation."""
    for pattern in _PLACEHOLDERS.values():
        if found := pattern.search(text):
            return found[0]
    return None


def has_other_mark(text: str) -> bool:
    return any(pattern.search(text) for pattern in _USUAL_MARKS.values())


def mark_pattern(mark: str | None) -> re.Pattern[str] | None:
    """What finds the mark that the host named. Underscores need none."""
    if mark is None:
        return None
    mark = mark.strip()
    if not 1 <= len(mark) <= _LONGEST_MARK:
        raise Refused(f"The mark for a blank must have 1 to {_LONGEST_MARK} characters.")
    if not mark.strip("_＿"):
        return None
    for pattern in _USUAL_MARKS.values():
        if pattern.fullmatch(mark):
            return pattern
    if mark.isalnum() and mark.isascii():
        return re.compile(rf"\b{mark}\b")
    if len(set(mark)) == 1:  # drawn to any length, as underscores are
        return re.compile(f"{re.escape(mark)}+")
    return re.compile(re.escape(mark))


def settle_blanks(draft: Draft) -> None:
    """Write the host's mark as a blank, or ask about a mark that seems to be one."""
    pattern = mark_pattern(draft.told.blank)
    cards = _possible_prompts(draft)
    if pattern:
        for at, card in cards.items():
            draft.entries[at] = replace(card, source=_with_blanks(card.source, pattern))
    elif draft.told.blank is None and not any(has_blank(card.source) for card in cards.values()):
        _ask(draft, list(cards.values()))


def _possible_prompts(draft: Draft) -> dict[int, Entry]:
    """By index, the entries that are not known to be answers."""
    named, sure = kind_of_file(draft.name)
    kind = draft.told.kind or (named if sure else None)
    return {
        at: entry
        for at, entry in enumerate(draft.entries)
        if isinstance(entry, Entry)
        and (entry.kind or kind) != "answer"
        and not entry.source.endswith(AS_WRITTEN)
    }


def _with_blanks(text: str, pattern: re.Pattern[str]) -> str:
    first, *pieces = pattern.split(text)
    # Two blanks side by side would read as one long one.
    between = [piece or " " for piece in pieces[:-1]]
    return BLANK.join([first, *between, *pieces[-1:]])


def _ask(draft: Draft, cards: list[Entry]) -> None:
    holding = {
        mark: [card for card in cards if pattern.search(card.source)]
        for mark, pattern in _USUAL_MARKS.items()
    }
    mark = max(holding, key=lambda mark: len(holding[mark]))
    marked = holding[mark]
    if 10 * len(marked) <= len(cards):
        return
    why = (
        f"{marked[0].where}: no card has a blank written as {BLANK}, but {quote(mark)} may "
        f"stand for one, as in {quote(marked[0].source)}."
    )
    hint = f"If it does, add: --blank {shlex.quote(mark)}\nIf it is only text, add: --blank _"
    every_card = sum(isinstance(entry, Entry) for entry in draft.entries)
    draft.ask(Question("blank", mark, why, hint, blocks=2 * len(marked) > every_card))
