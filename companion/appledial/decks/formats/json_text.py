"""Parsing JSON and JSON5 within fixed limits, with errors that name the line."""

import json
import re

from appledial.decks.draft import MAX_VALUES, Draft
from appledial.decks.formats import json5
from appledial.errors import Refused

MAX_DEPTH = 32
_UP_TO_A_BRACKET = re.compile(r'(?:[^\[\]{}"]++|"(?:[^"\\]++|\\.?)*+"?)*+([\[\]{}]|\Z)', re.DOTALL)
_SPACE = re.compile(r"[ \t\n\r]*")
_TEXT_AFTER = "there is more text after the deck's closing bracket."


def parse(draft: Draft, text: str) -> object:
    # Each of these marks can cost an object, so counting them bounds memory before any is spent.
    marks = sum(text.count(mark) for mark in ("[", "{", ",", ":", "//", "/*"))
    draft.limit(marks, MAX_VALUES, "values")
    try:
        return _decode(draft.name, json5.as_json(text))
    except json5.Invalid as fault:
        raise Refused(
            f"{draft.name}:{fault.line}: this is not valid JSON: {fault.advice}"
        ) from None


def _decode(name: str, text: str) -> object:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        """A dict keeps only the last of two equal keys, which could lose a whole list of cards."""
        members = dict(pairs)
        if len(members) < len(pairs):
            raise Refused(f"{name} has the same key twice in one object. Join or rename the two.")
        return members

    unclosed = _unclosed_brackets(name, text)
    decoder = json.JSONDecoder(object_pairs_hook=without_repeats, strict=False)
    try:
        value, end = decoder.raw_decode(text, _after_spaces(text, 0))
    except json.JSONDecodeError as error:
        if unclosed and error.pos == len(text):
            raise json5.Invalid(text, unclosed[-1], json5.NEVER_CLOSED) from None
        raise json5.Invalid(text, error.pos, json5.MISSING_MARK) from None
    end = _after_spaces(text, end)
    if end < len(text):
        raise json5.Invalid(text, end, _TEXT_AFTER)
    return value


def _unclosed_brackets(name: str, text: str) -> list[int]:
    """Their positions. Depth is judged here, since the parser's own limit varies with Python."""
    opened: list[int] = []
    for found in _UP_TO_A_BRACKET.finditer(text):
        if found[1] in ("[", "{"):
            opened.append(found.start(1))
            if len(opened) > MAX_DEPTH:
                raise Refused(f"{name} is nested too deeply: the limit is {MAX_DEPTH} levels.")
        elif found[1] and opened:
            opened.pop()
        else:
            break
    return opened


def _after_spaces(text: str, position: int) -> int:
    spaces = _SPACE.match(text, position)
    assert spaces
    return spaces.end()
