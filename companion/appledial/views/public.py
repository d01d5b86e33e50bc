"""The table page's view, which anyone may have."""

from typing import Literal

from appledial.errors import retry_after_repair
from appledial.room.room import Room
from appledial.table import repairs
from appledial.views.by_game import game_view
from appledial.views.shapes import Announcement, Seated, TableView
from appledial.wording import notices


@retry_after_repair
def table_view(room: Room) -> TableView:
    table = room.table
    view = TableView(
        dial=_dial_status(room),
        dial_note=room.dial_note,
        join_url=room.address.join_url(),
        lineup=_lineup(room),
        announcement=None,
        game=None,
        hand_to=_hand_to(room),
        repair=repairs.report(table.settings.losses),
    )
    if table.announcer.text:
        view.announcement = Announcement(table.announcer.count, table.announcer.text)
    if table.game:
        view.game = game_view(table.game, room.recap)
    if room.address.hotspot:
        view.join_note = notices.STAY_CONNECTED.format(room.address.hotspot.name)
    return view


def _dial_status(room: Room) -> Literal["connected", "disconnected", "unused"]:
    if room.places.shared_device == "screen":
        return "unused"
    if room.link.connected:
        return "connected"
    return "disconnected"


def _lineup(room: Room) -> list[Seated]:
    with_phones = room.places.with_phones()
    away = room.places.on_phones() - room.places.connected()
    return [
        Seated(person.name, person.bot, phone=person.name in with_phones, away=person.name in away)
        for person in room.table.roster.lineup
    ]


def _hand_to(room: Room) -> str:
    """Says who should take the shared device next.

    Empty if no cards are dealt and nobody is on a phone, since the headline then says it already.
    With real dials nobody needs the device, because anyone may tell the table of a bite.
    """
    game = room.table.game
    if game is None or not (game.rules.dealt or room.places.on_phones()):
        return ""
    if game.rules.dials:
        return ""
    names = [game.state.players[seat].name for seat in room.passing.waiting_seats()]
    if not names:
        return ""
    return notices.whose_turn_on_device(names, room.places.shared_device)
