"""Rewriting JSON5 as JSON, line for line, so that Python's own quick parser can read it.

Each string, number, key and comment is checked and rewritten here. How they are put together is
left for that parser to judge. The JSON5 libraries either need a compiler on a new Python, take
over a minute for a large deck, or misread escapes.
"""

import json
import re
import sys

NEVER_CLOSED = "something opened here is never closed; is the file cut short?"
MISSING_MARK = "look for a missing comma, quote or bracket."
_BAD_NUMBER = "a number cannot be read."
_BAD_ESCAPE = "a backslash begins an escape that cannot be read."

_SPACE = r"\t\n\v\f\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_IN_WORD = rf"""[^{_SPACE}\[\]{{}},:"'/]"""
# Without the (?!), Python before 3.11.5 keeps part of a comment that fails to match.
_GAP = re.compile(rf"(?:[{_SPACE}]++|//[^\n\r\u2028\u2029]*+|/\*.*?\*/|(?!))++", re.DOTALL)
# Most of a deck is JSON already, and is passed over in runs. Bounded runs keep memory small.
_TOKEN = re.compile(
    rf"""
    (?P<json>(?:
        [\[\]{{}}:\t\n\r\ ]++
        | "[^"\\\n\r]*+"
        | (?:0|[1-9][0-9]{{0,15}}+)(?!{_IN_WORD})
        | ,(?=[\t\n\r\ ]*+["'\[{{\w])
    ){{1,1000}})
    | (?P<string>"(?:[^"\\\n\r]++|\\\r\n|\\.)*+"|'(?:[^'\\\n\r]++|\\\r\n|\\.)*+')
    | (?P<gap>{_GAP.pattern})
    | (?P<comma>,)
    | (?P<word>{_IN_WORD}++)
    | (?P<unclosed>["']|/\*)
    """,
    re.DOTALL | re.VERBOSE,
)
_IN_STRING = re.compile(
    r"""
    (?P<json>(?:
        [^"\\]++
        | \\["\\bfnrt]
        | \\u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2})  # Surrogates, only in pairs.
        | \\u(?i:(?!d[89a-f])[0-9a-f]{4})
    ){1,1000})
    | \\(?P<code>x[0-9a-fA-F]{2}|U[0-9a-fA-F]{8})
    | \\(?P<character>\r\n|0(?![0-9])|[^xuU0-9])
    | (?P<quote>")
    | \\
    """,
    re.VERBOSE,
)
_ESCAPED = {
    "0": r"\u0000",
    "v": r"\u000b",
    "\n": "",
    "\r": "",
    "\r\n": "",
    "\u2028": "",
    "\u2029": "",
}
_KEY = re.compile(r"(?![0-9])(?:[\w$\x80-\U0010ffff]++|\\u)++")
_LITERALS = {"true", "false", "null", "Infinity", "-Infinity", "NaN"}
_SIGNED = {"+Infinity": "Infinity", "+NaN": "NaN", "-NaN": "NaN"}
_LONGEST_NUMBER = 500
"""Characters. Python refuses to convert a whole number of some thousands of digits."""
_HEXADECIMAL = re.compile(r"[+-]?0[xX][0-9a-fA-F]+")
_DECIMAL = re.compile(r"([+-]?)(?=\.?[0-9])(0|[1-9][0-9]*+)?(\.[0-9]*+)?([eE][+-]?[0-9]++)?")


class Invalid(Exception):
    """What is wrong with a text, and on which line."""

    def __init__(self, text: str, position: int, advice: str) -> None:
        self.line = text.count("\n", 0, position) + 1
        self.advice = advice


def as_json(text: str) -> str:
    """Raises `Invalid`. Strings may hold tabs, so parse the result with `strict=False`."""
    return _TOKEN.sub(_rewrite, text)


def _rewrite(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "json":
            return token[0]
        case "string":
            return _string(token) + "\n" * token[0].count("\n")
        case "gap":
            return " " + "\n" * token[0].count("\n")
        case "comma":
            return " " if _next_character(token) in ("]", "}") else ","
        case "word":
            return _word(token)
    raise Invalid(token.string, token.start(), NEVER_CLOSED)


def _next_character(token: re.Match[str]) -> str:
    """The first after `token` that is neither a space nor in a comment."""
    gap = _GAP.match(token.string, token.end())
    at = gap.end() if gap else token.end()
    return token.string[at : at + 1]


def _string(token: re.Match[str]) -> str:
    def rewrite(part: re.Match[str]) -> str:
        if part["json"]:
            return part[0]
        if part["quote"]:
            return r"\""
        if part["character"]:
            return _ESCAPED.get(part["character"], part["character"])
        if part["code"]:
            code = int(part["code"][1:], 16)
            if code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF:
                return json.dumps(chr(code))[1:-1]
        raise Invalid(token.string, token.start(), _BAD_ESCAPE)

    return f'"{_IN_STRING.sub(rewrite, token[0][1:-1])}"'


def _word(token: re.Match[str]) -> str:
    """A key with no quotes, a literal or a number."""
    word = token[0]
    if _next_character(token) == ":" and _KEY.fullmatch(word):
        return f'"{word}"'
    if word in _LITERALS:
        return word
    if word in _SIGNED:
        return _SIGNED[word]
    if len(word) <= _LONGEST_NUMBER:
        if _HEXADECIMAL.fullmatch(word):
            return str(int(word, 16))
        if decimal := _DECIMAL.fullmatch(word):
            sign, whole, fraction, exponent = decimal.groups("")
            if fraction == ".":
                fraction = ".0"
            return sign.lstrip("+") + (whole or "0") + fraction + exponent
    advice = _BAD_NUMBER if word[0] in "+-.0123456789" else MISSING_MARK
    raise Invalid(token.string, token.start(), advice)
