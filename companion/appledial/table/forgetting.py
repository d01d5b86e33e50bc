"""Taking a game, or a person's names, out of everything that is kept."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games.names import BOT_NAMES, GUEST_NAMES, name_key
from appledial.games.seats import Rename
from appledial.table.roster import Roster
from appledial.table.seating import game_names
from appledial.table.table import Table


class OtherName(Struct, frozen=True):
    name: str
    theirs: bool
    """False if it may well be someone else's."""
    games: int


def forget_regular(table: Table, name: str) -> None:
    roster = table.roster.forgetting(name)
    # With a game under this name, its changes may yet be needed to make someone anonymous.
    table.save_roster(roster if table.history.games_of(name) else _unlinked(roster, [name]))


def _unlinked(roster: Roster, names: Collection[str]) -> Roster:
    keys = set(map(name_key, names))
    kept = (pair for pair in roster.renames if keys.isdisjoint(map(name_key, pair)))
    return replace(roster, renames=tuple(kept))


def delete_game(table: Table, game: int) -> None:
    table.history.check_finished(game)
    with table.tidying(table.roster, put_away=table.game is not None and table.game.id == game):
        table.history.delete(game)
    table.backups.want(alone=True)


def check_quiet(table: Table) -> None:
    """Rewriting a long history holds the table up, which must not happen in mid-game."""
    if table.playing:
        raise Refused("Making someone anonymous waits until the game in progress has ended.")


def other_names(table: Table, name: str) -> list[OtherName]:
    """Each name that this one was changed from or to, however many changes away.

    A default name that was replaced, or a name that played beside this one, may well be someone
    else's, so the search stops there.
    """
    check_quiet(table)
    roster, history = table.roster, table.history
    pairs = [*roster.renames, *history.renames()]
    known = (*roster.names, *roster.regulars, *roster.birthdays, *game_names(table))
    known += tuple(each for pair in pairs for each in pair)
    if name_key(name) not in map(name_key, known) and not history.games_of(name):
        raise Refused(f"Nobody called {name} is in the history, the line-up or the regulars.")
    anyones = set(map(name_key, (*GUEST_NAMES, *BOT_NAMES)))
    beside = set(map(name_key, history.companions(name)))
    found: dict[str, OtherName] = {}
    waiting = [name_key(name)]
    while waiting:
        key = waiting.pop()
        for old, new in pairs:
            other = {name_key(old): new, name_key(new): old}.get(key, name)
            if (next_key := name_key(other)) != name_key(name) and next_key not in found:
                theirs = name_key(old) not in anyones and next_key not in beside
                found[next_key] = OtherName(other, theirs, len(history.games_of(other)))
                waiting += [next_key] * theirs
    return list(found.values())


def anonymise(table: Table, name: str, also: Collection[str] | None = None) -> None:
    """Under this name and `also` some of its other names: by default, those that seem theirs."""
    others = other_names(table, name)
    names = [name, *(o.name for o in others if (o.theirs if also is None else o.name in also))]
    keys, roster = set(map(name_key, names)), _unlinked(table.roster, names)
    for each in (*names, *roster.names, *roster.phones.values()):
        if name_key(each) in keys:
            roster = roster.forgetting(each).without(each).with_phone(each, None)
    moves = table.game.moves if table.game else ()
    on_table = (*game_names(table), *(move.player for move in moves if isinstance(move, Rename)))
    put_away = not keys.isdisjoint(map(name_key, on_table))
    with table.changed.once():
        with table.tidying(roster, put_away):
            table.history.anonymise(names)
        table.backups.want(alone=True)
        for phone, claim in list(table.claims.items()):
            if name_key(claim.name) in keys:
                table.set_claim(phone, None)
