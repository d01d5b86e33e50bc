"""Who the table's cards are for: its language, and whether children are playing.

`store/choosing.py` says which packs are then in play.
"""

from msgspec.structs import replace

from appledial.errors import Refused, retry_after_repair
from appledial.shelf.packs import edit_shelf
from appledial.store import choosing
from appledial.table.table import Table
from appledial_languages import NOTHING, Message, codes, msg


def set_language(table: Table, code: str) -> None:
    check_language(code)
    with table.changed.batch():
        if table.game and table.game.rules.dealt and code != table.settings.language.code:
            _keep_adult_packs_out(table)
        _prefer(table, NOTHING, language=code)


@retry_after_repair
def _keep_adult_packs_out(table: Table) -> None:
    """If Family is the table's choice, tick it so. A rematch skips the lobby's list of packs."""
    built_in = [pack for pack in table.packs.listings if pack.builtin]
    wanted = [pack for pack in built_in if choosing.is_wanted(pack, table.packs.audience)]
    if any(pack.is_family for pack in wanted):
        with edit_shelf(table) as packs:
            for pack in built_in:
                packs.choose(pack.id, pack in wanted)


def check_language(code: str) -> None:
    if code not in codes():
        raise Refused(msg("The table does not have that language."))


def set_children(table: Table, on: bool) -> None:
    news = NOTHING
    if table.game and table.game.rules.dealt:  # Even a finished game can be reopened.
        if on:
            news = msg("Cards for children start with the next game. This game keeps its cards.")
        else:
            news = msg("Cards for adults may be back in the next game. This game keeps its cards.")
    _prefer(table, news, children=on)


@retry_after_repair
def _prefer(table: Table, announcement: Message, **changes: object) -> None:
    """As `Settings.prefer`, but the packs in play change in the same transaction."""
    preferences = replace(table.settings.preferences, **changes)
    if preferences == table.settings.preferences:
        return
    with table.changed.batch():
        with edit_shelf(table):
            table.database.save_setting("preferences", preferences)
            choosing.update_all(table.database)
        table.settings.reload()
        table.announcer.say(announcement)
