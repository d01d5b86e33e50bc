"""Parsing JSON and JSON5 within fixed limits, with errors that name the line."""

import re

import pyjson5

from appledial.decks.draft import MAX_VALUES, Draft
from appledial.errors import Refused

MAX_DEPTH = 32
_UP_TO_A_COLON = re.compile(
    r"""(?:[^:"'/]++|"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'"""
    r"|//[^\n\u2028\u2029]*+"
    r"|/\*.*?(?:\*/|\Z)|[^:])*+(:|\Z)",
    re.DOTALL,
)


def parse(draft: Draft, text: str) -> object:
    # Each of these marks can cost an object, so counting them bounds memory before any is spent.
    marks = sum(text.count(mark) for mark in ("[", "{", ",", ":", "//", "/*"))
    draft.limit(marks, MAX_VALUES, "values")
    try:
        value = pyjson5.decode(text, MAX_DEPTH)
        pyjson5.encode_noop(value)  # for a number too long to write
    except pyjson5.Json5NestingTooDeep:
        raise Refused(
            f"{draft.name} is nested too deeply: the limit is {MAX_DEPTH} levels."
        ) from None
    except pyjson5.Json5DecoderException as error:
        raise Refused(_fault(draft.name, text, error)) from None
    except (ValueError, OverflowError):
        raise Refused(f"{draft.name} is not valid JSON: a number or escape is too large.") from None
    # The parser keeps only the last of two equal keys, which could lose a whole list of cards.
    if sum(len(found[1]) for found in _UP_TO_A_COLON.finditer(text)) > _count_keys(value):
        raise Refused(f"{draft.name} has the same key twice in one object. Join or rename the two.")
    return value


def _count_keys(value: object) -> int:
    if isinstance(value, dict):
        return len(value) + sum(map(_count_keys, value.values()))
    return sum(map(_count_keys, value)) if isinstance(value, list) else 0


def _fault(name: str, text: str, error: pyjson5.Json5DecoderException) -> str:
    near = re.search(r"near (\d+)", str(error.message))
    at = int(near[1]) if near else len(text)
    line = text.count("\n", 0, max(at - 1, 0)) + 1
    if "NumericLiteral" in str(error.message):
        what = "a number cannot be read."
    elif isinstance(error, pyjson5.Json5EOF):
        what = "something opened here is never closed; is the file cut short?"
    elif isinstance(error, pyjson5.Json5ExtraData):
        what = "there is more text after the deck's closing bracket."
    else:
        what = "look for a missing comma, quote or bracket."
    return f"{name}:{line}: this is not valid JSON: {what}"
