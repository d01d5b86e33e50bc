"""Seating people and taking them out: what the dial's menus and the pages both ask of the table.

During a game each change is a move in its record; between games it only changes the line-up.
"""

from appledial.errors import Refused, refusal
from appledial.games import seats
from appledial.games.names import BOT_NAMES, GUEST_NAMES, check_free, name_key, typed_name, unused
from appledial.games.rotten import birthdays
from appledial.store.roster import Person, Roster
from appledial.table import mending
from appledial.table.table import Table
from appledial.wording.announcements import LEFT, NEXT_GAME


def game_names(table: Table) -> list[str]:
    """Everyone who has a seat in the game on the table, whether or not they have left."""
    return [player.name for player in table.game.state.players] if table.game else []


def default_name(table: Table, bot: bool = False) -> str:
    names = (*BOT_NAMES, *GUEST_NAMES) if bot else GUEST_NAMES
    taken = (*table.roster.names, *game_names(table), *table.people.with_waiting_cards())
    return unused(names, taken)[0]


def spelling(table: Table, typed: str) -> str:
    """A typed name, spelt as its seat in the game has it if it has one."""
    name = typed if typed in table.roster.regulars else typed_name(typed)
    return next((seat for seat in game_names(table) if name_key(seat) == name_key(name)), name)


def check_arrival(table: Table, name: str, bot: bool = False) -> None:
    check_free(name, table.roster.names)
    if table.playing:
        table.foresee(seats.Join(name, bot))
    elif table.roster.full:
        raise Refused(f"The table is full: {seats.MAX_PLAYERS} players at most.")


def no_room(table: Table, bot: bool = False) -> str:
    """Why nobody new can be seated, if that is so."""
    return refusal(check_arrival, table, default_name(table, bot), bot)


def add_player(table: Table, typed: str = "", bot: bool = False, phone: str | None = None) -> None:
    name = spelling(table, typed) if typed else default_name(table, bot)
    check_arrival(table, name, bot)
    roster = table.roster.with_phone(name, phone) if phone else table.roster
    if table.playing:
        table.play(seats.Join(name, bot), roster)
    else:
        # The lobby shows who is seated, but a finished game's scores do not.
        news = NEXT_GAME.format(name) if table.game else None
        table.save_roster(roster.adding(Person(name, bot)), news)


def can_play_on(table: Table) -> str | None:
    """Whose leaving has just ended the game, if they can still come back and reopen it."""
    last = table.game.moves[-1] if table.game and table.game.moves else None
    if table.playing or not isinstance(last, seats.Leave):
        return None
    return last.player if mending.allowed(table, seats.Join(last.player)) else None


def play_on(table: Table) -> None:
    if (name := can_play_on(table)) is None:
        raise Refused("That game cannot go on now.")
    table.play(seats.Join(name))


def remove_player(table: Table, name: str) -> None:
    if table.playing:
        table.play(seats.Leave(name))
    else:
        check_seated(table.roster, name)
        roster = table.roster.without(name)
        # The finished game may yet be reopened, so its seats keep their phones until it is cleared.
        roster = roster if name in game_names(table) else roster.with_phone(name, None)
        table.save_roster(roster, LEFT.format(name))


def set_birthday(table: Table, name: str, typed: str) -> list[str] | None:
    """Returns the dates to choose between, and sets nothing, if the text is ambiguous."""
    check_seated(table.roster, name)
    days = birthdays.readings(typed) if typed.strip() else []
    if len(days) > 1:
        return [birthdays.spoken(day) for day in days]
    table.save_roster(table.roster.with_birthday(name, days[0] if days else None))
    return None


def check_seated(roster: Roster, name: str) -> None:
    if name not in roster.names:
        raise Refused(f"{name} is not at the table.")
