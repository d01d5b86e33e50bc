"""The rules for one card, whether it comes from a file or is typed in."""

from appledial.decks.cards import BLANK, MAX_BLANKS, BrownCard, Skipped
from appledial.decks.draft import Entry
from appledial.decks.labels import read_pick
from appledial.decks.limits import MAX_CARD_LENGTH, MAX_SOURCE_LENGTH, TOO_LONG
from appledial.decks.markup import (
    AS_WRITTEN,
    looks_like_prompt,
    normalise_blanks,
    quote,
    split_pick,
    to_plain,
)
from appledial_languages import msg

_WAYS_TO_WRITE_NO_PICK = {"", "-", "–", "—", "n/a", "na", "none", "null"}
NO_TEXT = msg("no text")
_TOO_MANY_BLANKS = {
    3: msg("three blanks; the game takes one or two"),
    4: msg("four blanks; the game takes one or two"),
    5: msg("five blanks; the game takes one or two"),
}
_FAR_TOO_MANY_BLANKS = msg("many blanks; the game takes one or two")


def make_card(entry: Entry) -> BrownCard | str | Skipped:
    """The prompt or the answer that an entry holds, or else the reason to skip the entry."""
    if len(entry.source) > MAX_SOURCE_LENGTH:
        return Skipped(entry.where, TOO_LONG)
    text = to_plain(entry.source)
    pick_in_text = None
    if entry.kind != "answer" and not entry.source.endswith(AS_WRITTEN):
        text, pick_in_text = split_pick(text)
    if not text:
        return Skipped(entry.where, NO_TEXT)

    pick = None
    if entry.pick.strip().lower() not in _WAYS_TO_WRITE_NO_PICK:
        pick = read_pick(entry.pick)
        if pick is None:
            # Translators: A Brown Card's pick is the number of answers that it takes. In a CSV
            # file, a card that holds a comma must be in quotation marks.
            why = msg(
                "the pick is {pick}, not 1 or 2; is a comma unquoted?", pick=quote(entry.pick)
            )
            return Skipped(entry.where, why)
    if pick is None:
        pick = pick_in_text
    elif pick_in_text is not None and pick_in_text != pick:
        why = msg("the pick is {pick}, but the card says {other}", pick=pick, other=pick_in_text)
        return Skipped(entry.where, why)

    if entry.kind == "answer":
        return _make_answer(entry, text, pick)
    if entry.kind == "prompt" or pick:  # A pick of 0 does not make a card a prompt.
        return _make_prompt(entry, text, pick, known_prompt=True)
    if looks_like_prompt(text):
        return _make_prompt(entry, text, pick, known_prompt=False)
    return _make_answer(entry, text, pick)


def _make_answer(entry: Entry, text: str, pick: int | None) -> str | Skipped:
    """A small pick on an answer is ignored. A larger one may be text cut off at a comma."""
    if pick is not None and pick > MAX_BLANKS:
        why = msg("an answer with a pick of {pick}; is a comma unquoted?", pick=pick)
        return Skipped(entry.where, why)
    if len(text) > MAX_CARD_LENGTH:
        return Skipped(entry.where, TOO_LONG)
    return text


def _make_prompt(
    entry: Entry, text: str, pick: int | None, known_prompt: bool
) -> BrownCard | Skipped:
    """`known_prompt` is false when only a blank or a "?" in the text suggests a prompt."""
    if entry.source.endswith(AS_WRITTEN):
        blanks = text.count(BLANK)
    else:
        text, blanks = normalise_blanks(text, known_prompt)
    # A blank counts as one character, however many underscores the file wrote it with.
    length = len(text) - blanks * (len(BLANK) - 1)
    if length > MAX_CARD_LENGTH:
        return Skipped(entry.where, TOO_LONG)

    if blanks > MAX_BLANKS:
        return Skipped(entry.where, _TOO_MANY_BLANKS.get(blanks, _FAR_TOO_MANY_BLANKS))
    if pick is None:
        return BrownCard(text, blanks or 1)
    if blanks == 1 and pick != 1:
        return Skipped(entry.where, msg("the pick is {pick}, but one blank is written", pick=pick))
    if blanks == 2 and pick != 2:
        why = msg("the pick is {pick}, but two blanks are written", pick=pick)
        return Skipped(entry.where, why)
    if pick not in (1, 2):
        return Skipped(entry.where, msg("a pick of {pick}; the game takes one or two", pick=pick))
    return BrownCard(text, pick)
