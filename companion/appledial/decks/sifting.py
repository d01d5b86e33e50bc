"""From entries to cards: the rules that every format shares.

Every entry ends as a card or in `skipped`, unless its pack was not chosen.
"""

from collections.abc import Iterable, Iterator
from pathlib import PureWindowsPath

from msgspec import Struct
from msgspec.structs import replace

from appledial.decks.blanks import placeholder_in, settle_blanks
from appledial.decks.bullets import remove_bullets
from appledial.decks.cards import BLANK, BrownCard, Pack, Skipped, identity
from appledial.decks.draft import (
    MAX_CARD_LENGTH,
    MAX_PACK_NAME,
    MAX_PACKS,
    MAX_SOURCE_LENGTH,
    TOO_LONG,
    Draft,
    Entry,
    Unclear,
)
from appledial.decks.labels import kind_of_file, read_pick
from appledial.decks.markup import (
    AS_WRITTEN,
    has_blank,
    is_question,
    mark_blanks,
    quote,
    split_pick,
    tidy,
    to_plain,
)
from appledial.decks.questions import Kind, Question
from appledial.errors import Refused

_NO_PICK = {"", "-", "–", "—", "n/a", "na", "none", "null"}
_MOST_QUESTIONS = 10  # in one refusal
_NUMBERS = {3: "three", 4: "four", 5: "five"}


class Found(Struct, frozen=True, gc=False):
    """A playable card, where it was written, and the packs that hold it."""

    where: str
    card: BrownCard | str
    packs: tuple[str, ...]

    @property
    def text(self) -> str:
        return self.card if isinstance(self.card, str) else self.card.text


def judge(draft: Draft) -> list[Found | Skipped]:
    """Each entry as a card or the reason that it is none.

    Any doubts are added to the draft's warnings and questions. Raises `Unclear` for a question
    that blocks the reading.
    """
    remove_bullets(draft)
    settle_blanks(draft)
    if blocking := [question for question in draft.questions if question.blocks]:
        raise Unclear(_with_hints(blocking), draft)
    names, kind = _pack_names(draft), draft.told.kind or _kind_by_name(draft)
    judged: list[Found | Skipped] = []
    guessed: list[Found] = []
    for entry in draft.entries:
        if kind and isinstance(entry, Entry) and entry.kind is None:
            entry = replace(entry, kind=kind)
        card = to_card(entry) if isinstance(entry, Entry) else entry
        if isinstance(card, Skipped):
            judged.append(card)
        elif isinstance(entry, Entry):
            found = Found(entry.where, card, names[entry.packs])
            judged.append(found)
            if entry.kind is None and not _is_marked(entry):
                guessed.append(found)
    if not any(isinstance(item, Found) for item in judged):
        why = _no_cards(draft, [item for item in judged if isinstance(item, Skipped)])
        if not draft.tables:
            raise Refused(why)
        raise Unclear(f"{why}\n{_with_hints(draft.questions)}".rstrip(), draft)
    for item in judged:
        if isinstance(item, Found) and (mark := _other_blank(item.card)):
            draft.warn(item.where, f"{quote(mark)} is text; write a blank as {BLANK}")
    draft.guessed += len(guessed)
    draft.warnings.extend(_doubts(guessed, judged))
    return judged


def into_packs(
    judged: Iterable[Found | Skipped], as_one: bool = False
) -> tuple[tuple[Pack, ...], tuple[Skipped, ...]]:
    """The packs in the order written. A card is a repeat only where its own pack already has it."""
    packs: dict[str, dict[tuple[type, bytes], Found]] = {}
    skipped = []
    for item in judged:
        if isinstance(item, Skipped):
            skipped.append(item)
            continue
        key = type(item.card), identity(item.text)
        names = ("",) if as_one else item.packs
        firsts = [packs.setdefault(name, {}).setdefault(key, item) for name in names]
        if not any(first is item for first in firsts):
            why = f"a repeat of {firsts[0].where}: {quote(item.text)}"
            skipped.append(Skipped(item.where, why))
    return tuple(_pack(name, cards.values()) for name, cards in packs.items()), tuple(skipped)


def to_card(entry: Entry) -> BrownCard | str | Skipped:
    def skipped(why: str) -> Skipped:
        return Skipped(entry.where, why)

    if len(entry.source) > MAX_SOURCE_LENGTH:
        return skipped(TOO_LONG)
    text = to_plain(entry.source)
    as_written = entry.source.endswith(AS_WRITTEN)
    text, marked = (text, None) if as_written or entry.kind == "answer" else split_pick(text)
    if not text:
        return skipped("no text")
    pick = read_pick(entry.pick) if entry.pick else None
    if pick is None and entry.pick.strip().lower() not in _NO_PICK:
        return skipped(f"the pick is {quote(entry.pick)}, not 1 or 2; is a comma unquoted?")
    if marked is not None:
        if pick not in (None, marked):
            return skipped(f"the pick is {pick}, but the card says {marked}")
        pick = marked
    known = entry.kind == "prompt" or (entry.kind is None and bool(pick))
    is_prompt = known or (entry.kind is None and (has_blank(text) or is_question(text)))
    if not is_prompt:
        if pick and pick > 2:
            return skipped(f"an answer with a pick of {pick}; is a comma unquoted?")
        return text if len(text) <= MAX_CARD_LENGTH else skipped(TOO_LONG)

    text, written = (text, text.count(BLANK)) if as_written else mark_blanks(text, known)
    blanks = written or (1 if pick is None else pick)
    # A blank counts as one character, however long a line it was drawn with.
    if len(text) - 3 * written > MAX_CARD_LENGTH:
        return skipped(TOO_LONG)
    if not 1 <= blanks <= 2:
        what = f"{_NUMBERS.get(written, 'many')} blanks" if written else f"a pick of {blanks}"
        return skipped(f"{what}; the game takes one or two")
    if pick not in (None, blanks):
        counted = "one blank is" if written == 1 else "two blanks are"
        return skipped(f"the pick is {pick}, but {counted} written")
    return BrownCard(text, blanks)


def _is_marked(entry: Entry) -> bool:
    """Whether a blank or a pick shows it to be a prompt."""
    text = entry.source[:MAX_SOURCE_LENGTH].strip()
    return bool(has_blank(text) or (entry.pick and read_pick(entry.pick)) or split_pick(text)[1])


def _other_blank(card: BrownCard | str) -> str | None:
    """What another game would take for the blank of a prompt that has none."""
    if isinstance(card, BrownCard) and BLANK not in card.text:
        return placeholder_in(card.text)
    return None


def _kind_by_name(draft: Draft) -> Kind | None:
    """The kind that the file is named for. A name that only hints needs the cards to agree."""
    kind, sure = kind_of_file(draft.name)
    cards = [e for e in draft.entries if isinstance(e, Entry) and e.kind is None] if kind else []
    if sure and kind == "answer":  # An answer may well be a question.
        odd = [card for card in cards if _is_marked(card)]
    else:
        odd = [
            card
            for card in cards
            if (_is_marked(card) or is_question(card.source.rstrip())) != (kind == "prompt")
        ]
    many = len(odd) > len(cards) * (0.02 if kind == "answer" else 0.5 if sure else 0.2)
    if not sure and (many or any(map(_is_marked, odd))):
        return None
    if many or (odd and not sure):
        draft.guessed += len(odd)
        what = f"read as {kind}s by the file's name alone: {len(odd):,}, such as"
        draft.warn(odd[0].where, f"{what} {quote(odd[0].source)}")
    return kind


def _pack_names(draft: Draft) -> dict[tuple[str, ...], tuple[str, ...]]:
    """For each entry's `packs` as written, their names as shown."""
    groups = {entry.packs for entry in draft.entries if isinstance(entry, Entry)}
    written = {name for group in groups for name in group}
    draft.limit(len(written), MAX_PACKS, "packs")
    own = _one_line(PureWindowsPath(draft.name).stem) or "Deck"  # splits at either slash
    shown = {name: _one_line(name) or own for name in written}
    return {group: tuple(shown[name] for name in group) or (own,) for group in groups}


def _one_line(name: str) -> str:
    return tidy(name.strip()[:MAX_PACK_NAME]).replace("\n", " ")


def _doubts(guessed: list[Found], judged: list[Found | Skipped]) -> Iterator[str]:
    if not guessed:
        return
    cards = [item.card for item in judged if isinstance(item, Found)]
    mostly_prompts = 2 * sum(isinstance(card, BrownCard) for card in cards) > len(cards)
    for found in guessed:
        if isinstance(found.card, str):
            if mostly_prompts:
                yield f"{found.where}: read as an answer, among prompts: {quote(found.text)}"
        elif not has_blank(found.text):
            yield f'{found.where}: read as a prompt by its "?" alone: {quote(found.text)}'


def _with_hints(questions: list[Question]) -> str:
    return "\n".join(f"{each.why}\n{each.hint}" for each in questions[:_MOST_QUESTIONS])


def _no_cards(draft: Draft, skipped: list[Skipped]) -> str:
    reasons = [f"{item.where}: {item.why}" for item in skipped[:3]] or draft.warnings[:3]
    return f"{draft.name} has no cards in it. {' | '.join(reasons)}".rstrip()


def _pack(name: str, found: Iterable[Found]) -> Pack:
    cards = [item.card for item in found]
    prompts = tuple(card for card in cards if isinstance(card, BrownCard))
    return Pack(name, prompts, tuple(card for card in cards if isinstance(card, str)))
