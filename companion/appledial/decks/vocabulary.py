"""English words that commonly open an answer and are rarely names. The list, which is
model-written, is `ordinary-words.txt`.

Words that are often names too (Mark, Rose, Turkey, Apple, God, Dad) are left out on purpose.
"""

import re
from collections.abc import Iterable
from importlib.resources import files
from itertools import chain, islice

_WORDS = frozenset((files("appledial.decks") / "ordinary-words.txt").read_text("utf-8").split())
_ORDINARY_ENDING = re.compile(
    r".{3,}(?:ing|tion|sion|ness|ment|ful|less|ous|able|ible|ship|hood|ology|phobia|[^e]ed"
    r"|(?:al|ous|ent|ant|ive|ing|ed|ful|less|ate)ly|[lr]ity)s?"
)
_NAMES_WITH_SUCH_ENDINGS = """
beijing nanjing boeing viking vikings sterling stirling kipling rowling fleming irving turing
wyoming peking gosling harding manning channing browning downing woking ealing hawking corning
thanksgiving alfred mildred winifred wilfred manfred mordred jared ahmed mohammed mohamed muhammed
carly earnest clement clements guinness inverness parliament
cummings darjeeling egyptology ethelred hastings jennings lansing riesling scientology siegfried
"""
_NAMES = frozenset(_NAMES_WITH_SUCH_ENDINGS.split())
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 200
_GRAMMAR = frozenset(
    ("i", "is", "are", "were", "be", "has", "have", "had", "did", "does", "s", "t")
)
"""Words and endings that show a text to be English, but open no answer."""
_GERMAN_TOO = frozenset(("in", "an", "am", "so", "was", "war", "hat", "die", "man", "will"))
_OPENERS = frozenset(("A", "The", "My", "Your"))
_INFLECTION = re.compile(r"(?:s|(?<=[sxzho])es|ly|est|ed)$")


def is_ordinary(word: str) -> bool:
    """Whether a word, given in lower case, is known to need no capital."""
    if word in _WORDS:
        return True
    if word in _NAMES:
        return False
    stem = _INFLECTION.sub("", re.sub("ies$", "y", word))
    stems = {stem, word.removesuffix("s")}  # "potatoes", but also "shoes"
    is_inflected = any(len(each) > 2 and each in _WORDS for each in stems)
    return is_inflected or bool(_ORDINARY_ENDING.fullmatch(word))


def is_english(cards: Iterable[str]) -> bool:
    """Whether a pack is: a third of its first words must be known, with one plain word to spare.

    A word with a capital may be a name or a German noun, and so is evidence for neither.
    """
    every = chain.from_iterable(map(_WORD.findall, islice(cards, _SAMPLE)))
    plain = (word.lower() for word in every if word in _OPENERS or not word[0].isupper())
    words = list(islice((word for word in plain if word not in _GERMAN_TOO), _SAMPLE))
    known = sum(word in _GRAMMAR or is_ordinary(word) for word in words)
    return 3 * known + all(map(str.isascii, words)) >= len(words)
