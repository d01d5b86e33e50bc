"""Finding the other names that someone has played under, so that all can be made anonymous."""

from msgspec import Struct

from appledial.games.names import BOT_NAMES, check_name, guest_names, name_key
from appledial.games.seats import Rename
from appledial.table.table import Table
from appledial_languages import codes, language


class OtherName(Struct, frozen=True):
    name: str
    theirs: bool
    """False if the name may well be someone else's."""
    games: int
    """How many finished games the name was used in."""


def other_names(table: Table, name: str) -> list[OtherName]:
    """Return each name that `name` was changed from or to, directly or through other renames.

    A name that may be someone else's is listed, but its own renames are not followed. A name may be
    someone else's if the rename was marked as a change of person, if the rename replaced a default
    name such as "Pippin", or if the name has played in one game with `name`.
    """
    check_name(name)
    history = table.history
    renames = [Rename(old, new) for old, new in table.roster.renames]
    renames += history.renames()
    played_with = set(map(name_key, history.players_in_games_of(name)))
    default_keys = _default_name_keys()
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
                or name_key(rename.player) in default_keys
                or name_key(other) in played_with
            )
            found.append(
                OtherName(other, theirs=not doubtful, games=len(history.game_ids_with(other)))
            )
            if not doubtful:
                to_search.append(name_key(other))
    return found


def _default_name_keys() -> set[str]:
    """The keys of the names that a table gives out. Its language may have changed since."""
    names = list(BOT_NAMES)
    for code in codes():
        names += guest_names(language(code))
    return set(map(name_key, names))


def _other_side(rename: Rename, key: str) -> str | None:
    """If one of a rename's two names has this `name_key`, return the other name."""
    if name_key(rename.player) == key:
        return rename.to
    if name_key(rename.to) == key:
        return rename.player
    return None
