"""What the table is told about things other than moves: phones, the network, backups and names."""

from appledial_languages import Message, grammar, msg, plural

# Where people play.

PLAY_MOVED_TO = {
    "dial": msg("Play has moved to the dial."),
    "screen": msg("Play has moved to the screen."),
    "phone": msg("Play has moved to phones."),
}
_MAX_NAMES_LISTED = 5


def plays_with_no_phone(name: str) -> Message:
    return msg("{name} now plays with no phone.", name=name)


def back_on_a_phone(name: str) -> Message:
    return msg("{name} is back on a phone.", name=name)


def always_on_a_phone(name: str) -> Message:
    return msg("{name} will always play on a phone.", name=name)


def plays_like_the_rest(name: str) -> Message:
    return msg("{name} will play wherever the table does.", name=name)


def new_phone(name: str) -> Message:
    return msg("{name} has a new phone.", name=name)


def no_phone(name: str) -> Message:
    return msg("{name} has no phone now.", name=name)


def next_game(name: str) -> Message:
    return msg("{name} is in for the next game.", name=name)


def left(name: str) -> Message:
    return msg("{name} has left the table.", name=name)


def whose_turn_on_device(names: list[str], device: str) -> Message:
    """Whose turn it is on the dial or the host's screen, and who is next.

    `names` are the players who are waiting for that device, in order.
    """
    name = names[0]
    if len(names) == 1:
        if device == "dial":
            return msg("Hand the dial to {name}.", name=name)
        return msg("{name} plays on the host's screen.", name=name)
    if device == "dial":
        return msg("Hand the dial to {name}, then {next_name}.", name=name, next_name=names[1])
    return msg(
        "{name} plays on the host's screen, then {next_name}.", name=name, next_name=names[1]
    )


def where_phoneless_play(names: list[str], device: str) -> Message:
    """Where these players, who have no phones, will play."""
    if len(names) > _MAX_NAMES_LISTED:
        return _where_many_play(len(names), device)
    if device == "dial":
        return plural(
            "With no phone, {names} will play on the dial.",
            "With no phone, {names} will play on the dial.",
            len(names),
            names=grammar.listed(names),
        )
    return plural(
        "With no phone, {names} will play on this screen, behind a cover.",
        "With no phone, {names} will play on this screen, behind a cover.",
        len(names),
        names=grammar.listed(names),
    )


def _where_many_play(count: int, device: str) -> Message:
    if device == "dial":
        return plural(
            "With no phone, {count} guest will play on the dial.",
            "With no phone, {count} guests will play on the dial.",
            count,
        )
    return plural(
        "With no phone, {count} guest will play on this screen, behind a cover.",
        "With no phone, {count} guests will play on this screen, behind a cover.",
        count,
    )


# The network, and the host.

PHONES_CAN_JOIN = msg("Phones on this network can join.")
PAIRED = msg("A phone has been paired as a host.")
# Translators: "Join address" is an entry in the dial's menu.
NEW_ADDRESS = msg("The table has a new address. Phones must scan Join address again.")
GUESTS_CARDS_EXPORTED = msg("The host has saved a file that shows the guests' waiting cards.")


def stay_connected(network: str) -> Message:
    return msg(
        "On the Wi-Fi {network}. If Android says it has no internet, choose to stay connected.",
        network=network,
    )


# Saving.

RESTORED = msg("A backup has been restored.")
NO_BACKUP = msg("No new backup could be kept: the disk is nearly full, or is failing.")
UNSAVED = msg("Games are not being saved. They go when the power does.")

# Changing a name.


def same_as_regular(old: str, new: str) -> Message:
    """Asks the host about a new name that someone has played under before."""
    return msg(
        "The table already knows {new}. Is {old} the same person? If so, their games are put"
        " together for good, and the phone stays. If not, {new} gets only the seat.",
        old=old,
        new=new,
    )


def name_has_past_games(name: str) -> Message:
    """Warns a player who is about to change, on their phone, a name that has past games."""
    return msg(
        "{name} has played here before. If that is you, ask the host to change your name, so that"
        " your games follow it. A name that you type here starts afresh.",
        name=name,
    )


def ask_if_same_person(old: str, new: str, in_game: bool) -> Message:
    """Asks the host whether a change of name is also a change of person."""
    if in_game:
        return msg(
            "Is {new} the same person as {old}? If so, past games and the birthday take the new"
            " name too. If not, only this game does.",
            old=old,
            new=new,
        )
    return msg(
        "Is {new} the same person as {old}? If so, past games, the birthday and the phone go with"
        " the new name. If not, only the seat does.",
        old=old,
        new=new,
    )
