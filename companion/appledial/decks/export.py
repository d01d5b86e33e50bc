"""Writing a deck as a CSV file that reads back to the same cards."""

from collections.abc import Sequence

from appledial import spreadsheet
from appledial.decks.blanks import has_alternative_blank
from appledial.decks.bullets import has_bullet
from appledial.decks.cards import BLANK, Deck
from appledial.decks.markup import AS_WRITTEN, from_plain, normalise_blanks, split_pick


def to_csv(deck: Deck) -> bytes:
    # The text column is first: a spreadsheet that splits at semicolons honours only the first
    # cell's quotes, and would otherwise find a formula in the card "a;=1+1".
    rows: list[tuple[str, str, str | int]] = [("text", "type", "pick")]

    deck_has_blanks = any(BLANK in prompt.text for prompt in deck.prompts)
    prompts_look_bulleted = _looks_bulleted([prompt.text for prompt in deck.prompts])
    for prompt in deck.prompts:
        source = from_plain(prompt.text)
        if prompts_look_bulleted or _would_be_misread(prompt.text, deck_has_blanks):
            source += AS_WRITTEN
        rows.append((source, "prompt", prompt.blanks))

    answers_look_bulleted = _looks_bulleted(deck.answers)
    for answer in deck.answers:
        source = from_plain(answer)
        if answers_look_bulleted:
            source += AS_WRITTEN
        rows.append((source, "answer", ""))
    return spreadsheet.to_csv(rows)


def _looks_bulleted(texts: Sequence[str]) -> bool:
    """Whether so many cards open with a bullet or a number that they could be read as a list."""
    return sum(map(has_bullet, texts)) > len(texts) / 2


def _would_be_misread(prompt: str, deck_has_blanks: bool) -> bool:
    """Whether reading the export would find a pick or a blank that the prompt does not have."""
    if not deck_has_blanks and has_alternative_blank(prompt):
        return True
    text, _ = split_pick(prompt)
    text, blanks = normalise_blanks(text, known_prompt=True)
    return text != prompt or blanks != prompt.count(BLANK)
