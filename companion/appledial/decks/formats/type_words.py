"""Making sense of a type column that uses its own words, such as Setup and Punchline, or 0 and 1.

A word's meaning comes from the host, or else from the usual labels. If a column has just two words
and neither is known, the cards' blanks may show which is which. Otherwise the host is asked.
"""

import shlex
from collections import defaultdict

from msgspec.structs import replace

from appledial.decks.blanks import mark_pattern
from appledial.decks.cards import Skipped
from appledial.decks.draft import Draft, Entry
from appledial.decks.formats.preview import columns_hint
from appledial.decks.formats.rows import Table
from appledial.decks.labels import kind_in_type_cell
from appledial.decks.markup import has_blank, looks_like_prompt, quote, tidy_line
from appledial.decks.questions import Layout, Question, TypeMeaning, label_key

_MAX_WORDS_ASKED = 8
_MAX_WORD_LENGTH = 40
# A word marks prompts only if this share of its cards have blanks, and if that is this many times
# the other word's share.
_MIN_SHARE_WITH_BLANKS = 0.2
_MIN_RATIO_OF_SHARES = 20

_Entries = dict[int, Entry]  # by their index in the draft
_Meanings = dict[str, TypeMeaning | None]  # None for a word whose meaning is unknown


def apply_type_words(
    draft: Draft, table: Table, layout: Layout, indexes_by_type: dict[str, list[int]]
) -> _Meanings:
    """Give each entry the kind that its type means, or skip the entry.

    `indexes_by_type` has the indexes of the table's entries in the draft, by the text of their type
    cell. Returns the words that are not usual labels, with their meanings, for the host to see.
    """
    entries_by_word = _group_by_word(draft, indexes_by_type)
    words = list(entries_by_word)
    from_host = {label_key(word): meaning for word, meaning in layout.types.items()}
    meanings: _Meanings = {}
    for word in words:
        meanings[word] = from_host.get(label_key(word)) or kind_in_type_cell(word)

    if set(map(label_key, words)) == {"a", "b"}:
        # "A" and "B" may stand for Answer and Black, or may be just two arbitrary labels.
        unfamiliar = words
    else:
        unfamiliar = [word for word in words if not kind_in_type_cell(word)]
    host_explained_some = any(label_key(word) in from_host for word in unfamiliar)
    if len(words) == 2 and unfamiliar == words and not host_explained_some:
        meanings.update(_meanings_from_blanks(draft, entries_by_word))

    unknown = {word: entries_by_word[word] for word in words if meanings[word] is None}
    if unknown:
        _ask_about_words(draft, table, unknown, blocks=len(unknown) == len(words))
    for word, meaning in meanings.items():
        _set_kind(draft, entries_by_word[word], word, meaning)
    return {word: meanings[word] for word in unfamiliar[:_MAX_WORDS_ASKED]}


def _group_by_word(draft: Draft, indexes_by_type: dict[str, list[int]]) -> dict[str, _Entries]:
    """Types that differ only in case are one word, spelt as it was first written."""
    first_spellings: dict[str, str] = {}
    entries_by_word: dict[str, _Entries] = defaultdict(dict)
    for cell, indexes in indexes_by_type.items():
        spelling = tidy_line(cell[:_MAX_WORD_LENGTH])
        word = first_spellings.setdefault(label_key(spelling), spelling)
        for index in indexes:
            entry = draft.entries[index]
            if isinstance(entry, Entry):
                entries_by_word[word][index] = entry
    return entries_by_word


def _meanings_from_blanks(draft: Draft, entries_by_word: dict[str, _Entries]) -> _Meanings:
    """Of two words, the one whose cards have the blanks marks the prompts. Empty if unclear.

    The shares must be far apart, so that a stray underscore in an answer, as in "-_-", neither
    decides the matter nor puts it in doubt.
    """
    other_mark = mark_pattern(draft.options.blank)
    share_with_blanks = {}
    for word, entries in entries_by_word.items():
        count = 0
        for entry in entries.values():
            if has_blank(entry.source) or (other_mark and other_mark.search(entry.source)):
                count += 1
        share_with_blanks[word] = count / len(entries)
    answer_word, prompt_word = sorted(share_with_blanks, key=lambda word: share_with_blanks[word])
    prompt_share = share_with_blanks[prompt_word]
    answer_share = share_with_blanks[answer_word]
    if prompt_share < _MIN_SHARE_WITH_BLANKS or prompt_share < _MIN_RATIO_OF_SHARES * answer_share:
        return {}
    draft.warn(
        _first_entry(entries_by_word).where,
        f"by their blanks, the type {quote(prompt_word)} marks prompts "
        f"and {quote(answer_word)} answers",
    )
    return {prompt_word: "prompt", answer_word: "answer"}


def _set_kind(draft: Draft, entries: _Entries, word: str, meaning: TypeMeaning | None) -> None:
    for index, entry in entries.items():
        if meaning is None or meaning == "ignore":
            why = f"the type {quote(word)} is neither prompt nor answer: {quote(entry.source)}"
            draft.entries[index] = Skipped(entry.where, why)
        elif meaning != entry.kind:
            draft.entries[index] = replace(entry, kind=meaning)


def _ask_about_words(
    draft: Draft, table: Table, unknown: dict[str, _Entries], blocks: bool
) -> None:
    words = list(unknown)[:_MAX_WORDS_ASKED]
    where = _first_entry(unknown).where
    listed = ", ".join(map(quote, words))
    if len(unknown) > _MAX_WORDS_ASKED:
        why = f"{where}: the type column has too many words to be kinds of card, such as {listed}."
        hint = columns_hint(table)
    else:
        why = f"{where}: it is not clear which kind of card each of these types marks: {listed}."
        flags = " ".join(_suggest_flag(word, unknown[word]) for word in words)
        hint = f"Call each type prompt, answer or ignore. For example, add: {flags}"
    draft.ask(Question("table", table.sheet, why, hint, blocks))


def _suggest_flag(word: str, entries: _Entries) -> str:
    prompt_count = sum(looks_like_prompt(entry.source) for entry in entries.values())
    if prompt_count > len(entries) / 2:
        return "--type " + shlex.quote(f"{word}=prompt")
    return "--type " + shlex.quote(f"{word}=answer")


def _first_entry(entries_by_word: dict[str, _Entries]) -> Entry:
    first_words_entries = next(iter(entries_by_word.values()))
    return next(iter(first_words_entries.values()))
