"""Finding the other names that someone has played under, so that all can be made anonymous."""

from msgspec import Struct

from appledial.games.names import BOT_NAMES, GUEST_NAMES, check_name, name_key
from appledial.games.seats import Rename
from appledial.table.table import Table

_DEFAULT_NAMES = {name_key(name) for name in (*GUEST_NAMES, *BOT_NAMES)}


class OtherName(Struct, frozen=True):
    name: str
    theirs: bool
    """False if the name may well be someone else's."""
    games: int


def other_names(table: Table, name: str) -> list[OtherName]:
    """Each name that this one was changed from or to, however many changes away.

    The search stops at a name that may be someone else's. That is so if the host said so, if the
    change replaced a default name, or if the two names have played in one game.
    """
    check_name(name)
    history = table.history
    renames = [Rename(old, new) for old, new in table.roster.renames]
    renames += history.renames()
    played_with = set(map(name_key, history.fellow_players(name)))
    found = []
    seen = {name_key(name)}
    to_search = [name_key(name)]
    while to_search:
        key = to_search.pop()
        for rename in renames:
            other = _other_side(rename, key)
            if other is None or name_key(other) in seen:
                continue
            seen.add(name_key(other))
            doubtful = (
                rename.someone_else
                or name_key(rename.player) in _DEFAULT_NAMES
                or name_key(other) in played_with
            )
            found.append(
                OtherName(other, theirs=not doubtful, games=len(history.game_ids_with(other)))
            )
            if not doubtful:
                to_search.append(name_key(other))
    return found


def _other_side(rename: Rename, key: str) -> str | None:
    if name_key(rename.player) == key:
        return rename.to
    if name_key(rename.to) == key:
        return rename.player
    return None
