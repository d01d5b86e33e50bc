"""Making sense of a type column that uses its own words, such as Setup and Punchline, or 0 and 1.

A word's meaning comes from the host, or else from the usual labels. If a column has just two words
and neither is an English label, the cards' blanks may show which is which. Otherwise the host is
asked.
"""

import shlex
from collections import defaultdict

from msgspec.structs import replace

from appledial.decks.blanks import mark_pattern
from appledial.decks.cards import Skipped
from appledial.decks.draft import Draft, Entry
from appledial.decks.formats.preview import columns_hint
from appledial.decks.formats.rows import Table
from appledial.decks.labels import english_kind_in_type_cell, kinds_in_type_column
from appledial.decks.markup import has_blank, looks_like_prompt, quote, tidy_line
from appledial.decks.questions import Layout, Question, TypeMeaning, label_key
from appledial.decks.remarks import AboutCard, Remark
from appledial_languages import Message, msg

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
    usual = kinds_in_type_column(words)
    meanings: _Meanings = {}
    for word in words:
        meanings[word] = from_host.get(label_key(word)) or usual.get(word)

    # "A" and "B" may stand for Answer and Black, or may be just two arbitrary labels.
    are_a_and_b = set(map(label_key, words)) == {"a", "b"}
    unfamiliar = [word for word in words if are_a_and_b or word not in usual]
    has_english_label = not are_a_and_b and any(map(english_kind_in_type_cell, words))
    host_explained_some = any(label_key(word) in from_host for word in words)
    if len(words) == 2 and not has_english_label and not host_explained_some:
        by_blanks = _meanings_from_blanks(draft, entries_by_word)
        if by_blanks and (unfamiliar or by_blanks != meanings):
            _warn_of_meanings(draft, _first_entry(entries_by_word).where, by_blanks)
            meanings.update(by_blanks)
            unfamiliar = words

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
    return {prompt_word: "prompt", answer_word: "answer"}


def _warn_of_meanings(draft: Draft, where: str, meanings: _Meanings) -> None:
    words = {meaning: quote(word) for word, meaning in meanings.items()}
    what = msg(
        "by their blanks, the type {prompt_type} marks prompts and {answer_type} answers",
        prompt_type=words["prompt"],
        answer_type=words["answer"],
    )
    draft.warn(where, what)


def _set_kind(draft: Draft, entries: _Entries, word: str, meaning: TypeMeaning | None) -> None:
    for index, entry in entries.items():
        if meaning is None or meaning == "ignore":
            why = AboutCard(_of_neither_kind, word, entry.source)
            draft.entries[index] = Skipped(entry.where, why)
        elif meaning != entry.kind:
            draft.entries[index] = replace(entry, kind=meaning)


def _of_neither_kind(word: str, text: str) -> Message:
    return msg(
        "the type {type} is neither prompt nor answer: {text}", type=quote(word), text=quote(text)
    )


def _ask_about_words(
    draft: Draft, table: Table, unknown: dict[str, _Entries], blocks: bool
) -> None:
    words = list(unknown)[:_MAX_WORDS_ASKED]
    where = _first_entry(unknown).where
    listed = ", ".join(map(quote, words))
    if len(unknown) > _MAX_WORDS_ASKED:
        why = msg(
            "the type column has too many words to be kinds of card, such as {types}.", types=listed
        )
        hint = columns_hint(table)
    else:
        why = msg(
            "it is not clear which kind of card each of these types marks: {types}.", types=listed
        )
        flags = " ".join(_suggest_flag(word, unknown[word]) for word in words)
        hint = f"Call each type prompt, answer or ignore. For example, add: {flags}"
    draft.ask(Question("table", table.sheet, Remark(where, why), hint, blocks))


def _suggest_flag(word: str, entries: _Entries) -> str:
    prompt_count = sum(looks_like_prompt(entry.source) for entry in entries.values())
    if prompt_count > len(entries) / 2:
        return "--type " + shlex.quote(f"{word}=prompt")
    return "--type " + shlex.quote(f"{word}=answer")


def _first_entry(entries_by_word: dict[str, _Entries]) -> Entry:
    first_words_entries = next(iter(entries_by_word.values()))
    return next(iter(first_words_entries.values()))
