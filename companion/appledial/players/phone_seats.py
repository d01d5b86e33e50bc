"""What a phone may do with its own seat: sit down, change its name, and give the seat up.

`phone` is always the hash of the token in the phone's cookie. Only that token proves whose phone it
is: typing a player's name proves nothing.
"""

from appledial.errors import Refused
from appledial.games.names import check_free, name_key, typed_name, unused
from appledial.games.seats import Join
from appledial.players import renaming, seating
from appledial.table.table import Table
from appledial.wording import notices
from appledial_languages import NOTHING, Message, msg

MAX_RETURNS = 10
"""How often a phone can rejoin one game. Each return is a move, and a record has a limit."""
MAX_RENAMES = 40
"""After this many changes of name in one game, only the host can make another."""


def is_seated(table: Table, phone: str) -> bool:
    return table.roster.phones.get(phone) in table.roster.names


def name_of(table: Table, phone: str) -> str:
    if not is_seated(table, phone):
        raise Refused(msg("This phone has no seat at the table."))
    return table.roster.phones[phone]


def claimable_names(table: Table, phone: str) -> list[str]:
    """Who this phone can ask to be.

    That is anyone in the line-up, anyone who has left the current game, and anyone whose cards are
    waiting on another phone.
    """
    names = list(table.roster.humans)
    if table.game:
        for player in table.game.state.players:
            if not player.bot and player.name not in table.roster.names:
                names.append(player.name)
    authors = table.belongings.names_with_waiting_cards(ignored_phone=phone)
    return names + unused(authors, names)


def find_claimable(table: Table, phone: str, typed: str) -> str | None:
    """The claimable name that matches a typed one, whatever its capitals or spacing."""
    for name in claimable_names(table, phone):
        if name_key(name) == name_key(typed):
            return name
    return None


def check_can_sit(table: Table, name: str) -> None:
    seating.check_arrival(table, name)
    if table.playing:
        _check_returns(table, name)


def _check_returns(table: Table, name: str) -> None:
    if table.current().moves.count(Join(name)) >= MAX_RETURNS:
        raise Refused(msg("You have come and gone too often this game. Ask the host to seat you."))


def sit(table: Table, phone: str, typed: str) -> None:
    """Take a new seat. With nothing typed, a phone that has left takes its own seat again."""
    own_name = table.roster.phones.get(phone)
    name = own_name if own_name and not typed else seating.name_to_seat(table, typed)
    if is_seated(table, phone):
        if name == own_name:
            return  # A double tap.
        raise Refused(msg("This phone already has {name}'s seat.", name=name_of(table, phone)))
    taken = find_claimable(table, phone, name)
    if taken and name != own_name:
        raise Refused(
            msg(
                "There is already a player called {name}. If that is you, tap “That's me” below."
                " If not, add an initial.",
                name=taken,
            )
        )
    # A bot that has left the game cannot be claimed, but its name is still taken.
    check_free(name, (other for other in seating.names_in_game(table) if other != own_name))
    check_can_sit(table, name)
    seating.add_player(table, name, phone=phone)


def check_can_play_on(table: Table, phone: str) -> None:
    """Refuse unless this phone's leaving ended the game, and it can still reopen the game."""
    name = table.roster.phones.get(phone)
    if name is None or name != seating.who_can_play_on(table):
        raise Refused(msg("That game cannot go on now."))
    _check_returns(table, name)


def give_up(table: Table, phone: str) -> None:
    """Part the phone from its seat. The player stays at the table, with no phone."""
    name = name_of(table, phone)
    announcement = notices.no_phone(name) if table.playing else NOTHING
    table.save_roster(table.roster.with_phone(name, None), announcement)


def check_can_rename(table: Table, name: str) -> None:
    if table.playing:
        if table.current().rename_count >= MAX_RENAMES:
            raise Refused(
                msg("Names have changed too often this game. Ask the host to change yours.")
            )
    elif name in seating.names_in_game(table):
        raise Refused(msg("This game is in the history now, so ask the host to change your name."))


def rename_warning(table: Table, phone: str) -> Message:
    """Tells a regular that their past games will stay under their old name."""
    name = name_of(table, phone)
    if table.belongings.has_played_before(name):
        return notices.name_has_past_games(name)
    return NOTHING


def rename(table: Table, phone: str, typed: str) -> None:
    """Change the name on this phone's seat.

    Past games keep the old name, since anyone can sit down under a regular's name.
    """
    old = name_of(table, phone)
    check_can_rename(table, old)
    renaming.check_new_name(table, old, typed)
    new = typed_name(typed)
    belongings = table.belongings
    if belongings.can_move_without_merging(old, new) and not belongings.has_played_before(old):
        renaming.rename_person(table, old, new)
    else:
        renaming.rename_seat(table, old, new, table.roster.with_rename_noted(old, new))
