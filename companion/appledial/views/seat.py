"""What one phone may know, and the step as any one browser may see it."""

from msgspec.structs import replace

from appledial.errors import again_after_repair, refusal
from appledial.games.rotten import birthdays
from appledial.players import phone_seats, places, seating
from appledial.room import Room, needs_cover
from appledial.shelf import guest_cards
from appledial.table.table import Table
from appledial.views.by_game import add_secrets
from appledial.views.shapes import AddingView, Claimable, DoorView, SeatView, StepView
from appledial_firmware.protocol import Choose

_FACE_SECONDS, _HAND_SECONDS = 5, 30
"""A browser shows a whole hand at once, and reading it touches nothing."""


def step_view(room: Room, viewer: object) -> StepView | None:
    prompt, screen = room.step.prompt, room.step.screen
    if prompt is None or screen is None:
        return None
    secret = needs_cover(prompt)
    shown = not secret or room.uncovered_for(viewer)
    said = replace(prompt, caption=screen.undialled or prompt.caption) if shown else None
    seconds = _HAND_SECONDS if isinstance(prompt, Choose) else _FACE_SECONDS
    return StepView(prompt.id, prompt.who, secret, said, screen.button, screen.quotes, seconds)


@again_after_repair
def seat_view(room: Room, phone: str, viewer: object) -> SeatView:
    table = room.table
    name = table.roster.phones.get(phone)
    if name is None or name not in table.roster.names:
        if claim := phone_seats.open_claims(table).get(phone):
            return SeatView("asking", claim.name, claim.code, _granting(room, claim.name))
        return SeatView("left" if name else "none", name, door=_door(table, phone, name))
    day = table.roster.birthday(name)
    birthday = birthdays.spoken(day) if day else None
    step = step_view(room, viewer) if room.holds_step(name) else None
    on_phone = name in room.on_phones
    can_rename = not refusal(phone_seats.check_renaming, table, name)
    view = SeatView(
        "seated",
        name,
        birthday=birthday,
        can_rename=can_rename,
        step=step,
        on_phone=on_phone,
        flat=phone in table.roster.flat and _phones_wanted(table),
        elsewhere="" if on_phone else _elsewhere(room, name),
        adding=None if refusal(guest_cards.check_open, table) else _adding(table, phone),
    )
    if on_phone:
        add_secrets(view, table.game, name)
    return view


def _adding(table: Table, phone: str) -> AddingView:
    no_more = refusal(guest_cards.check_room, table, phone)
    return AddingView(guest_cards.own(table, phone), no_more, guest_cards.written(table, phone))


def _granting(room: Room, name: str) -> str:
    if room.address.standalone:
        return f"Hold the dial's knob down, choose “Give a seat”, and find this code beside {name}."
    return f"The host sees this code beside your request for the seat of {name}."


def _phones_wanted(table: Table) -> bool:
    return not table.playing or places.phones_chosen(table, table.current().rules)


def _door(table: Table, phone: str, own: str | None) -> DoorView:
    def seat(name: str) -> Claimable:
        if name not in table.roster.names:
            return Claimable(name, "left the table")
        return Claimable(name, "on another phone" if name in table.roster.phones.values() else "")

    note = ""
    if claim := table.claims.get(phone):
        denied = f"The host did not give you the seat of {claim.name}. Ask why, or try again."
        note = denied if claim.denied else f"Nobody called {claim.name} is at the table now."
    return DoorView(
        note=note,
        no_room=seating.no_room(table),
        no_return=refusal(phone_seats.check_sitting, table, own) if own else "",
        seats=[seat(name) for name in phone_seats.claimable(table, phone) if name != own],
        play_on=not refusal(phone_seats.check_playing_on, table, phone),
    )


def _elsewhere(room: Room, name: str) -> str:
    game = room.table.game
    if game is None or name not in (game.state.players[seat].name for seat in game.state.awaited):
        return ""
    if places.shared(room.table) == "screen":
        return "Make your move on the host's screen."
    if not room.link.connected:
        return "The dial is disconnected. Plug it in, or ask the host to play on screen."
    return "Take the dial: your move is made there."
