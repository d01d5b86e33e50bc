"""A type column in a sheet's own words, such as Setup and Punchline, or 0 and 1."""

import shlex
from collections import defaultdict

from msgspec.structs import replace

from appledial.decks.blanks import mark_pattern
from appledial.decks.cards import Skipped
from appledial.decks.draft import Draft, Entry
from appledial.decks.formats.columns import Table
from appledial.decks.formats.opening import columns_hint
from appledial.decks.labels import kind_typed
from appledial.decks.markup import has_blank, is_question, quote, tidy
from appledial.decks.questions import Layout, Question, TypeMeaning, name_key

_MOST_ASKED = 8  # words at a time
_LONGEST_WORD = 40

Cards = dict[int, Entry]  # by their index among the draft's entries
Meanings = dict[str, TypeMeaning | None]


def settle_types(
    draft: Draft, table: Table, layout: Layout, typed: dict[str, list[int]]
) -> Meanings:
    """Give each card the kind that its type means, or skip it. Returns the table's own words.

    `typed` has the indexes of the table's entries, by the text of their type cell.
    """
    cards = _by_word(draft, typed)
    told = {name_key(word): meaning for word, meaning in layout.types.items()}
    meanings: Meanings = {word: told.get(name_key(word)) or kind_typed(word) for word in cards}
    # "A" and "B" may be initials, or only a way to count to two.
    only_counts = set(map(name_key, cards)) == {"a", "b"}
    own = [word for word in cards if only_counts or not kind_typed(word)]
    if len(cards) == len(own) == 2 and not any(name_key(word) in told for word in own):
        meanings |= _by_blanks(draft, cards)
    if unsettled := {word: cards[word] for word in cards if meanings[word] is None}:
        _ask(draft, table, unsettled, blocks=len(unsettled) == len(cards))
    for word, meaning in meanings.items():
        _apply(draft, cards[word], word, meaning)
    return {word: meanings[word] for word in own[:_MOST_ASKED]}


def _apply(draft: Draft, cards: Cards, word: str, meaning: TypeMeaning | None) -> None:
    for at, card in cards.items():
        if meaning is None or meaning == "ignore":
            why = f"the type {quote(word)} is neither prompt nor answer: {quote(card.source)}"
            draft.entries[at] = Skipped(card.where, why)
        elif meaning != card.kind:
            draft.entries[at] = replace(card, kind=meaning)


def _by_word(draft: Draft, typed: dict[str, list[int]]) -> dict[str, Cards]:
    """Words that differ only in case are one, spelt as it first was."""
    spellings: dict[str, str] = {}
    cards: dict[str, Cards] = defaultdict(dict)
    for cell, places in typed.items():
        written = tidy(cell[:_LONGEST_WORD]).replace("\n", " ")
        word = spellings.setdefault(name_key(written), written)
        for at in places:
            if isinstance(entry := draft.entries[at], Entry):
                cards[word][at] = entry
    return cards


def _by_blanks(draft: Draft, cards: dict[str, Cards]) -> Meanings:
    """Of two words, the one whose cards have the blanks marks the prompts.

    A stray underscore in an answer, as in "-_-", neither settles this nor unsettles it.
    """
    mark = mark_pattern(draft.told.blank)
    shares = {}
    for word, its_cards in cards.items():
        texts = [card.source for card in its_cards.values()]
        blanks = sum(has_blank(text) or bool(mark and mark.search(text)) for text in texts)
        shares[word] = blanks / len(texts)
    answer, prompt = sorted(shares, key=shares.__getitem__)
    if shares[prompt] < max(0.2, 20 * shares[answer]):
        return {}
    what = f"by their blanks, the type {quote(prompt)} marks prompts and {quote(answer)} answers"
    draft.warn(_first(cards).where, what)
    return {prompt: "prompt", answer: "answer"}


def _ask(draft: Draft, table: Table, unsettled: dict[str, Cards], blocks: bool) -> None:
    words = list(unsettled)[:_MOST_ASKED]
    where = _first(unsettled).where
    listed = ", ".join(map(quote, words))
    if len(unsettled) > _MOST_ASKED:
        why = f"{where}: the type column has too many words to be kinds of card, such as {listed}."
        hint = columns_hint(table)
    else:
        why = f"{where}: it is not clear which kind of card each of these types marks: {listed}."
        flags = " ".join(_likely_flag(word, unsettled[word]) for word in words)
        hint = f"Call each type prompt, answer or ignore. For example, add: {flags}"
    draft.ask(Question("table", table.sheet, why, hint, blocks))


def _likely_flag(word: str, cards: Cards) -> str:
    prompts = sum(has_blank(card.source) or is_question(card.source) for card in cards.values())
    kind = "prompt" if 2 * prompts > len(cards) else "answer"
    return "--type " + shlex.quote(f"{word}={kind}")


def _first(cards: dict[str, Cards]) -> Entry:
    return next(card for its_cards in cards.values() for card in its_cards.values())
