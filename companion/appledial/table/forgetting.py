"""Taking a game, or a person's names, out of everything that is kept."""

from collections.abc import Collection

from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games.names import BOT_NAMES, GUEST_NAMES, name_key
from appledial.games.seats import Rename
from appledial.table.seating import game_names
from appledial.table.table import Table


def delete_game(table: Table, game: int) -> None:
    table.history.check_finished(game)
    with table.tidying(table.roster, put_away=table.game is not None and table.game.id == game):
        table.history.delete(game)


def check_quiet(table: Table) -> None:
    """Rewriting a long history holds the table up, which must not happen in mid-game."""
    if table.playing:
        raise Refused("Making someone anonymous waits until the game in progress has ended.")


def names_of(table: Table, name: str, keep: Collection[str] = ()) -> list[str]:
    """This name, and then each that it was changed from or to, however many changes away.

    A default name is anyone's, and a name that played beside this one is someone else's.
    """
    check_quiet(table)
    roster, history = table.roster, table.history
    pairs = [*roster.renames, *history.renames()]
    known = (*roster.names, *roster.regulars, *roster.birthdays, *game_names(table))
    known += tuple(each for pair in pairs for each in pair)
    if name_key(name) not in map(name_key, known) and not history.games_of(name):
        raise Refused(f"Nobody called {name} is in the history, the line-up or the regulars.")
    anyones = set(map(name_key, (*GUEST_NAMES, *BOT_NAMES)))
    seen = anyones | set(map(name_key, (name, *keep, *history.companions(name))))
    names = [name]
    for each in names if name_key(name) not in anyones else ():
        for pair in pairs:
            for one, other in (pair, pair[::-1]):
                if name_key(one) == name_key(each) and name_key(other) not in seen:
                    seen.add(name_key(other))
                    names.append(other)
    return names


def anonymise(table: Table, name: str, keep: Collection[str] = ()) -> None:
    names, roster = names_of(table, name, keep), table.roster
    keys = set(map(name_key, names))
    for each in (*names, *roster.names, *roster.phones.values()):
        if name_key(each) in keys:
            roster = roster.forgetting(each).without(each).with_phone(each, None)
    renames = tuple(pair for pair in roster.renames if keys.isdisjoint(map(name_key, pair)))
    moves = table.game.moves if table.game else ()
    on_table = (*game_names(table), *(move.player for move in moves if isinstance(move, Rename)))
    put_away = not keys.isdisjoint(map(name_key, on_table))
    with table.changed.once():
        with table.tidying(replace(roster, renames=renames), put_away):
            table.history.anonymise(names)
        for phone, claim in list(table.claims.items()):
            if name_key(claim.name) in keys:
                table.set_claim(phone, None)
