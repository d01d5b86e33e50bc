"""A Brown Card with its answers filled in, so that it reads as one sentence.

The result depends on the texts alone, so it cannot tell who played a card. Only the case of an
answer's first letter and the punctuation where it meets the card are ever changed.
"""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from appledial.decks.capitals import capitalised, mid_sentence
from appledial.decks.cards import BLANK, BrownCard

_CLOSERS = "\"'”’»)]」』）"
_FULL_STOPS = tuple(".。．｡।۔։።")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]\W*$")
"""Text that ends in Chinese or Japanese."""
_EXCLAIMED = "!?！？"
_MARKS = (*",;:…，、；：", *_FULL_STOPS, *_EXCLAIMED)
_NEEDLESS_MARK = re.compile(rf"""["'”’»」』]?[{"".join(_FULL_STOPS)}](?!\.)|,(?=["'”’»])""")
_ABBREVIATION = re.compile(
    r"(?<![\w'’])(?:(?:[^\W\d_]\.){2,}|Ph\.D\."
    r"|(?i:mr|mrs|ms|dr|prof|st|mt|jr|sr|esq|etc|vs|inc|ltd|co|corp|bros|ave|approx|dept|e\.g)\.)$"
)
_OPENERS = re.compile(r"""(?:[(\[¿¡“‘«„]|(?<![^\s(\[:—])["'])*\s*$""")
_STOP = re.compile(rf"(?<!\.\.)[.!?。！？][{re.escape(_CLOSERS)}]*$")
_SPEECH = re.compile(
    r"(?:[,:]|\b(?:say|shout|whisper|scream|yell|ask|read)(?:s|ed|ing)?"
    r"|\b(?:said|wrote|(?<!-)called|named|(?:en)?titled))$"
)


class Part(Struct, frozen=True):
    text: str
    answer: bool


def fill(card: BrownCard, answers: Sequence[str], english: bool = True) -> tuple[Part, ...]:
    """The sentence in runs of card and answer. Blanks beyond the answers given stay blank.

    Only in `english` is it known which capitals can go.
    """
    if len(answers) > card.blanks:
        raise ValueError(f"{len(answers)} answers for {card.blanks} blanks")
    if not answers:
        return (Part(card.text, False),)
    is_question = BLANK not in card.text
    template = _with_replies(card, answers) if is_question else card.text
    opening, *pieces = template.split(BLANK)
    parts = [Part(opening, False)]
    for index, after in enumerate(pieces):
        if index >= len(answers):
            parts[-1] = Part(parts[-1].text + BLANK + after, False)
            continue
        answer = answers[index]
        starts = is_question or _starts_sentence(plain(parts), after)
        answer = capitalised(answer) if starts else mid_sentence(answer) if english else answer
        answer, after = _join(answer, after, is_last=index == len(pieces) - 1)
        parts += [Part(answer, True), Part(after, False)]
    return tuple(part for part in parts if part.text)


def plain(parts: Iterable[Part]) -> str:
    return "".join(part.text for part in parts)


def full_stop(text: str) -> str:
    """The one that ends it, if any does that is not an abbreviation's."""
    return text[-1] if text.endswith(_FULL_STOPS) and not _ABBREVIATION.search(text) else ""


def _with_replies(question: BrownCard, answers: Sequence[str]) -> str:
    """A blank for each answer, as a sentence with the full stop of its script."""
    text, unspaced = question.text, _UNSPACED.search(question.text)
    for answer in (*answers, "")[: question.blanks]:
        own = answer[-1] if answer.endswith(_FULL_STOPS[1:]) else ""
        stop = own or ("。" if unspaced or _UNSPACED.search(answer) else ".")
        text += f"{'' if unspaced else ' '}{BLANK}{stop}"
    return text


def _starts_sentence(before: str, after: str) -> bool:
    lead = _OPENERS.sub("", before).rstrip()
    gap = before[len(lead) :]
    if not any(character.isalnum() or character == "_" for character in lead):
        return not lead.endswith(("...", "…"))
    if any(mark in gap for mark in "\"'“‘«„"):
        # A quotation, unless the marks only hold up a phrase: the so-called "____" problem.
        is_phrase = after.startswith(tuple(_CLOSERS))
        return not is_phrase or bool(_SPEECH.search(lead) or _STOP.search(lead))
    if _STOP.search(lead):
        return not _ABBREVIATION.search(lead)
    return "\n" in gap and not lead.endswith((",", ";", "...", "…")) and not _runs_on(lead)


def _runs_on(lead: str) -> bool:
    """Whether a line ends on a word that cannot end a sentence."""
    return lead.rsplit(None, 1)[-1].lower() in {"and", "or", "of", "the", "a", "is", "with", "to"}


def _join(answer: str, after: str, *, is_last: bool) -> tuple[str, str]:
    """An answer and the card's text after it, with one mark where they meet."""
    bare = answer.rstrip(_CLOSERS)
    closers = answer[len(bare) :]
    if is_last and not after:
        return answer, after
    if bare.endswith(("..", "…")):
        return answer, after.lstrip(".…")
    if bare.endswith(_FULL_STOPS) and len(bare) > 1:
        if _ABBREVIATION.search(bare) and not closers:
            return answer, after.removeprefix(".")
        return bare[:-1] + closers, after
    if not bare.endswith(tuple(_EXCLAIMED)) or closers.endswith((")", "]", "）")):
        return _without(answer, ",;:") if after.startswith(_MARKS) else answer, after
    # The answer's "!" or "?" stands in for a full stop, or for a comma that ends a speech.
    if needless := _NEEDLESS_MARK.match(after):
        return answer, after[: needless.end() - 1] + after[needless.end() :]
    return _without(answer, _EXCLAIMED) if after.startswith(_MARKS) else answer, after


def _without(answer: str, marks: str) -> str:
    return answer.rstrip(marks) or answer
