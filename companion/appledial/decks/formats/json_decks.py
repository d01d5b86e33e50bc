"""Decks in JSON: lists named for their kind, as most apps write them, or one flat list."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from appledial.decks.cards import BLANK
from appledial.decks.draft import MAX_CARDS, MAX_PACK_NAME, MAX_PACKS, Draft, Entry
from appledial.decks.formats import grid, json_text
from appledial.decks.formats.columns import Row, Unreadable
from appledial.decks.labels import column_named, kind_named
from appledial.decks.markup import quote, tidy
from appledial.decks.questions import Kind
from appledial.errors import Refused

_MAX_PACK_ENTRIES = 5 * MAX_CARDS
_MAX_KEYS = 1_000
_USUAL_KEYS = {"text", "pick"}  # which need no looking up
_PacksOf = dict[tuple[Kind, int], tuple[str, ...]]


def read(draft: Draft, text: str) -> None:
    value = _unwrapped(draft, json_text.parse(draft, text))
    if isinstance(value, list):
        draft.limit(len(value), MAX_CARDS, "cards")
        value[:] = [
            _unwrapped(draft, v) if isinstance(v, dict) and "definition" in v else v for v in value
        ]
    if isinstance(value, dict) and any(_card_lists(value)):
        _read_deck(draft, f"{draft.name}:", value)
    elif isinstance(value, list) and any(
        isinstance(v, dict) and any(_card_lists(v)) for v in value
    ):
        draft.limit(len(value), MAX_PACKS, "packs")
        for index, pack in enumerate(value):
            if isinstance(pack, dict):
                _read_deck(draft, f"{draft.name}:[{index}].", pack)
            else:
                draft.skip(f"{draft.name}:[{index}]", "not a pack of cards")
    elif isinstance(value, list) and value and all(isinstance(card, dict) for card in value):
        grid.read(draft, f"{draft.name}:card ", _as_rows(draft, value), keyed=True)
    elif isinstance(value, list) and any(isinstance(card, str) for card in value):
        for index, card in enumerate(value):
            _read_card(draft, f"{draft.name}:[{index}]", card, None, ())
    else:
        raise Refused(
            f"{draft.name} is JSON, but not a deck: it has no lists named white and black, "
            "whiteCards and blackCards, calls and responses, or prompts and answers."
        )


def _unwrapped(draft: Draft, value: object) -> object:
    """What is under a key such as "definition" or "cards", when the cards are not at the top."""
    if isinstance(value, dict) and not any(_card_lists(value)):
        for key in ("definition", "deck", "cards", "data", "packs"):
            if isinstance(inner := value.get(key), dict | list):
                _note_unread(draft, draft.name, value, {key})
                return {"name": _name(value, "")} | inner if isinstance(inner, dict) else inner
    return value


def _as_rows(draft: Draft, cards: list[Any]) -> Iterator[Row]:
    """A flat list is a table, whose header is the keys."""
    keys = dict.fromkeys(key for card in cards for key in card)
    draft.limit(len(keys), _MAX_KEYS, "different keys")
    columns = {key: at for at, key in enumerate(keys)}
    yield 1, dict(enumerate(keys))
    for index, card in enumerate(cards):
        cards[index] = None
        yield index + 1, {columns[key]: text for key, v in card.items() if (text := _cell(v))}


def _cell(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value).lower()
    text = _scalar(_joined(value))
    return Unreadable("no text") if text is None else text.strip()


def _card_lists(deck: dict[str, Any]) -> Iterator[tuple[str, Kind, list[Any]]]:
    for key, cards in deck.items():
        if isinstance(cards, list) and len(key) <= MAX_PACK_NAME and (kind := kind_named(key)):
            yield key, kind, cards


def _read_deck(draft: Draft, path: str, deck: dict[str, Any]) -> None:
    lists = list(_card_lists(deck))
    draft.limit(len(draft.entries) + sum(len(cards) for *_, cards in lists), MAX_CARDS, "cards")
    packs = _named_packs(deck)
    packs_of = _memberships(draft, path, packs, {kind: len(cards) for _, kind, cards in lists})
    own = (_name(deck.get("pack"), _name(deck, "")),)
    for key, kind, cards in lists:
        name = tidy(key).replace("\n", " ")
        for index, card in enumerate(cards):
            cards[index] = None  # or a large deck would be held twice
            where = f"{path}{name}[{index}]"
            _read_card(draft, where, card, kind, packs_of.get((kind, index), own))
    known = {key for key, *_ in lists} | packs.keys() | {"pack", "packs", "order"}
    _note_unread(draft, path.rstrip(":."), deck, known)


def _note_unread(draft: Draft, where: str, deck: dict[str, Any], known: set[str]) -> None:
    for key, value in deck.items():
        # A name or a description holds no cards; a list, or a key that promises cards, may.
        if key not in known and value and (isinstance(value, list | dict) or kind_named(key)):
            draft.warn(where, f"{quote(key)} is not a list of cards, and was not read")


def _named_packs(deck: dict[str, Any]) -> dict[str, Any]:
    packs = deck.get("packs")
    if isinstance(packs, list):
        return {f"Pack {index + 1}": pack for index, pack in enumerate(packs[: MAX_PACKS + 1])}
    if isinstance(packs, dict):
        return packs
    # The old shape keeps its packs at the top level, and their keys in "order".
    order = deck.get("order")
    keys = order if isinstance(order, list) else []
    return {key: deck[key] for key in keys if isinstance(key, str) and key in deck}


def _memberships(
    draft: Draft, path: str, packs: dict[str, Any], sizes: dict[Kind, int]
) -> _PacksOf:
    """The packs that list each card by its index."""
    draft.limit(len(packs), MAX_PACKS, "packs")
    names: dict[tuple[Kind, int], list[str]] = {}
    for key, pack in packs.items():
        name = _name(pack, key)
        members = pack if isinstance(pack, dict) else {}
        strays = not isinstance(pack, dict)
        for _, kind, indexes in _card_lists(members):
            draft.pack_entries += len(indexes)
            draft.limit(draft.pack_entries, _MAX_PACK_ENTRIES, "entries in its packs")
            for index in indexes:
                if type(index) is int and 0 <= index < sizes.get(kind, 0):
                    names.setdefault((kind, index), []).append(name)
                else:
                    strays = True
        if strays:
            draft.warn(f"{path}packs", f"{quote(name)} lists something that is not a card's index")
    return {card: tuple(packs) for card, packs in names.items()}


def _name(pack: object, default: str) -> str:
    name = pack.get("name") if isinstance(pack, dict) else None
    return (name if isinstance(name, str) else default)[:MAX_PACK_NAME]


def _read_card(
    draft: Draft, where: str, card: Any, kind: Kind | None, packs: tuple[str, ...]
) -> None:
    pick = None
    if isinstance(card, dict):
        named = ((column_named(key), value) for key, value in islice(card.items(), _MAX_KEYS))
        fields = card if card.keys() <= _USUAL_KEYS else dict(named)
        # Under a looser name, such as "fields", only a number is a pick.
        loose = fields.get("pick")
        pick = card.get("pick", card.get("blanks", loose if type(loose) is int else None))
        card = _joined(card.get("text", fields.get("text", fields.get(kind))))
    if isinstance(card, list) and kind == "prompt":
        parts = [line if isinstance(line, list) else [line] for line in card]
        if why := _fault_in_call([part for line in parts for part in line]):
            draft.skip(where, why)
            return
        card = "\n".join(_line_of_call(line) for line in parts)
    if (text := _scalar(card)) is None:
        draft.skip(where, "no text")
    else:
        written = "" if pick is None else _scalar(pick)
        draft.add(Entry(where, text, kind, "?" if written is None else written, packs))


def _joined(text: object) -> object:
    """Cardcast writes a card as a list of parts, with a blank between each two."""
    if isinstance(text, list) and all(isinstance(part, str) for part in text):
        slot: dict[str, str] = {}
        return _line_of_call([piece for part in text for piece in (slot, part)][1:])
    return text


def _scalar(value: object) -> str | None:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e100:
        return str(value)
    return None


def _is_slot(part: object) -> bool:
    return isinstance(part, dict) and "text" not in part


def _fault_in_call(parts: list[Any]) -> str | None:
    texts = (part.get("text", "") if isinstance(part, dict) else part for part in parts)
    if not all(isinstance(text, str) for text in texts):
        return "a part of the call is neither text nor a slot"
    slots = [part for part in parts if _is_slot(part)]
    if any(slot.get("index") not in (None, place) for place, slot in enumerate(slots)):
        return "its slots repeat or reorder an answer; the game fills blanks in order"
    return None


def _line_of_call(parts: list[Any]) -> str:
    pieces: list[str] = []
    for part in parts:
        piece = part.get("text", BLANK) if isinstance(part, dict) else part
        if piece.startswith("_") and pieces and pieces[-1].endswith("_"):
            pieces.append(" ")  # or two slots side by side would read as one long blank
        if piece:
            pieces.append(piece)
    return "".join(pieces)
