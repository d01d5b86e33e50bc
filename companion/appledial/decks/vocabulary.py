"""Recognising ordinary English words, and packs that are in English.

`ordinary-words.txt` lists words that commonly open an answer and are rarely names. The list is
model-written. Words that are often names too (Mark, Rose, Turkey, Apple, God, Dad) are left out on
purpose.
"""

import re
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import islice

_WORD_LIST = files("appledial.decks") / "ordinary-words.txt"
_ORDINARY_WORDS = frozenset(_WORD_LIST.read_text("utf-8").split())
_INFLECTION = re.compile(r"(?:s|(?<=[sxzho])es|ly|est|ed)$")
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
_SAMPLE_SIZE = 200
# Further signs of English, for `is_english`. "s" and "t" are the ends of "it's" and "don't".
_GRAMMAR_WORDS = {"i", "is", "are", "were", "be", "has", "have", "had", "did", "does", "s", "t"}
_ALSO_GERMAN = {"in", "an", "am", "so", "was", "war", "hat", "die", "man", "will"}
_NEVER_NAMES = {"A", "The", "My", "Your"}


def is_ordinary(word: str) -> bool:
    """Whether a word, given in lower case, is known to need no capital."""
    if word in _ORDINARY_WORDS:
        return True
    if word in _NAMES:
        return False
    uninflected = _INFLECTION.sub("", re.sub("ies$", "y", word))
    for stem in (uninflected, word.removesuffix("s")):  # "potatoes", but also "shoes"
        if len(stem) > 2 and stem in _ORDINARY_WORDS:
            return True
    return _ORDINARY_ENDING.fullmatch(word) is not None


def is_english(cards: Iterable[str]) -> bool:
    """Whether a pack is in English: a third of the words in its first cards must be known."""
    words = list(islice(_words_that_show_language(cards), _SAMPLE_SIZE))
    known = sum(word in _GRAMMAR_WORDS or is_ordinary(word) for word in words)
    counted = len(words)
    if all(word.isascii() for word in words):
        counted -= 1  # One unknown word is forgiven, which matters in a very small pack.
    return known >= counted / 3


def _words_that_show_language(cards: Iterable[str]) -> Iterator[str]:
    for card in islice(cards, _SAMPLE_SIZE):
        for word in _WORD.findall(card):
            # A word with a capital may be a name or a German noun, so it is not counted.
            if word[0].isupper() and word not in _NEVER_NAMES:
                continue
            if word.lower() not in _ALSO_GERMAN:
                yield word.lower()
