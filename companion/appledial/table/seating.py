"""Seating people and starting games: what the dial's menus and the pages both ask of the table.

During a game each change is a move in its record; between games it only changes the line-up.
"""

from typing import Any

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import shuffled
from appledial.games.names import BOT_NAMES, DEFAULT_NAMES, check_free, name_key, typed_name, unused
from appledial.games.rotten import birthdays, dealt_cards, dealt_moves, real_cards, scoring
from appledial.games.rulebook import Header
from appledial.table.boxes import our_box
from appledial.table.roster import Person, Roster
from appledial.table.table import Table


def game_names(table: Table) -> list[str]:
    """Everyone who has a seat in the game on the table, whether or not they have left."""
    return [player.name for player in table.game.state.players] if table.game else []


def default_name(table: Table, bot: bool = False) -> str:
    taken = [*table.company.names, *game_names(table)]
    numbered = (f"Guest {number}" for number in range(1, 100))
    return unused((*(BOT_NAMES if bot else DEFAULT_NAMES), *numbered), taken)[0]


def spelling(table: Table, typed: str) -> str:
    """A typed name, spelt as its seat in the game has it if it has one."""
    name = typed_name(typed)
    return next((seat for seat in game_names(table) if name_key(seat) == name_key(name)), name)


def add_player(table: Table, typed: str = "", bot: bool = False, phone: str | None = None) -> None:
    name = spelling(table, typed) if typed.strip() else default_name(table, bot)
    company = table.company.with_phone(name, phone) if phone else table.company
    check_free(name, company.names)
    if table.playing or _ended_by_leaving(table, name):
        table.play(seats.Join(name, bot), company)
    elif len(company.lineup) >= seats.MAX_PLAYERS:
        raise Refused(f"The table is full: {seats.MAX_PLAYERS} players at most.")
    else:
        table.save_company(company.adding(Person(name, bot)))


def _ended_by_leaving(table: Table, name: str) -> bool:
    """Coming straight back reopens a game that this player's leaving ended."""
    game = table.game
    if game is None or game.state.ending != "last-standing" or table.archive.was_exported(game.id):
        return False
    return game.moves[-1] == seats.Leave(name)


def remove_player(table: Table, name: str) -> None:
    if table.playing:
        table.play(seats.Leave(name))
    else:
        check_seated(table.company, name)
        company = table.company.without(name)
        # The finished game may yet be reopened, so its seats keep their phones until it is cleared.
        table.save_company(company if name in game_names(table) else company.with_phone(name, None))


def rename(table: Table, name: str, typed: str) -> None:
    new = typed_name(typed)
    check_free(
        new, (other for other in (*table.company.names, *game_names(table)) if other != name)
    )
    if new == name:
        return
    if table.game and any(p.name == name and p.present for p in table.game.state.players):
        table.play(seats.Rename(name, new))
    else:
        check_seated(table.company, name)
        table.save_company(table.company.renaming(name, new))


def set_birthday(table: Table, name: str, typed: str) -> list[str] | None:
    """Returns the dates to choose between, and sets nothing, if the text is ambiguous."""
    check_seated(table.company, name)
    days = birthdays.readings(typed) if typed.strip() else []
    if len(days) > 1:
        return [birthdays.spoken(day) for day in days]
    table.save_company(table.company.with_birthday(name, days[0] if days else None))
    return None


def check_seated(company: Roster, name: str) -> None:
    if name not in company.names:
        raise Refused(f"{name} is not at the table.")


def known_birthdays(company: Roster) -> dict[str, str]:
    """Everyone's birthday, or none: Newton needs them all."""
    days = {name: day for name in company.humans if (day := company.birthday(name))}
    return days if len(days) == len(company.humans) else {}


def check_lineup(company: Roster, game: str, on_phones: bool) -> None:
    if game == scoring.GAME and company.humans != company.names:
        raise Refused("Bot witches play only Apple Dearie. Take them out of the line-up first.")
    seats.seated(company.names, dearie.FEWEST if game == dearie.GAME else scoring.FEWEST)
    for name in company.names if on_phones and game == scoring.GAME else ():
        if name not in company.phones.values():
            raise Refused(f"{name} has no phone yet. Scan the join code, or play without them.")


def start(
    table: Table,
    game: str,
    on_phones: bool = False,
    first: str | None = None,
    practice: bool = False,
) -> None:
    """Start a game with the line-up. With no `first`, birthdays or the die decide."""
    company, house = table.company, table.preferences.house
    table.check_between_games()
    check_lineup(company, game, on_phones)
    days = known_birthdays(company) if game == scoring.GAME and first is None else {}
    opening: dict[str, Any] = {
        "format": seats.FORMAT,
        "game": game,
        "players": tuple(company.names),
        "house": house,
        "practice": practice,
        "first": first or table.rng.choice(birthdays.nearest(days) or company.names),
    }
    header: Header
    if game == dearie.GAME:
        apples = shuffled(table.preferences.box or our_box(), table.rng)
        bots = tuple(person.name for person in company.lineup if person.bot)
        header = dearie.Header(**opening, apples=apples, bots=bots)
    elif on_phones:
        deck = table.shelf.deck()
        header = dealt_moves.Header(**opening, cards=dealt_cards.CARDS, birthdays=days, deck=deck)
    else:
        header = scoring.Header(**opening, cards=real_cards.CARDS, birthdays=days)
    table.start(header)


def rematch(table: Table) -> None:
    state = table.current().state
    first: str | None
    if isinstance(state, dearie.State):
        # The first witch is whoever ate an apple most recently, and now we know who that is.
        eaters = [round.turn.offered for round in state.rounds if round.eaten]
        first = None if not eaters or eaters[-1] is None else state.players[eaters[-1]].name
    elif known_birthdays(table.company):
        first = None
    else:
        first = state.players[scoring.opened(state.header).picker].name
    first = first if first in table.company.names else None
    start(table, state.header.game, isinstance(state, dealt_cards.State), first)


def delete_game(table: Table, game: int) -> None:
    table.archive.check_finished(game)
    if table.game and table.game.id == game:
        table.clear()
    table.archive.delete(game)


def anonymise(table: Table, name: str) -> None:
    """Take a name out of everything that is kept."""
    key, games = name_key(name), table.archive.games_of(name)
    if not games:
        raise Refused(f"Nobody called {name} is in the history.")
    if table.game and (table.game.id in games or key in map(name_key, game_names(table))):
        table.clear()
    company = table.company.forgetting(name)
    for seated in company.names:
        if name_key(seated) == key:
            company = company.without(seated).with_phone(seated, None)
    table.save_company(company)
    table.archive.anonymise(name)
