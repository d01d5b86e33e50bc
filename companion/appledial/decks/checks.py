"""From a draft's entries to packs of cards: the checks that every file format shares.

Nothing is lost in silence. Every entry ends either as a card, or as a `Skipped` with a reason.
"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PureWindowsPath
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from appledial.decks.blanks import convert_blank_marks, find_placeholder
from appledial.decks.bullets import remove_bullets
from appledial.decks.card_rules import make_card
from appledial.decks.cards import BLANK, BrownCard, Pack, Skipped, identity
from appledial.decks.draft import Draft, Entry, UnclearDeck
from appledial.decks.kinds import has_blank_or_pick, kind_from_file_name
from appledial.decks.limits import MAX_PACK_NAME, MAX_PACKS
from appledial.decks.markup import has_blank, quote, tidy_line
from appledial.decks.questions import Question
from appledial.decks.remarks import AboutCard, Remark
from appledial.errors import Refused
from appledial_languages import Message, in_a_row, msg, verbatim

_MAX_QUESTIONS_IN_REFUSAL = 10
_MAX_REASONS_IN_REFUSAL = 3


class Accepted(Struct, frozen=True, gc=False):
    """A playable card, where it was written, and the names of the packs that hold it."""

    where: str
    card: BrownCard | str
    packs: tuple[str, ...]

    @property
    def text(self) -> str:
        if isinstance(self.card, BrownCard):
            return self.card.text
        return self.card


def check_entries(draft: Draft) -> list[Accepted | Skipped]:
    """Each entry as a card, or as the reason why it is not one.

    Any doubts are added to the draft's warnings and questions. Raises `UnclearDeck` if a question
    must be answered first, and `Refused` if there is no card at all.
    """
    remove_bullets(draft)
    convert_blank_marks(draft)
    blocking = [question for question in draft.questions if question.blocks]
    if blocking:
        raise UnclearDeck(_questions_with_hints(blocking), draft)

    pack_names = _pack_names(draft)
    default_kind = draft.options.kind or kind_from_file_name(draft)
    results: list[Accepted | Skipped] = []
    guessed: list[Accepted] = []
    for entry in draft.entries:
        if isinstance(entry, Skipped):
            results.append(entry)
            continue
        if entry.kind is None and default_kind:
            entry = replace(entry, kind=default_kind)
        card = make_card(entry)
        if isinstance(card, Skipped):
            results.append(card)
            continue
        result = Accepted(entry.where, card, pack_names[entry.packs])
        results.append(result)
        if entry.kind is None and not has_blank_or_pick(entry):
            guessed.append(result)

    accepted = [result for result in results if isinstance(result, Accepted)]
    if not accepted:
        _refuse_file_with_no_cards(draft, results)
    _warn_of_placeholders(draft, accepted)
    _warn_of_guesses(draft, guessed, accepted)
    return results


def group_into_packs(
    results: Iterable[Accepted | Skipped], as_one: bool = False
) -> tuple[tuple[Pack, ...], tuple[Skipped, ...]]:
    """The packs in the order written, and all that was skipped, repeats included.

    A card is a repeat only if each of its packs already has it. With `as_one`, every card goes into
    a single pack that has no name.
    """
    cards_by_pack: dict[str, dict[tuple[type, bytes], Accepted]] = defaultdict(dict)
    skipped = []
    for result in results:
        if isinstance(result, Skipped):
            skipped.append(result)
            continue
        key = (type(result.card), identity(result.text))
        pack_names = ("",) if as_one else result.packs
        is_repeat = True
        for name in pack_names:
            if key not in cards_by_pack[name]:
                cards_by_pack[name][key] = result
                is_repeat = False
        if is_repeat:
            original = cards_by_pack[pack_names[0]][key]
            why = AboutCard(_repeat_of, original.where, result.text)
            skipped.append(Skipped(result.where, why))
    packs = [_make_pack(name, cards.values()) for name, cards in cards_by_pack.items()]
    return tuple(packs), tuple(skipped)


def _repeat_of(where: str, text: str) -> Message:
    # Translators: {place} is where the file first has this card, such as party.csv:12.
    return msg("a repeat of {place}: {text}", place=where, text=quote(text))


def _make_pack(name: str, accepted: Iterable[Accepted]) -> Pack:
    cards = [each.card for each in accepted]
    prompts = tuple(card for card in cards if isinstance(card, BrownCard))
    answers = tuple(card for card in cards if isinstance(card, str))
    return Pack(name, prompts, answers)


def _pack_names(draft: Draft) -> dict[tuple[str, ...], tuple[str, ...]]:
    """For each different `Entry.packs` in the draft, the names that those packs are shown with."""
    combinations = {entry.packs for entry in draft.entries if isinstance(entry, Entry)}
    written_names: set[str] = set().union(*combinations)
    draft.check_limit(len(written_names), MAX_PACKS, "packs")
    # A Windows path splits at either kind of slash.
    default_name = _tidy_pack_name(PureWindowsPath(draft.name).stem) or "Deck"
    shown = {name: _tidy_pack_name(name) or default_name for name in written_names}
    names = {}
    for packs in combinations:
        names[packs] = tuple(shown[name] for name in packs)
    names[()] = (default_name,)
    return names


def _tidy_pack_name(name: str) -> str:
    return tidy_line(name.strip()[:MAX_PACK_NAME])


def _warn_of_placeholders(draft: Draft, accepted: list[Accepted]) -> None:
    """Point out each prompt that has no blank, but has a mark that other games use for one."""
    for each in accepted:
        if isinstance(each.card, BrownCard) and BLANK not in each.card.text:
            placeholder = find_placeholder(each.card.text)
            if placeholder:
                mark = quote(placeholder)
                what = msg("{mark} is text; write a blank as {blank}", mark=mark, blank=BLANK)
                draft.warn(each.where, what)


def _warn_of_guesses(draft: Draft, guessed: list[Accepted], accepted: list[Accepted]) -> None:
    """Count the cards whose kind was guessed, and name those where the guess is least safe."""
    if not guessed:
        return
    draft.guessed += len(guessed)
    prompt_count = sum(isinstance(each.card, BrownCard) for each in accepted)
    is_mostly_prompts = prompt_count > len(accepted) / 2
    for each in guessed:
        if isinstance(each.card, str) and is_mostly_prompts:
            words = _guessed_answer
        elif isinstance(each.card, BrownCard) and not has_blank(each.text):
            words = _guessed_prompt
        else:
            continue
        # `draft.warn` is bypassed, since its limit could refuse a large deck for its guesses.
        draft.warnings.append(AboutCard(words, each.where, each.text))


def _guessed_answer(where: str, text: str) -> Message:
    return Remark(where, msg("read as an answer, among prompts: {text}", text=quote(text)))


def _guessed_prompt(where: str, text: str) -> Message:
    return Remark(where, msg('read as a prompt by its "?" alone: {text}', text=quote(text)))


def _refuse_file_with_no_cards(draft: Draft, results: list[Accepted | Skipped]) -> NoReturn:
    skipped = [result for result in results if isinstance(result, Skipped)]
    reasons = draft.warnings[:_MAX_REASONS_IN_REFUSAL]
    if skipped:
        reasons = [Remark(each.where, each.why) for each in skipped[:_MAX_REASONS_IN_REFUSAL]]
    no_cards = msg("{file} has no cards in it.", file=draft.name)
    why = in_a_row(no_cards, in_a_row(*reasons, between=" | "))
    if draft.tables:  # The host may yet find cards in a table, by naming its columns.
        raise UnclearDeck(
            in_a_row(why, _questions_with_hints(draft.questions), between="\n"), draft
        )
    raise Refused(why)


def _questions_with_hints(questions: list[Question]) -> Message:
    """For the command line. The page asks the questions themselves, and shows no hint."""
    lines = []
    for question in questions[:_MAX_QUESTIONS_IN_REFUSAL]:
        lines += [question.why, verbatim(question.hint)]
    return in_a_row(*lines, between="\n")
