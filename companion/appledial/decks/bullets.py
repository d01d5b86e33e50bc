"""Taking off the bullets and numbers that belong to a list, and not to its cards.

A list is a whole file, the cards under one heading, or the cards of one kind in one pack. Its
bullets come off if every card has one, and any numbers count upwards. If only most cards have one,
or the numbers do not count, the host is asked. In this module, a "bullet" may also be a number.
"""

import re
from collections import defaultdict
from itertools import pairwise

from msgspec.structs import replace

from appledial.decks.draft import Draft, Entry
from appledial.decks.markup import AS_WRITTEN, CONTROL, quote
from appledial.decks.questions import Question
from appledial.decks.remarks import Remark
from appledial_languages import plural
from appledial_languages.grammar import number

# Microsoft Word's own bullets are U+F0B7 and U+F0A7 in symbol fonts, and "o" or "§" before a tab.
_SYMBOL = r"[-*+–·](?:\s+|\Z)|[•◦‣⁃▪■●○\uf0b7\uf0a7]\s*|[o§]\t\s*"
_NUMBER = r"\(?(?P<number>[0-9]{1,6})(?:\.\)|[.)、．])(?:\s+|\Z|(?=[^\W\d]))"
_BULLET = re.compile(rf"(?:\s|{CONTROL.pattern})*+(?:{_SYMBOL}|{_NUMBER})")

_BulletsByIndex = dict[int, re.Match[str]]  # The key is the index of an entry in the draft.


def has_bullet(text: str) -> bool:
    return _BULLET.match(text) is not None


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    if bullet is None:
        return text
    return text[bullet.end() :]


def remove_bullets(draft: Draft) -> None:
    """Take the bullets off the draft's lists, and ask about any that are in doubt."""
    if draft.options.bullets == "keep":
        return
    entries = draft.entries_by_index()
    bullets: _BulletsByIndex = {}
    for index, entry in entries.items():
        bullet = _BULLET.match(entry.source)
        if bullet and not entry.source.endswith(AS_WRITTEN):
            bullets[index] = bullet
    if not bullets:
        return

    host_said_remove = draft.options.bullets == "remove"
    doubtful: list[Entry] = []
    for indexes in _split_into_lists(entries, bullets):
        bulleted = [index for index in indexes if index in bullets]
        most_have_one = len(bulleted) > 1 and len(bulleted) > len(indexes) / 2
        if _is_bulleted_list(indexes, bullets) or (most_have_one and host_said_remove):
            for index in bulleted:
                entry = entries[index]
                draft.entries[index] = replace(entry, source=without_bullet(entry.source))
        elif most_have_one:
            doubtful.extend(entries[index] for index in bulleted)
    if doubtful:
        _ask_about_bullets(draft, doubtful)


def _split_into_lists(entries: dict[int, Entry], bullets: _BulletsByIndex) -> list[list[int]]:
    """The indexes of the entries in each list."""
    whole_file = list(entries)
    if _is_bulleted_list(whole_file, bullets):
        return [whole_file]
    groups = defaultdict(list)
    for index, entry in entries.items():
        groups[entry.heading_line, entry.kind, entry.packs].append(index)
    every_card_has_one = len(bullets) == len(entries)
    lists = []
    for (heading_line, _kind, _packs), indexes in groups.items():
        # A group of one card is a list only under a heading, or if the whole file has bullets.
        if len(indexes) > 1 or heading_line or every_card_has_one:
            lists.append(indexes)
    return lists


def _is_bulleted_list(indexes: list[int], bullets: _BulletsByIndex) -> bool:
    """Whether every one of these entries has a bullet, and any numbers count upwards.

    The count may skip or start again now and then, as it does where cards were deleted.
    """
    numbers = []
    for index in indexes:
        if index not in bullets:
            return False
        if digits := bullets[index]["number"]:
            numbers.append(int(digits))
    if not numbers:
        return True
    steps_of_one = sum(after == before + 1 for before, after in pairwise([0, *numbers]))
    return steps_of_one > len(numbers) * 2 / 3


def _ask_about_bullets(draft: Draft, doubtful: list[Entry]) -> None:
    example = doubtful[0]
    doubt = plural(
        "{count} card, {text}, opens with a bullet or a number that may not be part of the card.",
        "{count} cards, such as {text}, open with a bullet or a number that may not be part of "
        "the card.",
        len(doubtful),
        count=number(len(doubtful)),
        text=quote(example.source),
    )
    hint = "To take the bullets and numbers off, add: --bullets remove"
    draft.ask(Question("bullets", "", Remark(example.where, doubt), hint))
