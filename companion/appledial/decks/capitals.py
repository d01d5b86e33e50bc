"""Changing the case of an answer's first letter, to fit the answer's place in a sentence.

Many decks give every card a capital, which looks wrong in mid-sentence, but a name must keep its
capital. So a capital is dropped only from a word known to be ordinary English: a needless capital
("the Wasps") is a small blemish, but a missing one ("newton") is a mistake.
"""

import re

from appledial.decks.vocabulary import is_ordinary

_FIRST_WORD = re.compile(r"""[\s"'“‘«»‹›„‚(\[¿¡.…]*+(?P<word>[^\W_]+)""")
_ARTICLES = {"a", "an", "the"}
_DETERMINERS = _ARTICLES | {"my", "your", "our", "their", "his", "her", "some", "being", "having"}
_LOWER_CASE_IN_TITLES = _ARTICLES | {"of", "and", "in", "on", "to", "for", "at", "with"}


def capitalise(text: str) -> str:
    """The text as it should be at the start of a sentence."""
    match = _FIRST_WORD.match(text)
    if not match or not match["word"].islower():  # "iPhone" and "eBay" stay as they are.
        return text
    start = match.start("word")
    return text[:start] + text[start].title() + text[start + 1 :]


def uncapitalise(text: str) -> str:
    """The text as it should be in the middle of an English sentence."""
    match = _FIRST_WORD.match(text)
    if not match or match.start("word") > 0:  # A quotation keeps its capital.
        return text
    word = match["word"].lower()
    if match["word"] != word.capitalize():  # "NASA", "McCoy", or a word with no capital
        return text
    if not is_ordinary(word) or _starts_name(word, rest=text[match.end() :]):
        return text
    return word[0] + text[1:]


def _starts_name(word: str, rest: str) -> bool:
    """Whether the rest of a card makes its ordinary first word part of a name, as in "Big Ben"."""
    if word == "a" and not rest.startswith(" "):  # "A-levels", "A&E"
        return True
    if re.match(r"-[A-Z]", rest):  # "Spider-Man"
        return True
    later_words = [each for each in rest.split() if each[0].isalpha()]
    main_words = [each for each in later_words if each not in _LOWER_CASE_IN_TITLES]
    if not main_words:
        return False
    if rest.isupper() and len(main_words) > 1:  # The whole card is in capitals.
        return True
    is_title = all(each[0].isupper() for each in main_words)
    if word in _DETERMINERS:  # "the Queen" and "a Roman", but "The Great Gatsby"
        return word in _ARTICLES and is_title and len(main_words) > 1
    if word.endswith("ing") and len(word) > 5:  # "meeting Napoleon"; the length rules out "thing"
        return False
    next_word_has_capital = rest.startswith(" ") and later_words[0].istitle()
    return is_title or next_word_has_capital
