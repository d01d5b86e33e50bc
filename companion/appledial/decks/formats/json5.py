"""Rewriting JSON5 as JSON, line for line, so that Python's own fast parser can read it.

JSON5 adds comments, trailing commas, keys with no quotes, single quotes, and more ways to write
escapes and numbers. Each of those is checked and rewritten here. Whether the pieces are put
together correctly is left to the parser.

No JSON5 library fits: pyjson5 has no wheel for Python 3.15, json5 takes many seconds for each
megabyte, and ujson5 misreads escapes, such as the surrogate pair of an emoji.
"""

import json
import re
import sys

from appledial_languages import Message, msg

NEVER_CLOSED = msg("something opened here is never closed; is the file cut short?")
MISSING_MARK = msg("look for a missing comma, quote or bracket.")
_BAD_NUMBER = msg("a number cannot be read.")
_BAD_ESCAPE = msg("a backslash begins an escape that cannot be read.")

_SPACES = r"\t\n\v\f\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_WORD_CHARACTER = rf"""[^{_SPACES}\[\]{{}},:"'/]"""
# A gap is any run of spaces and comments. Without the (?!), which never matches, Python before
# 3.11.5 keeps part of a comment that fails to match.
_GAP = re.compile(rf"(?:[{_SPACES}]++|//[^\n\r\u2028\u2029]*+|/\*.*?\*/|(?!))++", re.DOTALL)
# Most of a deck is JSON already, and is passed over in runs. Bounded runs keep memory small.
_TOKEN = re.compile(
    rf"""
    (?P<json>(?:
        [\[\]{{}}:\t\n\r\ ]++                           # brackets, colons and spaces
        | "[^"\\\n\r]*+"                                # a string with no escape
        | (?:0|[1-9][0-9]{{0,15}}+)(?!{_WORD_CHARACTER})  # a whole number
        | ,(?=[\t\n\r\ ]*+["'\[{{\w])                   # a comma with a value or a key after it
    ){{1,1000}})
    | (?P<string>"(?:[^"\\\n\r]++|\\\r\n|\\.)*+"|'(?:[^'\\\n\r]++|\\\r\n|\\.)*+')
    | (?P<gap>{_GAP.pattern})
    | (?P<comma>,)
    | (?P<word>{_WORD_CHARACTER}++)
    | (?P<unclosed>["']|/\*)
    """,
    re.DOTALL | re.VERBOSE,
)
_PIECE_OF_STRING = re.compile(
    r"""
    (?P<json>(?:
        [^"\\]++
        | \\["\\bfnrt]
        | \\u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2})  # surrogates, but only in pairs
        | \\u(?i:(?!d[89a-f])[0-9a-f]{4})
    ){1,1000})
    | \\(?P<code>x[0-9a-fA-F]{2}|U[0-9a-fA-F]{8})
    | \\(?P<character>\r\n|0(?![0-9])|[^xuU0-9])
    | (?P<quote>")
    | \\  # any other backslash, which is an error
    """,
    re.VERBOSE,
)
# What a character means after a backslash. Any that is not listed stands for itself.
_ESCAPES = {
    "0": r"\u0000",
    "v": r"\u000b",
    # A backslash at the end of a line continues the string on the next.
    "\n": "",
    "\r": "",
    "\r\n": "",
    "\u2028": "",
    "\u2029": "",
}
_UNQUOTED_KEY = re.compile(r"(?![0-9])(?:[\w$\x80-\U0010ffff]++|\\u)++")
_LITERALS = {"true", "false", "null", "Infinity", "-Infinity", "NaN"}
_SIGNED_LITERALS = {"+Infinity": "Infinity", "+NaN": "NaN", "-NaN": "NaN"}
_MAX_NUMBER_LENGTH = 500  # Python refuses to convert a whole number of some thousands of digits.
_HEXADECIMAL = re.compile(r"[+-]?0[xX][0-9a-fA-F]+")
_DECIMAL = re.compile(r"([+-]?)(?=\.?[0-9])(0|[1-9][0-9]*+)?(\.[0-9]*+)?([eE][+-]?[0-9]++)?")


class InvalidJson(Exception):
    """What is wrong with a text, and on which line."""

    def __init__(self, text: str, position: int, advice: Message) -> None:
        self.line = text.count("\n", 0, position) + 1
        self.advice = advice


def to_json(text: str) -> str:
    """The JSON5 text as JSON. Raises `InvalidJson`.

    Strings may still hold raw tabs, so parse the result with `strict=False`.
    """
    return _TOKEN.sub(_rewrite_token, text)


def _rewrite_token(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "json":
            return token[0]
        case "string":
            return _rewrite_string(token) + _line_breaks_in(token)
        case "gap":
            return " " + _line_breaks_in(token)
        case "comma":
            is_trailing = _next_character(token) in ("]", "}")
            return " " if is_trailing else ","
        case "word":
            return _rewrite_word(token)
        case _:
            raise InvalidJson(token.string, token.start(), NEVER_CLOSED)


def _line_breaks_in(token: re.Match[str]) -> str:
    """A token's line breaks are kept, so that the parser's errors name the right line."""
    return "\n" * token[0].count("\n")


def _next_character(token: re.Match[str]) -> str:
    """The first character after `token` that is neither a space nor in a comment."""
    text = token.string
    position = token.end()
    if gap := _GAP.match(text, position):
        position = gap.end()
    return text[position : position + 1]


def _rewrite_string(token: re.Match[str]) -> str:
    def rewrite_piece(piece: re.Match[str]) -> str:
        if piece["json"]:
            return piece["json"]
        if piece["quote"]:  # a double quote inside a single-quoted string
            return r"\""
        if character := piece["character"]:
            return _ESCAPES.get(character, character)
        if piece["code"]:
            code = int(piece["code"][1:], 16)
            is_surrogate = 0xD800 <= code <= 0xDFFF
            if code <= sys.maxunicode and not is_surrogate:
                return json.dumps(chr(code))[1:-1]
        raise InvalidJson(token.string, token.start(), _BAD_ESCAPE)

    between_quotes = token[0][1:-1]
    return '"' + _PIECE_OF_STRING.sub(rewrite_piece, between_quotes) + '"'


def _rewrite_word(token: re.Match[str]) -> str:
    """A word is a key with no quotes, a literal such as `true`, or a number."""
    word = token[0]
    if _next_character(token) == ":" and _UNQUOTED_KEY.fullmatch(word):
        return f'"{word}"'
    if word in _LITERALS:
        return word
    if word in _SIGNED_LITERALS:
        return _SIGNED_LITERALS[word]
    if len(word) <= _MAX_NUMBER_LENGTH:
        if _HEXADECIMAL.fullmatch(word):
            return str(int(word, 16))
        if decimal := _DECIMAL.fullmatch(word):
            sign, whole, fraction, exponent = decimal.groups("")
            if not whole:
                whole = "0"
            if fraction == ".":
                fraction = ".0"
            return sign.lstrip("+") + whole + fraction + exponent
    if word[0] in "+-.0123456789":
        raise InvalidJson(token.string, token.start(), _BAD_NUMBER)
    raise InvalidJson(token.string, token.start(), MISSING_MARK)
