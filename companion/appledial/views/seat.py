"""What one phone may know, and the step as any one browser may see it."""

from appledial.games.rotten import birthdays
from appledial.room import Room
from appledial.views.by_game import with_secrets
from appledial.views.shapes import SeatView, StepView
from appledial_firmware.protocol import is_secret


def step_view(room: Room, viewer: object) -> StepView | None:
    prompt, screen = room.step.prompt, room.step.screen
    if prompt is None or screen is None:
        return None
    secret = is_secret(prompt)
    shown = not secret or room.uncovered_for(viewer)
    return StepView(prompt.id, prompt.who, secret, prompt if shown else None, screen.button)


def seat_view(room: Room, phone: str, viewer: object) -> SeatView:
    table = room.table
    if claim := table.claims.get(phone):
        return SeatView("asking", claim.name, claim.code)
    name = table.roster.phones.get(phone)
    if name is None:
        return SeatView("none")
    if name not in table.roster.names:
        return SeatView("left", name)
    day = table.roster.birthday(name)
    birthday = birthdays.spoken(day) if day else None
    step = step_view(room, viewer) if room.holds_step(name) else None
    return with_secrets(SeatView("seated", name, birthday=birthday, step=step), table.game)
