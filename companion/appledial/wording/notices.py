"""What the table is told about things other than moves: phones, the network, backups and names."""

from appledial.wording.phrases import counted, listed

# Where people play. Each `{}` is a player's name.

PLAY_MOVED_TO = {
    "dial": "Play has moved to the dial.",
    "screen": "Play has moved to the screen.",
    "phone": "Play has moved to phones.",
}
PLAYS_WITH_NO_PHONE = "{} now plays with no phone."
BACK_ON_A_PHONE = "{} is back on a phone."
ALWAYS_ON_A_PHONE = "{} will always play on a phone."
PLAYS_LIKE_THE_REST = "{} will play wherever the table does."
NEW_PHONE = "{} has a new phone."
NO_PHONE = "{} has no phone now."
NEXT_GAME = "{} is in for the next game."
LEFT = "{} has left the table."

_MAX_NAMES_LISTED = 5


def whose_turn_on_device(names: list[str], device: str) -> str:
    """Whose turn it is on the dial or the host's screen, and who is next.

    `names` are the players who are waiting for that device, in order.
    """
    if device == "dial":
        turn = f"Hand the dial to {names[0]}"
    else:
        turn = f"{names[0]} plays on the host's screen"
    if len(names) > 1:
        return f"{turn}, then {names[1]}."
    return f"{turn}."


def where_phoneless_play(names: list[str], device: str) -> str:
    """Where these players, who have no phones, will play."""
    who = listed(names)
    if len(names) > _MAX_NAMES_LISTED:
        who = counted(len(names), "guest")
    if device == "dial":
        return f"With no phone, {who} will play on the dial."
    return f"With no phone, {who} will play on this screen, behind a cover."


# The network, and the host.

PHONES_CAN_JOIN = "Phones on this network can join."
PAIRED = "A phone has been paired as a host."
NEW_ADDRESS = "The table has a new address. Phones must scan Join address again."
STAY_CONNECTED = "On the Wi-Fi {}. If Android says it has no internet, choose to stay connected."
GUESTS_CARDS_EXPORTED = "The host has saved a file that shows the guests' waiting cards."

# Saving.

RESTORED = "A backup has been restored."
NO_BACKUP = "No new backup could be kept: the disk is nearly full, or is failing."
UNSAVED = "Games are not being saved. They go when the power does."

# Changing a name.

SAME_AS_REGULAR = (
    "The table already knows {new}. Is {old} the same person? If so, their games are put together"
    " for good, and the phone stays. If not, {new} gets only the seat."
)
"""Asks the host about a new name that someone has played under before."""
NAME_HAS_PAST_GAMES = (
    "{} has played here before. If that is you, ask the host to change your name, so that your"
    " games follow it. A name that you type here starts afresh."
)
"""Warns a player who is about to change, on their phone, a name that has past games."""


def ask_if_same_person(old: str, new: str, in_game: bool) -> str:
    """Asks the host whether a change of name is also a change of person."""
    if in_game:
        return (
            f"Is {new} the same person as {old}? If so, past games and the birthday take the new"
            " name too. If not, only this game does."
        )
    return (
        f"Is {new} the same person as {old}? If so, past games, the birthday and the phone go with"
        " the new name. If not, only the seat does."
    )
