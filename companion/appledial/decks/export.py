"""A deck as a CSV file that reads back to the same cards."""

from appledial import spreadsheet
from appledial.decks.cards import BLANK, Deck
from appledial.decks.markup import AS_WRITTEN, from_plain, mark_blanks, split_pick


def to_csv(deck: Deck) -> bytes:
    # The text comes first: a spreadsheet that splits at semicolons honours only the first
    # cell's quotes, and would otherwise find a formula in the card "a;=1+1".
    prompts = ((_spelt(card.text), "prompt", card.blanks) for card in deck.prompts)
    answers = ((from_plain(answer), "answer", "") for answer in deck.answers)
    return spreadsheet.to_csv([("text", "type", "pick"), *prompts, *answers])


def _spelt(prompt: str) -> str:
    reread = mark_blanks(split_pick(prompt)[0], known_prompt=True)
    return from_plain(prompt) + ("" if reread == (prompt, prompt.count(BLANK)) else AS_WRITTEN)
