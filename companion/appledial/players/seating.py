"""Seating people and taking them out, for the dial's menus and the pages alike.

During a game, each change is a move in the game's record. Between games it only changes the
line-up.
"""

from appledial.errors import Refused, why_refused
from appledial.games import seats
from appledial.games.names import BOT_NAMES, check_free, guest_names, name_key, typed_name, unused
from appledial.games.rotten import birthdays
from appledial.store.roster import Person, Roster
from appledial.table import mending
from appledial.table.table import Table
from appledial.wording import notices
from appledial_languages import NOTHING, Message, codes, msg


def names_in_game(table: Table) -> list[str]:
    """Everyone who has a seat in the current game, including those who have left it."""
    if table.game is None:
        return []
    return [player.name for player in table.game.state.players]


def default_name(table: Table, bot: bool = False) -> str:
    names = guest_names(table.settings.language)
    if bot:
        names = BOT_NAMES + names
    authors = table.belongings.names_with_waiting_cards()
    return unused(names, (*table.roster.names, *names_in_game(table), *authors))[0]


def name_to_seat(table: Table, typed: str) -> str:
    """A typed name, tidied. Someone who has a seat in the current game keeps that spelling."""
    # A regular's name is taken as it is stored, without the checks on a newly typed one.
    name = typed if typed in table.roster.regulars else typed_name(typed)
    for seat_name in names_in_game(table):
        if name_key(seat_name) == name_key(name):
            return seat_name
    return name


def check_seated(roster: Roster, name: str) -> None:
    if name not in roster.names:
        raise Refused(msg("{name} is not at the table.", name=name))


def check_arrival(table: Table, name: str, bot: bool = False) -> None:
    check_free(name, table.roster.names)
    if table.playing:
        table.current().preview(seats.Join(name, bot))
    elif table.roster.full:
        raise Refused(seats.TABLE_IS_FULL)


def why_no_room(table: Table, bot: bool = False) -> Message:
    """Why nobody new can be seated. Empty if somebody can."""
    return why_refused(check_arrival, table, default_name(table, bot), bot)


def add_player(table: Table, typed: str = "", bot: bool = False, phone: str | None = None) -> None:
    name = name_to_seat(table, typed) if typed else default_name(table, bot)
    check_arrival(table, name, bot)
    roster = table.roster
    if phone:
        roster = roster.with_phone(name, phone)
    if table.playing:
        table.play(seats.Join(name, bot), roster)
        return
    # Announce the arrival only over a finished game. Otherwise the lobby shows who is seated.
    announcement = notices.next_game(name) if table.game else NOTHING
    table.save_roster(roster.with_player(Person(name, bot)), announcement)


def remove_player(table: Table, name: str) -> None:
    if table.playing:
        table.play(seats.Leave(name))
        return
    check_seated(table.roster, name)
    roster = table.roster.without_player(name)
    # A finished game may yet be reopened, so its seats keep their phones until it is cleared.
    if name not in names_in_game(table):
        roster = roster.with_phone(name, None)
    table.save_roster(roster, notices.left(name))


def who_can_play_on(table: Table) -> str | None:
    """The player whose leaving has just ended the game, if they can come back and reopen it."""
    if table.game is None or table.playing or not table.game.moves:
        return None
    last = table.game.moves[-1]
    if isinstance(last, seats.Leave) and mending.is_allowed(table, seats.Join(last.player)):
        return last.player
    return None


def play_on(table: Table) -> None:
    name = who_can_play_on(table)
    if name is None:
        raise Refused(msg("That game cannot go on now."))
    table.play(seats.Join(name))


def set_birthday(table: Table, name: str, typed: str) -> list[Message] | None:
    """Blank text clears the birthday. The month can be named in any installed language.

    Ambiguous text, such as "3/4", sets nothing, and the dates that it could mean are returned.
    """
    check_seated(table.roster, name)
    birthday = None
    if typed.strip():
        days = birthdays.possible_dates(typed, codes())
        if len(days) > 1:
            return [birthdays.in_words(day) for day in days]
        birthday = days[0]
    table.save_roster(table.roster.with_birthday(name, birthday))
    return None


def forget_regular(table: Table, name: str) -> None:
    roster = table.roster.without_regular(name)
    # Keep the renames while a stored game has this name: making the person anonymous needs them.
    if not table.history.game_ids_with(name):
        roster = roster.without_renames_of([name])
    table.save_roster(roster)
