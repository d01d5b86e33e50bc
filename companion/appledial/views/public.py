"""The table page's view, which anyone may have."""

from typing import Literal

from appledial.errors import retry_after_repair
from appledial.room.answer_clock import AnswerClock
from appledial.room.room import Room
from appledial.table import repairs
from appledial.views.by_game import game_view
from appledial.views.shapes import Announcement, ClockView, LessonView, Seated, TableView
from appledial.wording import notices, slides, waiting
from appledial_languages import NOTHING, Message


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
        language=table.settings.language.code,
        hand_to=_hand_to(room),
        repair=repairs.report(table.settings.losses),
        clock=_clock(room.answer_clock),
        can_nudge=bool(room.passing.able_to_move()),
    )
    announcer = table.announcer
    if announcer.text:
        view.announcement = Announcement(announcer.count, announcer.text, list(announcer.nudged))
    if room.lesson.slides:
        view.lesson = LessonView(room.lesson.slides, room.lesson.place)
    if newcomers := room.lesson.offered_to():
        view.lesson_offer = slides.offer(newcomers)
    if table.game:
        view.game = game_view(table, room.recap)
    if room.address.hotspot:
        view.join_note = notices.stay_connected(room.address.hotspot.name)
    return view


def _clock(clock: AnswerClock) -> ClockView | None:
    if not clock.limit:
        return None
    stop = clock.why_stopped
    text = waiting.CLOCK_WAITS[stop] if stop else waiting.seconds_left(clock.seconds_left)
    return ClockView(
        clock.seconds_left, clock.limit, text, running=stop is None, can_start=stop == "restart"
    )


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


def _hand_to(room: Room) -> Message:
    """Says who should take the shared device next.

    Empty if no cards are dealt and nobody is on a phone, since the headline then says it already.
    With real dials nobody needs the device, because anyone may tell the table of a bite.
    """
    game = room.table.game
    if game is None or not (game.rules.dealt or room.places.on_phones()):
        return NOTHING
    if game.rules.dials:
        return NOTHING
    names = [game.state.players[seat].name for seat in room.passing.waiting_seats()]
    if not names:
        return NOTHING
    return notices.whose_turn_on_device(names, room.places.shared_device)
