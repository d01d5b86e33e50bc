"""Filling a Brown Card's blanks with answers, so that the result reads as one sentence.

The result depends on the texts alone, so it cannot show who played a card. Only two things are ever
changed: the case of an answer's first letter, and the punctuation where an answer meets the card.
"""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from appledial.decks.capitals import capitalise, uncapitalise
from appledial.decks.cards import BLANK, BrownCard

# German closes a quotation with marks that open one in English or in French: „so“ and »so«.
_OPENING_QUOTES = "\"'“‘«‹„‚»›"
_CLOSING_QUOTE = r"""(?:["'”’»›“‘«‹」』]|\s[»›](?!\w))"""  # French has a space before its own.
_CLOSER = rf"(?:{_CLOSING_QUOTE}|[)\]）])"
_OTHER_SCRIPTS_FULL_STOPS = tuple("。．｡।۔։።")
_FULL_STOPS = (".", *_OTHER_SCRIPTS_FULL_STOPS)
_STRONG_MARKS = "!?！？"
_PUNCTUATION = (*",;:…，、；：", *_FULL_STOPS, *_STRONG_MARKS)
_INVERTED_MARKS = {"!": "¡", "?": "¿"}
_WORDS_THAT_END_NO_SENTENCE = {"and", "or", "of", "the", "a", "is", "with", "to"}

# A mark on the card that gives way to an answer's "!" or "?": a full stop, perhaps just outside a
# quotation, or the comma that ends a speech.
_WEAK_MARK = re.compile(
    rf"""{_CLOSING_QUOTE}?[{"".join(_FULL_STOPS)}](?!\.)|,(?=["'”’»]|\s»(?!\w))"""
)
_SPACED_MARK = re.compile(r"[ \xa0\u202f][;:!?]")  # as French writes them
_STARTS_WITH_CLOSER = re.compile(_CLOSER)
_TRAILING_CLOSERS = re.compile(rf"{_CLOSER}*$")

_ENDS_IN_CHINESE_OR_JAPANESE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]\W*$")
_ENDS_IN_ABBREVIATION = re.compile(
    r"(?<![\w'’])(?:(?:[^\W\d_]\.){2,}|Ph\.D\."
    r"|(?:z\.\sB|d\.\sh|u\.\sa|p\.\se[jx]|usw|bzw|Nr|Sra|Srta|Dra)\."
    r"|(?i:mr|mrs|ms|dr|prof|st|mt|jr|sr|esq|etc|vs|inc|ltd|co|corp|bros|ave|approx|dept|e\.g)\.)$"
)
_ENDS_SENTENCE = re.compile(rf"(?<!\.\.)[.!?。！？]{_CLOSER}*$")
_INTRODUCES_SPEECH = re.compile(
    r"(?:[,:]|\b(?:say|shout|whisper|scream|yell|ask|read)(?:s|ed|ing)?"
    r"|\b(?:said|wrote|(?<!-)called|named|(?:en)?titled))$"
)
# Opening brackets and quotation marks, and any space after them, at the end of a text.
_TRAILING_OPENERS = re.compile(
    r"""
    (?: [(\[¿¡„‚]
      | [“‘«‹»›](?!\s)                          # One of these opens if no space follows it,
      | (?<![^\s(\[:—])(?:["']|[“‘«‹](?=\s))    # and one of these if it follows no word.
    )* \s*$
    """,
    re.VERBOSE,
)


class Part(Struct, frozen=True):
    """A stretch of a filled-in sentence: either an answer, or the Brown Card's own words."""

    text: str
    answer: bool


def fill(card: BrownCard, answers: Sequence[str], english: bool = True) -> tuple[Part, ...]:
    """The card with the answers in its blanks. Blanks beyond the answers given stay blank.

    An answer loses its capital only if `english` is true, since names are told from ordinary words
    by a list of English words.
    """
    if len(answers) > card.blanks:
        raise ValueError(f"{len(answers)} answers for {card.blanks} blanks")
    if not answers:
        return (Part(card.text, answer=False),)
    is_question = BLANK not in card.text
    template = _add_blanks_to_question(card, answers) if is_question else card.text
    # Each piece is the card's text after one answer. Any unfilled blank stays in the last piece.
    opening, *pieces = template.split(BLANK, len(answers))
    parts = [Part(opening, answer=False)]
    for index, piece in enumerate(pieces):
        answer = answers[index]
        after, next_blank, rest = piece.partition(BLANK)
        if is_question or _starts_sentence(plain(parts), after):
            answer = capitalise(answer)
        elif english:
            answer = uncapitalise(answer)
        ends_the_card = index == len(pieces) - 1 and not piece
        if not ends_the_card:
            answer, after = _merge_punctuation(answer, after, english)
        parts.append(Part(answer, answer=True))
        parts.append(Part(after + next_blank + rest, answer=False))
    return tuple(part for part in parts if part.text)


def plain(parts: Iterable[Part]) -> str:
    """A filled-in sentence as plain text."""
    return "".join(part.text for part in parts)


def final_full_stop(text: str) -> str:
    """The full stop that ends the text, or else "". An abbreviation's full stop does not count."""
    if text.endswith(_FULL_STOPS) and not _ENDS_IN_ABBREVIATION.search(text):
        return text[-1]
    return ""


def _add_blanks_to_question(question: BrownCard, answers: Sequence[str]) -> str:
    """Turn "Why?" into "Why? ____.", with one such sentence for each answer that the card takes.

    The full stop and the space follow the cards' writing system, such as Chinese.
    """
    question_is_unspaced = _ENDS_IN_CHINESE_OR_JAPANESE.search(question.text)
    space = "" if question_is_unspaced else " "
    missing_answers = [""] * (question.blanks - len(answers))
    text = question.text
    for answer in [*answers, *missing_answers]:
        if answer.endswith(_OTHER_SCRIPTS_FULL_STOPS):
            full_stop = answer[-1]
        elif question_is_unspaced or _ENDS_IN_CHINESE_OR_JAPANESE.search(answer):
            full_stop = "。"
        else:
            full_stop = "."
        text += space + BLANK + full_stop
    return text


def _starts_sentence(before: str, after: str) -> bool:
    """Whether the blank between these two texts is at the start of a sentence or a quotation."""
    words = _TRAILING_OPENERS.sub("", before).rstrip()
    gap = before[len(words) :]  # the spaces, brackets and quotation marks just before the blank
    blank_opens_card = not any(character.isalnum() or character == "_" for character in words)
    if blank_opens_card:
        return not words.endswith(("...", "…"))
    if any(mark in gap for mark in _OPENING_QUOTES):
        if not _STARTS_WITH_CLOSER.match(after):
            return True
        # Quotes round just the blank need not be speech, as in: the so-called "____" problem.
        return bool(_INTRODUCES_SPEECH.search(words) or _ENDS_SENTENCE.search(words))
    if _ENDS_SENTENCE.search(words):
        return not _ENDS_IN_ABBREVIATION.search(words)
    return "\n" in gap and not _continues_on_next_line(words)


def _continues_on_next_line(line: str) -> bool:
    if line.endswith((",", ";", "...", "…")):
        return True
    last_word = line.split()[-1]
    return last_word.lower() in _WORDS_THAT_END_NO_SENTENCE


def _merge_punctuation(answer: str, after: str, english: bool) -> tuple[str, str]:
    """An answer and the card's text after it, trimmed so that only one mark is where they meet."""
    body = _TRAILING_CLOSERS.sub("", answer)
    closers = answer[len(body) :]
    if body.endswith(("..", "…")):
        return answer, after.lstrip(".…")
    if body.endswith(_FULL_STOPS) and len(body) > 1:
        if _ENDS_IN_ABBREVIATION.search(body) and not closers:
            return answer, after.removeprefix(".")
        return body[:-1] + closers, after

    if body.endswith(tuple(_STRONG_MARKS)) and not closers.endswith((")", "]", "）")):
        # The answer's "!" or "?" stands in for a full stop, or for a comma that ends a speech.
        if weak_mark := _WEAK_MARK.match(after):
            position = weak_mark.end() - 1
            return answer, after[:position] + after[position + 1 :]
        droppable_marks = _STRONG_MARKS
    else:
        droppable_marks = ",;:"
    if after.startswith(_PUNCTUATION) or (not english and _SPACED_MARK.match(after)):
        # The card's own mark is kept instead, but an answer that is only "?" stays whole.
        answer = _without_final_marks(answer, droppable_marks) or answer
    return answer, after


def _without_final_marks(answer: str, marks: str) -> str:
    """A mark goes with the space that French puts before it, or the "¡" or "¿" that opened it."""
    kept = answer.rstrip(marks)
    for mark in answer[len(kept) :]:
        if mark in _INVERTED_MARKS:
            before, _, after = kept.rpartition(_INVERTED_MARKS[mark])
            if mark not in after:
                kept = before + after
    return kept.rstrip()
