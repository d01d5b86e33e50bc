"""Putting another name on a seat, either for the same person or for someone else.

`table/belongings.py` explains the difference. For a seat in the current game, a rename is a move in
the record, and so can be undone.
"""

from appledial.games import seats
from appledial.games.names import check_free, name_key, typed_name
from appledial.players.seating import check_seated, names_in_game
from appledial.store.roster import Roster
from appledial.table.table import Table
from appledial.wording import notices
from appledial_languages import NOTHING, Message


def check_new_name(table: Table, old: str, typed: str) -> None:
    """Refuse if the new name is taken, or if `old` has no seat."""
    taken = [name for name in (*table.roster.names, *names_in_game(table)) if name != old]
    check_free(typed_name(typed), taken)
    if not _is_in_game(table, old):
        check_seated(table.roster, old)


def same_person_question(table: Table, old: str, typed: str) -> Message:
    """The question to show about whether this is the same person. Empty if none is needed."""
    new = typed_name(typed)
    if name_key(new) == name_key(old):
        return NOTHING
    belongings = table.belongings
    in_game = _is_in_game(table, old)
    has_phone_to_lose = not in_game and old in table.roster.phones.values()
    if not has_phone_to_lose and not belongings.has_any(old):
        return NOTHING
    if belongings.can_move_without_merging(old, new):
        return notices.ask_if_same_person(old, new, in_game)
    # The new name has belongings, so "the same person" would merge the two. That is not offered in
    # a game, because a rename there can be undone and a merge cannot. Nor is it offered for two
    # names that have played in one game, which must be two people.
    if in_game or belongings.have_played_together(old, new):
        return NOTHING
    return notices.same_as_regular(old, new)


def rename(table: Table, old: str, typed: str, same_person: bool = False) -> None:
    """The host's or the dial's rename. `same_person` answers `same_person_question`, if asked."""
    check_new_name(table, old, typed)
    new = typed_name(typed)
    if not same_person_question(table, old, typed):
        # Nobody was asked. A name that the table has never known is taken to correct the old one.
        same_person = name_key(new) == name_key(old) or _is_unknown(table, new)
    if same_person:
        rename_person(table, old, new)
    elif _is_in_game(table, old):
        rename_seat(table, old, new, table.roster)  # The seat keeps its phone, to finish the game.
    else:
        rename_seat(table, old, new, table.roster.with_phone(old, None))


def rename_person(table: Table, old: str, new: str) -> None:
    """Rename the seat, and the person's belongings with it."""
    if new == old:
        return
    if _is_in_game(table, old):
        table.play(seats.Rename(old, new))
    else:
        table.rename_person(old, new)


def rename_seat(table: Table, old: str, new: str, roster: Roster) -> None:
    """Rename the seat alone. `roster` is the table's, with any other changes to save with it."""
    if new == old:
        return
    if not table.belongings.has_any(old):  # Do not remember a mistyped name as a regular player.
        roster = roster.without_regular(old)
    if _is_in_game(table, old):
        table.play(seats.Rename(old, new, someone_else=True), roster)
    else:
        table.save_roster(roster.with_seat_renamed(old, new))


def _is_unknown(table: Table, name: str) -> bool:
    is_regular = name_key(name) in map(name_key, table.roster.regulars)
    return not is_regular and not table.belongings.has_any(name)


def _is_in_game(table: Table, name: str) -> bool:
    return table.game is not None and name in table.game.present_names
