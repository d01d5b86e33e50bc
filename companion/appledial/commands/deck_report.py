"""Several files read as one deck, and the account of it that `appledial deck` prints."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from appledial.decks.cards import Deck, Pack, Skipped
from appledial.decks.draft import MAX_DECK_BYTES, Draft
from appledial.decks.markup import quote
from appledial.decks.questions import Told, name_key
from appledial.decks.reading import builtin_files, collect
from appledial.decks.sifting import Found, into_packs, judge
from appledial.errors import Refused
from appledial.files import read_file
from appledial.games.house import PRINTED
from appledial.games.rotten.dealt_cards import smallest_deck
from appledial.games.rotten.scoring import FEWEST
from appledial.games.seats import MAX_PLAYERS

_MOST_LISTED = 50


class Check(Struct, frozen=True):
    deck: Deck
    packs: tuple[Pack, ...]
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...]
    guessed: int


def check(files: Sequence[tuple[Path, Told]], encoding: str | None, chosen: Sequence[str]) -> Check:
    """The files as one deck, or the built-in one; only the `chosen` packs, if any are named."""
    judged: list[Found | Skipped] = []
    warnings: list[str] = []
    guessed = 0
    drafts = list(_drafts(files, encoding))
    _check_sheets_named(drafts)
    for draft in drafts:
        judged += judge(draft)
        # A question comes first, with its hint, or a long list of warnings would bury it.
        hints = {question.why: question.hint for question in draft.questions}
        warnings[:0] = [f"{why}\n{hint}" for why, hint in hints.items()]
        warnings += [warning for warning in draft.warnings if warning not in hints]
        guessed += draft.guessed
    packs, _ = into_packs(judged)
    if chosen:
        names = {_pack_named(wanted, packs) for wanted in chosen}
        packs = tuple(pack for pack in packs if pack.name in names)
        judged = [i for i in judged if isinstance(i, Skipped) or names.intersection(i.packs)]
    (whole,), skipped = into_packs(judged, as_one=True)
    deck = Deck(whole.prompts, whole.answers)
    prompts, answers = smallest_deck(FEWEST, PRINTED)
    if len(deck.prompts) < prompts:
        warnings.append(f"too few prompts to play: {len(deck.prompts)}")
    if len(deck.answers) < answers:
        warnings.append(f"too few answers to play: {len(deck.answers)}")
    return Check(deck, packs, skipped, tuple(warnings), guessed)


def as_json(found: Check) -> dict[str, object]:
    return {
        "prompts": found.deck.prompts,
        "answers": found.deck.answers,
        "skipped": found.skipped,
        "warnings": found.warnings,
        "guessed": found.guessed,
        "packs": [
            {"name": pack.name, "prompts": len(pack.prompts), "answers": len(pack.answers)}
            for pack in found.packs
        ],
    }


def counts(found: Check) -> Iterator[str]:
    rows: list[tuple[str, Pack | Deck]] = [(pack.name, pack) for pack in found.packs]
    if len(rows) > 1:
        rows.append(("Together", found.deck))
    yield "Prompts  Two blanks  Answers  Pack"
    for name, cards in rows:
        pairs = sum(card.blanks == 2 for card in cards.prompts)
        yield f"{len(cards.prompts):7,}  {pairs:10,}  {len(cards.answers):7,}  {name}"
    yield ""
    yield _seats(found.deck)


def faults(found: Check) -> Iterator[str]:
    skipped = [f"{item.where}: {item.why}" for item in found.skipped]
    for title, items in (("Skipped", skipped), ("Warnings", found.warnings)):
        if items:
            yield ""
            yield f"{title} ({len(items):,}):"
            yield from ("  " + item.replace("\n", "\n    ") for item in items[:_MOST_LISTED])
        if len(items) > _MOST_LISTED:
            yield f"  and {len(items) - _MOST_LISTED:,} more; `deck check --json` lists them all"
    if found.guessed:
        yield ""
        yield (
            f"Cards whose kind is a guess: {found.guessed:,}. "
            "For a file of one kind, use --prompts FILE or --answers FILE."
        )


def _drafts(files: Sequence[tuple[Path, Told]], encoding: str | None) -> Iterator[Draft]:
    if not files:
        yield from (collect(*file, "utf-8") for file in builtin_files())
    distinct = len({path.name for path, _ in files}) == len(files)
    for path, told in files:
        yield collect(
            path.name if distinct else str(path), read_file(path, MAX_DECK_BYTES), encoding, told
        )


def _check_sheets_named(drafts: Sequence[Draft]) -> None:
    """An answer about a sheet that no file has is a slip, and must not pass unnoticed."""
    sheets = [table.sheet for draft in drafts for table in draft.tables if table.sheet]
    named = {name for draft in drafts for name in draft.told.sheets}
    if missing := sorted(named - set(map(name_key, sheets))):
        there = ", ".join(sheets[:_MOST_LISTED]) or "none"
        raise Refused(f"No sheet with cards is called {quote(missing[0])}. Sheets here: {there}.")


def _pack_named(wanted: str, packs: Sequence[Pack]) -> str:
    """The pack with this name, or the only one that starts with it, whatever the case."""
    names = [pack.name for pack in packs]
    folded = wanted.strip().casefold()
    for matches in (
        [name for name in names if name == wanted],
        [name for name in names if name.casefold() == folded],
        [name for name in names if name.casefold().startswith(folded)],
    ):
        if len(matches) == 1:
            return matches[0]
    problem = "could mean several packs" if matches else "is not a pack here"
    listed = ", ".join((matches or names)[:_MOST_LISTED])
    raise Refused(f"{wanted!r} {problem}. Choose from: {listed}.")


def _seats(deck: Deck) -> str:
    for players in range(MAX_PLAYERS, FEWEST - 1, -1):
        prompts, answers = smallest_deck(players, PRINTED)
        if len(deck.prompts) >= prompts and len(deck.answers) >= answers:
            return f"Enough for up to {players} players."
    return (
        f"Too small to play alone: {FEWEST} players need {prompts} prompts and {answers} answers. "
        "Mix it with another deck."
    )
