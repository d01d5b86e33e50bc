"""The words for a repair or an upgrade of the database, and for making a player anonymous."""

from collections.abc import Sequence

from appledial.wording.phrases import listed

_MAX_PACKS_LISTED = 12

REPAIRED = "The table's saved games were damaged, and have been repaired."
NOTHING_LOST = "Nothing was lost."
KEPT_IN = "The damaged file is kept in {}, in the data folder."
UPGRADED = "The games were upgraded. They are kept as they were in {}."

_POSSIBLE_LOSSES = {
    "settings": "Check the line-up and the house rules, which may have been lost.",
    "games": "Check the history, since games may have been lost without a trace.",
    "packs": "Check the packs of cards, which may have lost their names or cards.",
    "dealt": "Some cards may be dealt again sooner than usual.",
    "bans": "Some bans may have been lost.",
    "guest_cards": "Some guests' waiting cards may have been lost.",
    "moves": "The game in progress may have lost its latest moves.",
}
"""By the name of a damaged database table: what to say when a repair cannot tell what it lost."""

ANONYMISING_STAGES = {
    "idle": "",
    "working": "The name is being taken out of the backups…",
    "asking": "These copies in the data folder could not be rewritten, and may hold the name."
    " A damaged one may also be all that is left of what a repair lost.",
    "given up": "Making a player anonymous was cut short, and could not be finished. Make room on"
    " the disk, and ask again.",
    "nobody": "No player of that name is in the history, the regulars or any backup.",
    "copies kept": "The player is anonymous, except in the copies that you chose to keep.",
    "on cards": "The player is anonymous, in the backups too. The name is still on a card or a"
    " pack, here or in a stored game, and those are left as they were written.",
    "forgotten": "The name is forgotten, in the backups too.",
}
"""What the host is told at each stage of making a player anonymous."""


def describe_losses(
    games: Sequence[int], packs: Sequence[str], perhaps: Sequence[str]
) -> list[str]:
    """A sentence for each kind of loss in a repair.

    `games` has the ids of lost games, `packs` the names of packs that lost cards, and `perhaps` the
    names of database tables that may have lost something.
    """
    sentences = []
    if len(games) == 1:
        sentences.append(f"Game {games[0]} was lost.")
    elif games:
        sentences.append(f"Games {listed(_as_ranges(games))} were lost.")
    if len(packs) > _MAX_PACKS_LISTED:
        sentences.append(f"Cards were lost from {len(packs)} packs.")
    elif packs:
        quoted_names = [f"“{name}”" for name in packs]
        sentences.append(f"Cards were lost from {listed(quoted_names)}.")
    sentences += [_POSSIBLE_LOSSES[table] for table in perhaps]
    if not sentences:
        return [NOTHING_LOST]
    return sentences


def _as_ranges(numbers: Sequence[int]) -> list[str]:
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
            texts.append(f"{run[0]} to {run[-1]}")
        else:
            texts += [str(number) for number in run]
    return texts
