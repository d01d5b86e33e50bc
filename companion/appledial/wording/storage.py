"""The words for a repair or an upgrade of the database, and for making a player anonymous."""

from collections.abc import Sequence

from appledial.decks.known_packs import pack_title
from appledial_languages import NOTHING, Message, grammar, in_a_row, msg, msg_in, plural, verbatim

_MAX_PACKS_LISTED = 12

REPAIRED = msg("The table's saved games were damaged, and have been repaired.")
NOTHING_LOST = msg("Nothing was lost.")
UPGRADED = "The games were upgraded. They are kept as they were in {}."
"""Only the command line prints this."""

_POSSIBLE_LOSSES = {
    "settings": msg("Check the line-up and the house rules, which may have been lost."),
    "games": msg("Check the history, since games may have been lost without a trace."),
    "packs": msg("Check the packs of cards, which may have lost their names or cards."),
    "dealt": msg("Some cards may be dealt again sooner than usual."),
    "bans": msg("Some bans may have been lost."),
    "guest_cards": msg("Some guests' waiting cards may have been lost."),
    "moves": msg("The game in progress may have lost its latest moves."),
}
"""By the name of a damaged database table: what to say when a repair cannot tell what it lost."""

ANONYMISING_STAGES = {
    "idle": NOTHING,
    "working": msg("The name is being taken out of the backups…"),
    "asking": msg(
        "These copies in the data folder could not be rewritten, and may hold the name."
        " A damaged one may also be all that is left of what a repair lost."
    ),
    "given up": msg(
        "Making a player anonymous was cut short, and could not be finished. Make room on"
        " the disk, and ask again."
    ),
    "nobody": msg("No player of that name is in the history, the regulars or any backup."),
    "copies kept": msg("The player is anonymous, except in the copies that you chose to keep."),
    "on cards": msg(
        "The player is anonymous, in the backups too. The name is still on a card or a"
        " pack, here or in a stored game, and those are left as they were written."
    ),
    "forgotten": msg("The name is forgotten, in the backups too."),
}
"""What the host is told at each stage of making a player anonymous."""


def kept_in(folder: str) -> Message:
    return msg("The damaged file is kept in {folder}, in the data folder.", folder=folder)


def describe_losses(games: Sequence[int], packs: Sequence[str], perhaps: Sequence[str]) -> Message:
    """A sentence for each kind of loss in a repair.

    `games` has the ids of lost games, `packs` the names of packs that lost cards, and `perhaps` the
    names of database tables that may have lost something.
    """
    sentences = []
    if games:
        numbers = grammar.listed(_as_ranges(games))
        sentences.append(
            plural(
                "Game {numbers} was lost.",
                "Games {numbers} were lost.",
                len(games),
                numbers=numbers,
            )
        )
    if len(packs) > _MAX_PACKS_LISTED:
        sentences.append(
            plural(
                "Cards were lost from {count} pack.",
                "Cards were lost from {count} packs.",
                len(packs),
            )
        )
    elif packs:
        quoted_names = [msg("“{name}”", name=pack_title(name)) for name in packs]
        sentences.append(msg("Cards were lost from {packs}.", packs=grammar.listed(quoted_names)))
    sentences += [_POSSIBLE_LOSSES[table] for table in perhaps]
    return in_a_row(*sentences) or NOTHING_LOST


def _as_ranges(numbers: Sequence[int]) -> list[Message]:
    """The numbers as text, with each run of three or more shortened to a range such as "4 to 9"."""
    runs: list[list[int]] = []
    previous = None
    for number in numbers:
        if previous == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
        previous = number
    texts = []
    for run in runs:
        if len(run) >= 3:
            texts.append(
                msg_in("a range of numbers", "{first} to {last}", first=run[0], last=run[-1])
            )
        else:
            texts += [verbatim(str(number)) for number in run]
    return texts
