"""Players' names: which are allowed, and when two count as the same name."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from appledial.errors import Refused
from appledial_languages import Language, msg, plural

MAX_TYPED = 32
"""The most characters in a name that someone types at the table."""
MAX_RECORDED = 200
"""The most characters in a name in a record's header, which another program may have written."""

DEFAULT_NAMES = (
    "Pippin", "Russet", "Gala", "Bramley", "Fuji", "Jazz",
    "Cox", "Winesap", "Braeburn", "Cameo", "Elstar", "Topaz",
)  # fmt: skip
BOT_NAMES = (
    "Circe", "Hecate", "Morgana", "Baba Yaga", "Medea", "Sycorax",
    "Louhi", "Nimue", "Befana", "Grimhild", "Alcina", "Ceridwen",
)  # fmt: skip

STEVE = "Steve Jobs"
"""The author of the random answer in Rotten Apples. In full, since a guest may be called Steve."""

# These are refused, because they would reorder the sentence that a name is shown in.
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Fillers, the braille blank and variation selectors draw nothing, so `name_key` ignores them.
_IGNORED_IN_KEYS = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f]")
# The rest of Unicode's default-ignorable characters, and two symbols that draw nothing. `name_key`
# cannot ignore these, since stored keys include them. So they are dropped when a name is typed.
_DROPPED_WHEN_TYPED = re.compile(
    "[\u17b4\u17b5\u180b-\u180f\u2065\ufff0-\ufff8\ufffc\U0001d159"
    "\U000e0000\U000e0002-\U000e001f\U000e0080-\U000e0fff]"
)

# Unicode's general categories.
_CONTROL_OR_SURROGATE = ("Cc", "Cs")
_FORMAT = "Cf"
_COMBINING_MARKS = ("Mc", "Me", "Mn")


@cache
def guest_names(language: Language) -> tuple[str, ...]:
    """The names to give to people who type none, in order. Once given, each is like any name."""
    # Translators: a player's name, of at most 32 characters.
    numbered = [msg("Guest {number}", number=number) for number in range(1, 60)]
    return DEFAULT_NAMES + tuple(name.in_language(language) for name in numbered)


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """A key for comparing names. It ignores case, spacing, width and invisible characters."""
    visible = "".join(c for c in name if unicodedata.category(c) != _FORMAT)
    visible = _IGNORED_IN_KEYS.sub("", visible)
    folded = unicodedata.normalize("NFKD", visible).casefold()
    return "".join(folded.split())


def check_name(name: str, limit: int = MAX_RECORDED) -> None:
    """Refuse a name that is longer than `limit`, holds control characters, or is blank."""
    if len(name) > limit:
        raise Refused(
            plural(
                "A name can have at most {count} character.",
                "A name can have at most {count} characters.",
                limit,
            )
        )
    for character in name:
        is_control = unicodedata.category(character) in _CONTROL_OR_SURROGATE
        if is_control or character in _DIRECTION_OVERRIDES:
            raise Refused(msg("A name cannot hold control characters."))
    if not name_key(name):
        raise Refused(msg("A name cannot be blank."))


def typed_name(text: str) -> str:
    """Clean up a name that someone has typed, or refuse it."""
    words = _DROPPED_WHEN_TYPED.sub("", text).split()
    name = unicodedata.normalize("NFC", " ".join(words))
    check_name(name, MAX_TYPED)
    key = name_key(name)
    has_only_marks = all(unicodedata.category(c) in _COMBINING_MARKS for c in key)
    if has_only_marks:  # Such as an accent with no letter under it.
        raise Refused(msg("A name cannot be blank."))
    if key == name_key(STEVE):
        raise Refused(
            msg("Steve Jobs plays already, from the deck. Add an initial to tell you apart.")
        )
    return name


def check_free(name: str, taken: Iterable[str]) -> None:
    """Refuse a name that counts as the same as one of `taken`."""
    key = name_key(name)
    for other in taken:
        if name_key(other) == key:
            raise Refused(
                msg("There is already a player called {name}; names must be distinct.", name=other)
            )


def unused(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """The `names` that do not count as the same as any of `taken`."""
    taken_keys = set(map(name_key, taken))
    return [name for name in names if name_key(name) not in taken_keys]
