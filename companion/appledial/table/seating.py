"""Seating people: what the dial's menus and the pages both ask of the table.

During a game each change is a move in its record; between games it only changes the line-up.
"""

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.names import BOT_NAMES, DEFAULT_NAMES, check_free, name_key, typed_name, unused
from appledial.games.rotten import birthdays
from appledial.table.roster import Person, Roster
from appledial.table.table import Table


def game_names(table: Table) -> list[str]:
    """Everyone who has a seat in the game on the table, whether or not they have left."""
    return [player.name for player in table.game.state.players] if table.game else []


def default_name(table: Table, bot: bool = False) -> str:
    taken = [*table.roster.names, *game_names(table)]
    numbered = (f"Guest {number}" for number in range(1, 100))
    return unused((*(BOT_NAMES if bot else DEFAULT_NAMES), *numbered), taken)[0]


def spelling(table: Table, typed: str) -> str:
    """A typed name, spelt as its seat in the game has it if it has one."""
    name = typed_name(typed)
    return next((seat for seat in game_names(table) if name_key(seat) == name_key(name)), name)


def add_player(table: Table, typed: str = "", bot: bool = False, phone: str | None = None) -> None:
    name = spelling(table, typed) if typed.strip() else default_name(table, bot)
    roster = table.roster.with_phone(name, phone) if phone else table.roster
    check_free(name, roster.names)
    if table.playing or _ended_by_leaving(table, name):
        table.play(seats.Join(name, bot), roster)
    elif roster.full:
        raise Refused(f"The table is full: {seats.MAX_PLAYERS} players at most.")
    else:
        table.save_roster(roster.adding(Person(name, bot)))


def _ended_by_leaving(table: Table, name: str) -> bool:
    """Coming straight back reopens a game that this player's leaving ended."""
    game = table.game
    if game is None or game.state.ending != "last-standing" or table.history.was_exported(game.id):
        return False
    return game.moves[-1] == seats.Leave(name)


def remove_player(table: Table, name: str) -> None:
    if table.playing:
        table.play(seats.Leave(name))
    else:
        check_seated(table.roster, name)
        roster = table.roster.without(name)
        # The finished game may yet be reopened, so its seats keep their phones until it is cleared.
        table.save_roster(roster if name in game_names(table) else roster.with_phone(name, None))


def rename(table: Table, name: str, typed: str) -> None:
    new = typed_name(typed)
    check_free(new, (other for other in (*table.roster.names, *game_names(table)) if other != name))
    if new == name:
        return
    if table.game and any(p.name == name and p.present for p in table.game.state.players):
        table.play(seats.Rename(name, new))
    else:
        check_seated(table.roster, name)
        table.save_roster(table.roster.renaming(name, new))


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
