"""Taking a game, or a player's name, out of everything that is kept."""

from appledial.errors import Refused
from appledial.games.names import name_key
from appledial.table.seating import game_names
from appledial.table.table import Table


def delete_game(table: Table, game: int) -> None:
    table.history.check_finished(game)
    if table.game and table.game.id == game:
        table.clear()
    table.history.delete(game)


def anonymise(table: Table, name: str) -> None:
    key, games = name_key(name), table.history.games_of(name)
    if not games:
        raise Refused(f"Nobody called {name} is in the history.")
    with table.changed.once():
        if table.game and (table.game.id in games or key in map(name_key, game_names(table))):
            table.clear()
        roster = table.roster.forgetting(name)
        for seated in roster.names:
            if name_key(seated) == key:
                roster = roster.without(seated).with_phone(seated, None)
        table.save_roster(roster)
        table.history.anonymise(name)
