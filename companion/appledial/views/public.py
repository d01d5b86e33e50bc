"""The table page's view, which anyone may have."""

from appledial.errors import again_after_repair
from appledial.players import places
from appledial.room import Room
from appledial.table import repairs
from appledial.views.by_game import game_view
from appledial.views.shapes import Announcement, Seated, TableView
from appledial.wording import announcements


@again_after_repair
def table_view(room: Room) -> TableView:
    table, link, wifi = room.table, room.link, room.address.wifi
    with_phone = places.with_phones(table)
    away = room.on_phones - room.connected
    on_screen = places.shared(table) == "screen"
    return TableView(
        dial="unused" if on_screen else "connected" if link.connected else "disconnected",
        dial_note=room.dial_note,
        join_url=room.address.join_url(),
        lineup=[
            Seated(p.name, p.bot, p.name in with_phone, p.name in away) for p in table.roster.lineup
        ],
        announcement=Announcement(table.announced, table.announcement)
        if table.announcement
        else None,
        game=game_view(table.game, room.recap) if table.game else None,
        hand_to=_hand_to(room),
        join_note=announcements.STAY_CONNECTED.format(wifi.name) if wifi else "",
        repair=repairs.report(table.losses),
    )


def _hand_to(room: Room) -> str:
    """Only where some are on phones or hold a hand. Otherwise the headline says it all."""
    game = room.table.game
    if game is None or not (room.on_phones or game.rules.dealt):
        return ""
    names = [game.state.players[seat].name for seat in places.in_turn(room.table, room.on_phones)]
    return announcements.hand_to(names, places.shared(room.table)) if names else ""
