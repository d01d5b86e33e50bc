"""A deck as a CSV file that reads back to the same cards."""

from collections.abc import Sequence

from appledial import spreadsheet
from appledial.decks.blanks import has_other_mark
from appledial.decks.bullets import split_mark
from appledial.decks.cards import BLANK, Deck
from appledial.decks.markup import AS_WRITTEN, from_plain, mark_blanks, split_pick


def to_csv(deck: Deck) -> bytes:
    prompts = [card.text for card in deck.prompts]
    has_blanks = any(BLANK in text for text in prompts)
    prompts_listed = _looks_listed(prompts)
    answers_listed = _looks_listed(deck.answers)
    # The text comes first: a spreadsheet that splits at semicolons honours only the first
    # cell's quotes, and would otherwise find a formula in the card "a;=1+1".
    rows: list[tuple[str, str, str | int]] = [("text", "type", "pick")]
    for card in deck.prompts:
        mistakable = prompts_listed or _would_be_misread(card.text, has_blanks)
        rows.append((_spelt(card.text, mistakable), "prompt", card.blanks))
    rows += [(_spelt(answer, answers_listed), "answer", "") for answer in deck.answers]
    return spreadsheet.to_csv(rows)


def _looks_listed(texts: Sequence[str]) -> bool:
    """Whether so many cards open with a bullet or a number that a reader would doubt them."""
    return 2 * sum(bool(split_mark(text)[0]) for text in texts) > len(texts)


def _would_be_misread(prompt: str, deck_has_blanks: bool) -> bool:
    """Whether a reader would find a pick or a blank that the prompt does not have."""
    if not deck_has_blanks and has_other_mark(prompt):
        return True
    return mark_blanks(split_pick(prompt)[0], known_prompt=True) != (prompt, prompt.count(BLANK))


def _spelt(text: str, mistakable: bool) -> str:
    return from_plain(text) + (AS_WRITTEN if mistakable else "")
