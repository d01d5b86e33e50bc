"""Reading one card of a JSON deck. Apps write a card in any of these ways:

"wasps"                                 its text
{"text": "I fear _.", "pick": 1}        an object, whose keys may have other usual names
{"text": ["I fear ", "."]}              Cardcast: parts, with a blank between each two
[["I fear ", {}, "."]]                  Many Decks: a "call", whose lines hold text and slots
"""

from itertools import islice
from typing import Any

from appledial.decks.card_rules import NO_TEXT
from appledial.decks.cards import BLANK
from appledial.decks.draft import Draft, Entry
from appledial.decks.formats.rows import UnreadableCell
from appledial.decks.labels import english_role, role_named
from appledial.decks.questions import Kind
from appledial_languages import NOTHING, Message, msg

MAX_KEYS = 1_000  # in one card, or among all the cards of a flat list
_USUAL_KEYS = {"text", "pick"}
_NO_TEXT_CELL = UnreadableCell(NO_TEXT)
# Translators: A call is the app Many Decks' word for a Brown Card, and a slot is a blank in one.
_ODD_PART = msg("a part of the call is neither text nor a slot")
_SLOTS_OUT_OF_ORDER = msg("its slots repeat or reorder an answer; the game fills blanks in order")


def read_card(
    draft: Draft, where: str, card: object, kind: Kind | None, packs: tuple[str, ...]
) -> None:
    pick = ""
    if isinstance(card, dict):
        card, pick = _text_and_pick(card, kind)
    if isinstance(card, list) and kind == "prompt":
        lines = [line if isinstance(line, list) else [line] for line in card]
        if why := _why_call_is_unplayable(lines):
            draft.skip(where, why)
            return
        card = "\n".join(map(_join_line_of_call, lines))
    text = _as_text(card)
    if text is None:
        draft.skip(where, NO_TEXT)
    else:
        draft.add(Entry(where, text, kind, pick, packs))


def as_cell(value: object) -> str:
    """A JSON value as the text of a table's cell."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    text = _as_text(_join_cardcast_parts(value))
    if text is None:
        return _NO_TEXT_CELL
    return text.strip()


def _text_and_pick(card: dict[str, Any], kind: Kind | None) -> tuple[object, str]:
    """From a card that is an object: the value that holds its text, and its pick as written."""
    # The usual keys are already the names of their roles, so most cards skip the slow look-up.
    values_by_role: dict[Any, Any] = card
    if not card.keys() <= _USUAL_KEYS:
        keys = list(islice(card, MAX_KEYS))
        values_by_role = {english_role(key): card[key] for key in keys}
        if values_by_role.keys().isdisjoint({"text", kind} - {None}):
            values_by_role = {role_named(key): card[key] for key in keys}

    if "text" in card:
        text = card["text"]
    elif "text" in values_by_role:
        text = values_by_role["text"]
    elif kind:
        text = values_by_role.get(kind)  # as in {"answer": "wasps"}
    else:
        text = None

    if "pick" in card:
        pick = card["pick"]
    elif "blanks" in card:
        pick = card["blanks"]
    elif type(values_by_role.get("pick")) is int:
        pick = values_by_role["pick"]  # Under a vaguer key, such as "fields", only a number counts.
    else:
        pick = None
    return _join_cardcast_parts(text), _pick_as_text(pick)


def _pick_as_text(pick: object) -> str:
    if pick is None:
        return ""
    text = _as_text(pick)
    if text is None:
        return "?"  # `make_card` cannot read this as a pick, so it skips the card with a reason.
    return text


def _as_text(value: object) -> str | None:
    """A string, or a number of a sensible size, as text. None for any other value."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e100:
        return str(value)
    return None


def _join_cardcast_parts(value: object) -> object:
    """Join a list of strings with a blank between each two. Any other value is left as it is."""
    if not isinstance(value, list) or not all(isinstance(part, str) for part in value):
        return value
    pieces = value[:1]
    for part in value[1:]:
        pieces += [BLANK, part]
    return _join_pieces(pieces)


def _why_call_is_unplayable(lines: list[list[Any]]) -> Message:
    """Why a Many Decks call cannot be a Brown Card, or `NOTHING` if it can."""
    slots = []
    for line in lines:
        for part in line:
            if not isinstance(_text_of_part(part), str):
                return _ODD_PART
            if isinstance(part, dict) and "text" not in part:
                slots.append(part)
    for position, slot in enumerate(slots):
        if slot.get("index") not in (None, position):
            return _SLOTS_OUT_OF_ORDER
    return NOTHING


def _join_line_of_call(line: list[Any]) -> str:
    return _join_pieces([_text_of_part(part) for part in line])


def _text_of_part(part: Any) -> Any:
    """In a call, an object is either styled text or, if it has no text, a slot for an answer."""
    if isinstance(part, dict):
        return part.get("text", BLANK)
    return part


def _join_pieces(pieces: list[str]) -> str:
    joined = []
    previous = ""
    for piece in pieces:
        if not piece:
            continue
        if previous.endswith("_") and piece.startswith("_"):
            joined.append(" ")  # Two blanks side by side would read as one long blank.
        joined.append(piece)
        previous = piece
    return "".join(joined)
