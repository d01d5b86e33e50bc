"""Reading decks in JSON. A file may have any of four shapes, perhaps under a key such as "cards":

{"white": [...], "black": [...]}        a deck: lists that are named for their kind
[{"white": [...]}, {"white": [...]}]    a list of such decks, each of which is a pack
[{"type": "Q", "text": "Why?"}]         a flat list, read as a table whose header is the keys
["wasps", "Why?"]                       a plain list of cards
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from appledial.decks.draft import Draft
from appledial.decks.formats import grid, json_text
from appledial.decks.formats.json_cards import MAX_KEYS, as_cell, read_card
from appledial.decks.formats.rows import Row
from appledial.decks.labels import english_kind, kind_named, kinds_named
from appledial.decks.limits import MAX_CARDS, MAX_PACK_NAME, MAX_PACKS
from appledial.decks.markup import quote, tidy_line
from appledial.decks.questions import Kind
from appledial.errors import Refused
from appledial_languages import msg

_MAX_PACK_INDEXES = 5 * MAX_CARDS
_WRAPPER_KEYS = ("definition", "deck", "cards", "data", "packs")


class _CardList(NamedTuple):
    """A list under a key that names a kind, such as "whiteCards"."""

    key: str
    kind: Kind
    items: list[Any]  # cards in a deck, but indexes of cards in one of the deck's packs


def read(draft: Draft, text: str) -> None:
    value = _unwrap(draft, json_text.parse(draft, text))
    if isinstance(value, list):
        _read_list(draft, value)
    elif isinstance(value, dict) and _is_deck(value):
        _read_deck(draft, f"{draft.name}:", value)
    else:
        raise _not_a_deck(draft)


def _read_list(draft: Draft, items: list[Any]) -> None:
    draft.check_limit(len(items), MAX_CARDS, "cards")
    for index, item in enumerate(items):
        if isinstance(item, dict) and "definition" in item:  # a pack from the app All Bad Cards
            items[index] = _unwrap(draft, item)

    if any(map(_is_deck, items)):
        draft.check_limit(len(items), MAX_PACKS, "packs")
        for index, item in enumerate(items):
            if isinstance(item, dict):
                _read_deck(draft, f"{draft.name}:[{index}].", item)
            else:
                draft.skip(f"{draft.name}:[{index}]", msg("not a pack of cards"))
    elif items and all(isinstance(item, dict) for item in items):
        grid.read(draft, f"{draft.name}:card ", _as_rows(draft, items), first_row_is_header=True)
    elif any(isinstance(item, str) for item in items):
        for index, item in enumerate(items):
            read_card(draft, f"{draft.name}:[{index}]", item, kind=None, packs=())
    else:
        raise _not_a_deck(draft)


def _not_a_deck(draft: Draft) -> Refused:
    # Translators: The lists' names are keys in the file, so leave them in English.
    why = msg(
        "{file} is JSON, but not a deck: it has no lists named white and black, "
        "whiteCards and blackCards, calls and responses, or prompts and answers.",
        file=draft.name,
    )
    return Refused(why)


def _unwrap(draft: Draft, value: object) -> object:
    """What is under a key such as "definition" or "cards", if the cards are not at the top."""
    if not isinstance(value, dict) or _is_deck(value):
        return value
    for key in _WRAPPER_KEYS:
        inner = value.get(key)
        if isinstance(inner, dict | list):
            _warn_of_unread_keys(draft, draft.name, value, read_keys={key})
            if isinstance(inner, dict):
                # A deck with no name of its own takes the wrapper's.
                return {"name": _name_of(value, default=""), **inner}
            return inner
    return value


def _as_rows(draft: Draft, cards: list[Any]) -> Iterator[Row]:
    """A flat list as a table: a header of all the keys, and then a row for each card."""
    column_by_key: dict[str, int] = {}
    for card in cards:
        for key in card:
            column_by_key.setdefault(key, len(column_by_key))
    draft.check_limit(len(column_by_key), MAX_KEYS, "different keys")
    # Messages say "card 3", so rows are numbered by card, and the header shares the first number.
    yield Row(1, dict(enumerate(column_by_key)))
    for index, card in enumerate(cards):
        cards[index] = None  # Otherwise a large deck would be held twice.
        cells = {}
        for key, value in card.items():
            if text := as_cell(value):
                cells[column_by_key[key]] = text
        yield Row(index + 1, cells)


def _is_deck(value: object) -> bool:
    return isinstance(value, dict) and bool(_card_lists(value))


def _card_lists(deck: dict[str, Any]) -> list[_CardList]:
    """A list under a translated key is left out if an English key has the same kind."""
    keys = [
        key for key, value in deck.items() if isinstance(value, list) and len(key) <= MAX_PACK_NAME
    ]
    if not keys:
        return []
    english_kinds = set(map(english_kind, keys))
    lists = []
    for key, kind in kinds_named(keys).items():
        if english_kind(key) or kind not in english_kinds:
            lists.append(_CardList(key, kind, deck[key]))
    return lists


def _read_deck(draft: Draft, path: str, deck: dict[str, Any]) -> None:
    """`path` is what goes before a key in a message, such as `party.json:[2].`"""
    lists = _card_lists(deck)
    card_count = sum(len(each.items) for each in lists)
    draft.check_limit(len(draft.entries) + card_count, MAX_CARDS, "cards")
    packs = _packs_by_key(deck)
    packs_by_card = _packs_by_card(draft, path, packs, lists)
    deck_name = _name_of(deck, default="")
    # An All Bad Cards deck has its name in an object under "pack".
    default_packs = (_name_of(deck.get("pack"), default=deck_name),)
    for key, kind, cards in lists:
        list_path = path + tidy_line(key)
        for index, card in enumerate(cards):
            cards[index] = None  # Otherwise a large deck would be held twice.
            its_packs = packs_by_card.get((kind, index), default_packs)
            read_card(draft, f"{list_path}[{index}]", card, kind, its_packs)
    read_keys = {"pack", "packs", "order", *packs}
    read_keys.update(each.key for each in lists)
    _warn_of_unread_keys(draft, path.rstrip(":."), deck, read_keys)


def _warn_of_unread_keys(
    draft: Draft, where: str, deck: dict[str, Any], read_keys: set[str]
) -> None:
    for key, value in deck.items():
        if key in read_keys or not value:
            continue
        # A name or a description holds no cards. A list, an object or a key such as "black" may.
        if isinstance(value, list | dict) or kind_named(key):
            draft.warn(where, msg("{key} is not a list of cards, and was not read", key=quote(key)))


def _packs_by_key(deck: dict[str, Any]) -> dict[str, Any]:
    """The deck's packs, which list their cards by index.

    Each is under a key, which serves as the pack's name if it has none of its own.
    """
    packs = deck.get("packs")
    if isinstance(packs, dict):
        return packs
    if isinstance(packs, list):
        packs = packs[: MAX_PACKS + 1]  # One too many is enough to have the file refused.
        return {f"Pack {number}": pack for number, pack in enumerate(packs, start=1)}
    # Old JSON Against Humanity files keep their packs at the top level, and their keys in "order".
    order = deck.get("order")
    if isinstance(order, list):
        return {key: deck[key] for key in order if isinstance(key, str) and key in deck}
    return {}


def _packs_by_card(
    draft: Draft, path: str, packs: dict[str, Any], lists: list[_CardList]
) -> dict[tuple[Kind, int], tuple[str, ...]]:
    """The names of the packs that hold each card, by the card's kind and index."""
    draft.check_limit(len(packs), MAX_PACKS, "packs")
    card_counts = {each.kind: len(each.items) for each in lists}
    names_by_card: dict[tuple[Kind, int], list[str]] = defaultdict(list)
    for key, pack in packs.items():
        name = _name_of(pack, default=key)
        warning = msg("{pack} lists something that is not a card's index", pack=quote(name))
        if not isinstance(pack, dict):
            draft.warn(f"{path}packs", warning)
            continue
        has_bad_index = False
        for _, kind, indexes in _card_lists(pack):
            draft.pack_index_count += len(indexes)
            draft.check_limit(draft.pack_index_count, _MAX_PACK_INDEXES, "entries in its packs")
            for index in indexes:
                if type(index) is int and 0 <= index < card_counts.get(kind, 0):
                    names_by_card[kind, index].append(name)
                else:
                    has_bad_index = True
        if has_bad_index:
            draft.warn(f"{path}packs", warning)
    return {card: tuple(names) for card, names in names_by_card.items()}


def _name_of(pack: object, default: str) -> str:
    name = default
    if isinstance(pack, dict) and isinstance(pack.get("name"), str):
        name = pack["name"]
    return name[:MAX_PACK_NAME]
