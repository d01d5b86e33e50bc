"""Telling prompts from answers where a file has no heading, type or column that says which."""

from appledial.decks.draft import Draft, Entry
from appledial.decks.labels import kind_in_file_name, read_pick
from appledial.decks.limits import MAX_SOURCE_LENGTH
from appledial.decks.markup import has_blank, is_question, quote, split_pick
from appledial.decks.questions import Kind
from appledial_languages import msg
from appledial_languages.grammar import number


def has_blank_or_pick(entry: Entry) -> bool:
    """Whether the entry shows for certain that it is a prompt. A closing "?" only suggests so."""
    text = entry.source[:MAX_SOURCE_LENGTH].strip()
    if has_blank(text):
        return True
    if entry.pick and read_pick(entry.pick):
        return True
    _, pick_in_text = split_pick(text)
    return bool(pick_in_text)


def kind_from_file_name(draft: Draft) -> Kind | None:
    """The kind that the file's name gives to the entries that have none, if it gives one.

    A name that surely means a kind, such as "white.txt", always decides, with a warning if many
    entries look like the other kind. A name that only hints, such as "Snow White.txt", decides only
    if few entries look like the other kind and none is certainly so. Those few get a warning.
    """
    kind, is_sure = kind_in_file_name(draft.name)
    if kind is None:
        return None
    entries = [entry for entry in draft.entries_by_index().values() if entry.kind is None]
    # A misfit is an entry that looks like the other kind.
    if kind == "prompt":
        misfits = [entry for entry in entries if not _may_be_prompt(entry)]
        allowed_share = 0.5 if is_sure else 0.2
    elif is_sure:
        # In a file that surely holds answers, a card that only ends in "?" is no misfit.
        misfits = [entry for entry in entries if has_blank_or_pick(entry)]
        allowed_share = 0.02
    else:
        misfits = [entry for entry in entries if _may_be_prompt(entry)]
        allowed_share = 0.02
    has_many_misfits = len(misfits) > len(entries) * allowed_share

    if is_sure:
        if has_many_misfits:
            _warn_of_misfits(draft, kind, misfits)
        return kind
    if has_many_misfits or any(map(has_blank_or_pick, misfits)):
        return None
    if misfits:
        _warn_of_misfits(draft, kind, misfits)
    return kind


def _may_be_prompt(entry: Entry) -> bool:
    return has_blank_or_pick(entry) or is_question(entry.source.rstrip())


def _warn_of_misfits(draft: Draft, kind: Kind, misfits: list[Entry]) -> None:
    draft.guessed += len(misfits)
    example = misfits[0]
    total = number(len(misfits))
    text = quote(example.source)
    if kind == "prompt":
        what = msg(
            "read as prompts by the file's name alone: {total}, such as {text}",
            total=total,
            text=text,
        )
    else:
        what = msg(
            "read as answers by the file's name alone: {total}, such as {text}",
            total=total,
            text=text,
        )
    draft.warn(example.where, what)
