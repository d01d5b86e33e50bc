"""Deleting a game, and taking a person's names out of everything in the data folder.

Someone is made anonymous in two steps. The database is rewritten at once. Its copies are rewritten
afterwards, on another thread, since there can be many. Until both are done the request is in
`Table.forgetting`, which is on disk, so a table that is killed half way takes it up again.
"""

from collections.abc import Collection, Sequence

from msgspec import Struct

from appledial.errors import Refused, again_after_repair, refusal
from appledial.games.names import BOT_NAMES, GUEST_NAMES, check_name, name_key
from appledial.games.seats import Rename
from appledial.store import aliases, anonymising, backup_files, copies
from appledial.store.anonymising import Mentions
from appledial.store.database_file import Damaged
from appledial.store.folder import FILE_NAME, drafts, explained
from appledial.table.table import Table


class OtherName(Struct, frozen=True):
    name: str
    theirs: bool
    """False if it may well be someone else's."""
    games: int


def forget_regular(table: Table, name: str) -> None:
    roster = table.roster.forgetting(name)
    # With a game under this name, its changes may yet be needed to make someone anonymous.
    table.save_roster(roster if table.history.games_of(name) else roster.without_renames_of([name]))


def delete_game(table: Table, game: int) -> None:
    """The backups are left alone, since any of them may be the only copy of something else."""
    table.history.check_finished(game)
    table.delete_game(game)
    table.database.empty_log()
    table.backups.want_after_pause()


def check_quiet(table: Table) -> None:
    """Rewriting a long history holds the table up, which must not happen in mid-game."""
    if table.playing:
        raise Refused("Making someone anonymous waits until the game in progress has ended.")


def other_names(table: Table, name: str) -> list[OtherName]:
    """Each name that this one was changed from or to, however many changes away.

    A default name that was replaced, a name that played beside this one, and one that was said to
    be someone else's may well be so, and the search stops there.
    """
    check_quiet(table)
    check_name(name)
    history = table.history
    renames = [*(Rename(old, new) for old, new in table.roster.renames), *history.renames()]
    anyones = set(map(name_key, (*GUEST_NAMES, *BOT_NAMES)))
    beside = set(map(name_key, history.companions(name)))
    found: dict[str, OtherName] = {}
    waiting = [name_key(name)]
    while waiting:
        key = waiting.pop()
        for rename in renames:
            old, new = rename.player, rename.to
            if name_key(old) == key:
                other = new
            elif name_key(new) == key:
                other = old
            else:
                continue
            other_key = name_key(other)
            if other_key != name_key(name) and other_key not in found:
                doubtful = rename.someone_else or name_key(old) in anyones or other_key in beside
                theirs = not doubtful
                found[other_key] = OtherName(other, theirs, len(history.games_of(other)))
                if theirs:
                    waiting.append(other_key)
    return list(found.values())


def anonymise(table: Table, name: str, also: Collection[str] | None = None) -> None:
    """Under this name and `also` some of its other names: by default, those that seem theirs."""
    others = other_names(table, name)
    names = (name, *(o.name for o in others if (o.theirs if also is None else o.name in also)))
    keys = set(map(name_key, names))
    game = table.game
    on_table = aliases.names_in(game.state.header, game.moves) if game else ()
    with table.changed.once(), table.forgetting.beginning(names):
        if not keys.isdisjoint(map(name_key, on_table)):
            table.clear()
        _rewrite_database(table, names)
        for phone, claim in list(table.claims.items()):
            if name_key(claim.name) in keys:
                table.set_claim(phone, None)


def resume(table: Table) -> None:
    """At a start. The last table may have been killed before it rewrote even the database."""
    for names in table.forgetting.requests:
        table.forgetting.note(Mentions(as_player=True))  # If it did, the name is not there to find.
        if refusal(again_after_repair(_rewrite_database), table, names):
            table.forgetting.give_up()
            return


def _rewrite_database(table: Table, names: Sequence[str]) -> None:
    with explained("Cannot rewrite the database"), drafts(table.folder) as draft:
        try:
            backup_files.copy_database(table.folder, draft / FILE_NAME)
            found = anonymising.anonymise(draft / FILE_NAME, names)
        except Damaged:
            raise table.database.handle_damage() from None
        table.adopt(draft / FILE_NAME, keep_old=False)
    table.forgetting.note(found)


def rewrite_copies(table: Table, names: Sequence[str]) -> tuple[Mentions, list[str]]:
    """On any thread. Give the result to `ForgettingProgress.finish`."""
    with table.backups.writing:
        return copies.anonymise_all(table.folder, names)


def answer_for_copies(table: Table, delete: bool) -> None:
    """The host's choice for the copies that could not be rewritten."""
    with table.changed.once():
        table.forgetting.answer(delete)
