"""What `appledial deck` prints about a deck, as lines of text or as JSON."""

from collections.abc import Iterator, Sequence

from appledial.commands.deck_files import CheckedDeck
from appledial.decks.cards import Deck, Pack
from appledial.games.house import PRINTED
from appledial.games.rotten.dealt_cards import smallest_deck
from appledial.games.rotten.scoring import FEWEST
from appledial.games.seats import MAX_PLAYERS

_MAX_PROBLEMS_LISTED = 50


def as_json(checked: CheckedDeck) -> dict[str, object]:
    return {
        "prompts": checked.deck.prompts,
        "answers": checked.deck.answers,
        "skipped": checked.skipped,
        "warnings": checked.warnings,
        "guessed": checked.guessed,
        "packs": [
            {"name": pack.name, "prompts": len(pack.prompts), "answers": len(pack.answers)}
            for pack in checked.packs
        ],
    }


def count_lines(checked: CheckedDeck) -> Iterator[str]:
    """A table of each pack's size, and how many players the whole deck is enough for."""
    yield "Prompts  Two blanks  Answers  Pack"
    for pack in checked.packs:
        yield _count_line(pack.name, pack)
    if len(checked.packs) > 1:
        yield _count_line("Together", checked.deck)
    yield ""
    yield _players_line(checked.deck)


def problem_lines(checked: CheckedDeck) -> Iterator[str]:
    """What was skipped, the warnings, and how many cards' kind was guessed."""
    yield from _section("Skipped", [f"{each.where}: {each.why!s}" for each in checked.skipped])
    yield from _section("Warnings", checked.warnings)
    if checked.guessed:
        yield ""
        yield (
            f"Cards whose kind is a guess: {checked.guessed:,}. "
            "For a file of one kind, use --prompts FILE or --answers FILE."
        )


def _count_line(name: str, cards: Pack | Deck) -> str:
    with_two_blanks = sum(prompt.blanks == 2 for prompt in cards.prompts)
    return f"{len(cards.prompts):7,}  {with_two_blanks:10,}  {len(cards.answers):7,}  {name}"


def _players_line(deck: Deck) -> str:
    for players in range(MAX_PLAYERS, FEWEST - 1, -1):
        prompts, answers = smallest_deck(players, PRINTED)
        if len(deck.prompts) >= prompts and len(deck.answers) >= answers:
            return f"Enough for up to {players} players."
    prompts, answers = smallest_deck(FEWEST, PRINTED)
    return (
        f"Too small to play alone: {FEWEST} players need {prompts} prompts and {answers} answers. "
        "Mix it with another deck."
    )


def _section(title: str, problems: Sequence[str]) -> Iterator[str]:
    if not problems:
        return
    yield ""
    yield f"{title} ({len(problems):,}):"
    for problem in problems[:_MAX_PROBLEMS_LISTED]:
        yield "  " + problem.replace("\n", "\n    ")
    not_listed = len(problems) - _MAX_PROBLEMS_LISTED
    if not_listed > 0:
        yield f"  and {not_listed:,} more; `deck check --json` lists them all"
