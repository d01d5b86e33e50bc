"""Putting another name on a seat, for the same person or for someone else. See `people.py`.

For a seat in the game on the table it is a move in the record, which can be undone.
"""

from appledial.games import seats
from appledial.games.names import check_free, name_key, typed_name, unused
from appledial.players.seating import check_seated, game_names
from appledial.store.roster import Roster
from appledial.table.table import Table
from appledial.wording import announcements


def check(table: Table, name: str, typed: str) -> None:
    others = (other for other in (*table.roster.names, *game_names(table)) if other != name)
    check_free(typed_name(typed), others)
    if not _in_game(table, name):
        check_seated(table.roster, name)


def question(table: Table, name: str, typed: str) -> str:
    """Whether the new name is the same person's. Nothing, if the table can tell or need not."""
    new = typed_name(typed)
    people = table.people
    in_game = _in_game(table, name)
    has_phone_to_lose = not in_game and name in table.roster.phones.values()
    if name_key(new) == name_key(name) or not (has_phone_to_lose or people.has_belongings(name)):
        return ""
    if people.can_take_name(name, new):
        return announcements.same_person(name, new, in_game)
    # Putting two people's games together cannot be undone, as a move in a game must be.
    if in_game or people.have_played_together(name, new):
        return ""
    return announcements.SAME_AS_REGULAR.format(old=name, new=new)


def rename(table: Table, name: str, typed: str, same_person: bool = False) -> None:
    """For the host or the dial. `same_person` is the answer to `question`, if it had one."""
    check(table, name, typed)
    new = typed_name(typed)
    if not question(table, name, typed):
        same_person = name_key(new) == name_key(name) or _is_new_here(table, new)
    if same_person:
        rename_person(table, name, new)
    elif _in_game(table, name):
        rename_seat(table, name, new, table.roster)  # Its phone plays on.
    else:
        rename_seat(table, name, new, table.roster.with_phone(name, None))


def _is_new_here(table: Table, name: str) -> bool:
    return bool(unused([name], table.roster.regulars)) and not table.people.has_belongings(name)


def rename_person(table: Table, old: str, new: str) -> None:
    if new == old:
        return
    if _in_game(table, old):
        table.play(seats.Rename(old, new))
    else:
        table.rename_person(old, new)


def rename_seat(table: Table, old: str, new: str, roster: Roster) -> None:
    if new == old:
        return
    if not table.people.has_belongings(old):  # Or each slip of the thumb would stay a regular.
        roster = roster.forgetting(old)
    if _in_game(table, old):
        table.play(seats.Rename(old, new, someone_else=True), roster)
    else:
        table.save_roster(roster.renaming_seat(old, new))


def _in_game(table: Table, name: str) -> bool:
    players = table.game.state.players if table.game else ()
    return any(player.name == name and player.present for player in players)
