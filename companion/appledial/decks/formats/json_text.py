"""Parsing JSON and JSON5 within fixed limits, with errors that name the line."""

import json
import re

from appledial.decks.draft import Draft
from appledial.decks.formats import json5
from appledial.decks.limits import MAX_VALUES
from appledial.decks.remarks import Remark
from appledial.errors import Refused
from appledial_languages import msg, plural

_MAX_DEPTH = 32
_UP_TO_NEXT_BRACKET = re.compile(
    r"""
    (?: [^\[\]{}"]++ | "(?:[^"\\]++|\\.?)*+"? )*+  # anything else, and whole strings
    (?P<bracket> [\[\]{}] | \Z )
    """,
    re.DOTALL | re.VERBOSE,
)
_TEXT_AFTER_END = msg("there is more text after the deck's closing bracket.")


def parse(draft: Draft, text: str) -> object:
    # Each of these marks can cost an object, so counting them bounds memory before any is spent.
    mark_count = sum(text.count(mark) for mark in ("[", "{", ",", ":", "//", "/*"))
    draft.check_limit(mark_count, MAX_VALUES, "values")
    try:
        return _parse_json(draft.name, json5.to_json(text))
    except json5.InvalidJson as error:
        why = msg("this is not valid JSON: {reason}", reason=error.advice)
        raise Refused(Remark(f"{draft.name}:{error.line}", why)) from None


def _parse_json(name: str, text: str) -> object:
    def make_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
        """A dict keeps only the last of two equal keys, which could lose a whole list of cards."""
        members = dict(pairs)
        if len(members) < len(pairs):
            why = msg(
                "{file} has the same key twice in one object. Join or rename the two.", file=name
            )
            raise Refused(why)
        return members

    unclosed_brackets = _check_nesting(name, text)
    try:
        return json.loads(text, object_pairs_hook=make_object, strict=False)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise json5.InvalidJson(text, error.pos, _TEXT_AFTER_END) from None
        if unclosed_brackets and error.pos == len(text):
            raise json5.InvalidJson(text, unclosed_brackets[-1], json5.NEVER_CLOSED) from None
        raise json5.InvalidJson(text, error.pos, json5.MISSING_MARK) from None


def _check_nesting(name: str, text: str) -> list[int]:
    """Refuse deep nesting, and return the positions of any brackets that are never closed.

    The parser has a limit on depth too, but that limit varies with the version of Python.
    """
    open_brackets: list[int] = []
    for match in _UP_TO_NEXT_BRACKET.finditer(text):
        bracket = match["bracket"]
        if bracket in ("[", "{"):
            open_brackets.append(match.start("bracket"))
            if len(open_brackets) > _MAX_DEPTH:
                why = plural(
                    "{file} is nested too deeply: the limit is {count} level.",
                    "{file} is nested too deeply: the limit is {count} levels.",
                    _MAX_DEPTH,
                    file=name,
                )
                raise Refused(why)
        elif bracket and open_brackets:
            open_brackets.pop()
        else:
            break  # at the end of the text, or at a stray bracket, which the parser will report
    return open_brackets
