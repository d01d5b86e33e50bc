"""The table page's view, which anyone may have."""

from appledial.room import Room
from appledial.views.by_game import game_view
from appledial.views.shapes import Announcement, Seated, TableView


def table_view(room: Room) -> TableView:
    table, link = room.table, room.link
    with_phone = set(table.roster.phones.values())
    on_screen = room.device == "screen"
    return TableView(
        dial="unused" if on_screen else "connected" if link.connected else "disconnected",
        dial_note=room.dial_note,
        join_url=room.address.join_url(),
        lineup=[Seated(p.name, p.bot, p.name in with_phone) for p in table.roster.lineup],
        announcement=Announcement(table.announced, table.announcement)
        if table.announcement
        else None,
        game=game_view(table.game) if table.game else None,
    )
