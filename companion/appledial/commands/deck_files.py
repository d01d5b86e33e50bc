"""Reading the files named to `appledial deck` as one deck."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from appledial.decks.cards import BrownCard, Deck, Pack, Skipped
from appledial.decks.checks import Accepted, check_entries, group_into_packs
from appledial.decks.draft import Draft
from appledial.decks.limits import MAX_DECK_BYTES
from appledial.decks.markup import quote
from appledial.decks.questions import ImportOptions, label_key
from appledial.decks.reading import builtin_files, read_draft
from appledial.decks.translated import card_in
from appledial.errors import Refused
from appledial.files import read_file
from appledial.games.house import PRINTED
from appledial.games.rotten.dealt_cards import smallest_deck
from appledial.games.rotten.scoring import FEWEST
from appledial_languages import Language, verbatim

_MAX_NAMES_LISTED = 50


class DeckFile(Struct, frozen=True):
    path: Path
    options: ImportOptions


class CheckedDeck(Struct, frozen=True):
    deck: Deck
    packs: tuple[Pack, ...]
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...]
    guessed: int  # how many cards' kind is a guess


def check_files(
    files: Sequence[DeckFile], encoding: str | None, wanted_packs: Sequence[str], language: Language
) -> CheckedDeck:
    """The files as one deck, or the built-in deck if there are no files.

    If any `wanted_packs` are named, the deck has only the cards of those packs. Its cards are as a
    reader of `language` is shown them at the table.
    """
    drafts = _read_drafts(files, encoding)
    _check_named_sheets_exist(drafts)
    results: list[Accepted | Skipped] = []
    questions: list[str] = []
    other_warnings: list[str] = []
    for draft in drafts:
        results += check_entries(draft)
        # A draft lists each question's `why` among its warnings too. Keep the copy with the hint.
        hints = {str(question.why): question.hint for question in draft.questions}
        questions += [f"{why}\n{hint}" for why, hint in hints.items()]
        other_warnings += [warning for warning in map(str, draft.warnings) if warning not in hints]

    packs, _ = group_into_packs(results)
    if wanted_packs:
        names = {_find_pack_name(wanted, packs) for wanted in wanted_packs}
        packs = tuple(pack for pack in packs if pack.name in names)
        results = [
            result
            for result in results
            if isinstance(result, Skipped) or names.intersection(result.packs)
        ]
    [all_cards], skipped = group_into_packs(results, as_one=True)
    deck = _in_language(all_cards, language)
    # Questions come first, or a long list of other warnings would bury them.
    warnings = (*questions, *other_warnings, *_size_warnings(deck))
    guessed = sum(draft.guessed for draft in drafts)
    return CheckedDeck(deck, packs, skipped, warnings, guessed)


def _in_language(cards: Pack, language: Language) -> Deck:
    prompts = tuple(BrownCard(card_in(language, card.text), card.blanks) for card in cards.prompts)
    return Deck(prompts, tuple(card_in(language, answer) for answer in cards.answers))


def _read_drafts(files: Sequence[DeckFile], encoding: str | None) -> list[Draft]:
    if not files:
        return [read_draft(name, data, "utf-8") for name, data in builtin_files()]
    names_are_unique = len({file.path.name for file in files}) == len(files)
    drafts = []
    for file in files:
        name = file.path.name if names_are_unique else str(file.path)
        data = read_file(file.path, MAX_DECK_BYTES)
        drafts.append(read_draft(name, data, encoding, file.options))
    return drafts


def _check_named_sheets_exist(drafts: Sequence[Draft]) -> None:
    """Refuse a flag that names a sheet which no file has, since it would silently do nothing."""
    sheets: list[str] = []
    named: set[str] = set()
    for draft in drafts:
        sheets.extend(table.sheet for table in draft.tables if table.sheet)
        named.update(draft.options.sheets)
    missing = named - {label_key(sheet) for sheet in sheets}
    if missing:
        listed = ", ".join(sheets[:_MAX_NAMES_LISTED]) or "none"
        why = f"No sheet with cards is called {quote(min(missing))}. Sheets here: {listed}."
        raise Refused(verbatim(why))


def _find_pack_name(wanted: str, packs: Sequence[Pack]) -> str:
    """The name that equals `wanted`, or else the only name that starts with it, in any case."""
    names = [pack.name for pack in packs]
    if wanted in names:
        return wanted
    folded = wanted.strip().casefold()
    equal = [name for name in names if name.casefold() == folded]
    if len(equal) == 1:
        return equal[0]
    starting = [name for name in names if name.casefold().startswith(folded)]
    if len(starting) == 1:
        return starting[0]
    if starting:
        listed = ", ".join(starting[:_MAX_NAMES_LISTED])
        raise Refused(verbatim(f"{wanted!r} could mean several packs. Choose from: {listed}."))
    listed = ", ".join(names[:_MAX_NAMES_LISTED])
    raise Refused(verbatim(f"{wanted!r} is not a pack here. Choose from: {listed}."))


def _size_warnings(deck: Deck) -> list[str]:
    prompts_needed, answers_needed = smallest_deck(FEWEST, PRINTED)
    warnings = []
    if len(deck.prompts) < prompts_needed:
        warnings.append(f"too few prompts to play: {len(deck.prompts)}")
    if len(deck.answers) < answers_needed:
        warnings.append(f"too few answers to play: {len(deck.answers)}")
    return warnings
