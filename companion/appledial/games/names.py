"""Players' names: what may be one, and when two are the same."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from appledial.errors import Refused

MAX_TYPED = 32
MAX_RECORDED = 200
"""The header of a record from another program may hold longer names than a table can type."""

DEFAULT_NAMES = (
    *("Pippin", "Russet", "Gala", "Bramley", "Fuji", "Jazz"),
    *("Cox", "Winesap", "Braeburn", "Cameo", "Elstar", "Topaz"),
)
GUEST_NAMES = (*DEFAULT_NAMES, *(f"Guest {number}" for number in range(1, 60)))
BOT_NAMES = (
    *("Circe", "Hecate", "Morgana", "Baba Yaga", "Medea", "Sycorax"),
    *("Louhi", "Nimue", "Befana", "Grimhild", "Alcina", "Ceridwen"),
)

STEVE = "Steve Jobs"
"""Whose the random answer is. Always in full, since a guest may be called Steve."""

# Direction overrides would reorder the sentence that a name is set in.
_OVERRIDES = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))
# Fillers, variation selectors and the braille blank draw nothing, like the format characters.
_UNSEEN = frozenset(
    map(chr, (0x034F, 0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0, *range(0xFE00, 0xFE10)))
)
# The rest of Unicode's default-ignorable characters, and two symbols that draw nothing. Stored keys
# count these, so `name_key` must too, and they are dropped from a name as it is typed.
_DROPPED = re.compile(
    "[\u17b4\u17b5\u180b-\u180f\u2065\ufff0-\ufff8\ufffc\U0001d159"
    "\U000e0000\U000e0002-\U000e001f\U000e0080-\U000e0fff]"
)


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """Equal for names that a table would take for the same: case, spacing and width aside."""
    seen = "".join(c for c in name if c not in _UNSEEN and unicodedata.category(c) != "Cf")
    return "".join(unicodedata.normalize("NFKD", seen).casefold().split())


def check_name(name: str, limit: int = MAX_RECORDED) -> None:
    if len(name) > limit:
        raise Refused(f"A name can have at most {limit} characters.")
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in _OVERRIDES for c in name):
        raise Refused("A name cannot hold control characters.")
    if not name_key(name):
        raise Refused("A name cannot be blank.")


def typed_name(text: str) -> str:
    """A name as it was typed, tidied."""
    name = unicodedata.normalize("NFC", " ".join(_DROPPED.sub("", text).split()))
    check_name(name, MAX_TYPED)
    if all(unicodedata.category(c).startswith("M") for c in name_key(name)):
        raise Refused("A name cannot be blank.")
    if name_key(name) == name_key(STEVE):
        raise Refused(f"{STEVE} plays already, from the deck. Add an initial to tell you apart.")
    return name


def check_free(name: str, taken: Iterable[str]) -> None:
    key = name_key(name)
    for other in taken:
        if name_key(other) == key:
            raise Refused(f"There is already a player called {other}; names must be distinct.")


def unused(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    keys = set(map(name_key, taken))
    return [name for name in names if name_key(name) not in keys]
