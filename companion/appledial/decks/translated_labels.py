"""The labels of `labels.py` in every other installed language, such as "Fragen" and "Respuestas".

This is the one place where a catalogue is read as data. Each message here is a list of words, and
is shown to nobody. That way, a new language needs nothing but its translated files.

A *doubtful* label is also an everyday word or phrase. "Noir" may be a genre, "blanco" a blank and
"carte blanche" a card, so such a label counts only where the labels round it bear it out.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from appledial_languages import ENGLISH, Language, Message, codes, language, msg_in


class Label(NamedTuple):
    role: str  # a key of `labels.ROLES`
    is_plural: bool = False
    is_doubtful: bool = False


_WORDS: dict[Label, Message] = {
    # Translators: Never shown. List, between commas, the words with which a deck file in your
    # language would label one Brown Card. Give as many as you like; case, accents and spaces do not
    # matter. Leave out any word that has another sense on a card, or in another of our languages.
    Label("prompt"): msg_in("deck labels", "prompt, question"),
    # Translators: A list of labels for several Brown Cards, as in a heading.
    Label("prompt", is_plural=True): msg_in("deck labels", "prompts, questions, black cards"),
    # Translators: A list of the colours of a Brown Card, in every form, and of one such card.
    Label("prompt", is_doubtful=True): msg_in("deck labels", "black, brown, black card"),
    # Translators: A list of labels for one Green Apple.
    Label("answer"): msg_in("deck labels", "answer, green apple"),
    # Translators: A list of labels for several Green Apples, as in a heading.
    Label("answer", is_plural=True): msg_in("deck labels", "answers, green apples, white cards"),
    # Translators: A list of the colours of a Green Apple, in every form, and of one such card.
    Label("answer", is_doubtful=True): msg_in("deck labels", "white, green, white card"),
    # Translators: A list of headers for a spreadsheet's column of cards, singular and plural.
    Label("text"): msg_in("deck labels", "text, content, cards"),
    # Translators: A list of words for one card. These may have other senses, such as "map".
    Label("text", is_doubtful=True): msg_in("deck labels", "card"),
    # Translators: A list of headers for the column that says which kind each card is.
    Label("type"): msg_in("deck labels", "type, kind, colour"),
    # Translators: A list of headers for the column that says how many answers a Brown Card takes.
    Label("pick"): msg_in("deck labels", "pick, blanks"),
    # Translators: A list of headers for the column that names each card's pack.
    Label("pack"): msg_in("deck labels", "pack, set, deck, expansion"),
}
# Translators: A list of the pairs of initials that could mark Brown Cards and Green Apples, in that
# order. These are for Question/Answer and Black/White.
_INITIALS = msg_in("deck labels", "Q/A, B/W")

MAX_LABEL_LENGTH = 40
# Accents, punctuation, and a plural's ending in brackets, as in "Frage(n)".
_IGNORED = re.compile(r"[\u0300-\u036f\s_\-:.*\ufeff\u200b]+|\(\w{1,2}\)")


def find(text: str) -> Label | None:
    """What the text means as a label, in the first language that has it."""
    text = text.strip()
    if len(text) > MAX_LABEL_LENGTH:
        return None
    return _find(text)


def share_a_language(first: str, second: str) -> bool:
    """Whether some language has both of these labels."""
    return any(_folded(first) in labels and _folded(second) in labels for labels in _by_language())


def are_initials(prompt: str, answer: str) -> bool:
    """Whether some language marks prompts and answers with these two letters."""
    return _folded(f"{prompt}/{answer}") in _initials()


@lru_cache(maxsize=256)
def _find(text: str) -> Label | None:
    word = _folded(text)
    for labels in _by_language():
        if word in labels:
            return labels[word]
    return None


@cache
def _by_language() -> list[dict[str, Label]]:
    """Each language's labels, by their folded words."""
    return [
        {word: label for label, words in _WORDS.items() for word in _split(words, each)}
        for each in _other_languages()
    ]


@cache
def _initials() -> set[str]:
    return {pair for each in _other_languages() for pair in _split(_INITIALS, each)}


def _other_languages() -> list[Language]:
    return [language(code) for code in codes() if code != ENGLISH.code]


def _split(words: Message, into: Language) -> list[str]:
    folded = map(_folded, into.deck_labels.gettext(str(words)).split(","))
    return [word for word in folded if word]


def _folded(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())
