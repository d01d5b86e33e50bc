"""What is said of a repair to the database, and of making someone anonymous."""

from collections.abc import Sequence

from appledial.wording.phrases import listed

_MOST_NAMED = 12

REPAIRED = "The table's saved games were damaged, and have been repaired."
NOTHING_LOST = "Nothing was lost."
KEPT_IN = "The damaged file is kept in {}, in the data folder."
UPGRADED = "The games were upgraded. They are kept as they were in {}."

_PERHAPS = {
    "settings": "Check the line-up and the house rules, which may have been lost.",
    "games": "Check the history, since games may have been lost without a trace.",
    "packs": "Check the packs of cards, which may have lost their names or cards.",
    "dealt": "Some cards may be dealt again sooner than usual.",
    "bans": "Some bans may have been lost.",
    "guest_cards": "Some guests' waiting cards may have been lost.",
    "moves": "The game in progress may have lost its latest moves.",
}

FORGETTING = {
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


def lost(games: Sequence[int], packs: Sequence[str], perhaps: Sequence[str]) -> list[str]:
    """A sentence for each kind of loss."""
    sentences = []
    if len(games) == 1:
        sentences.append(f"Game {games[0]} was lost.")
    elif games:
        sentences.append(f"Games {listed(_runs(games))} were lost.")
    if len(packs) > _MOST_NAMED:
        sentences.append(f"Cards were lost from {len(packs)} packs.")
    elif packs:
        sentences.append(f"Cards were lost from {listed([f'“{name}”' for name in packs])}.")
    sentences += [_PERHAPS[part] for part in perhaps]
    return sentences or [NOTHING_LOST]


def _runs(numbers: Sequence[int]) -> list[str]:
    """Three or more in a row are given as "4 to 9"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    named: list[str] = []
    for run in runs:
        named += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    return named
