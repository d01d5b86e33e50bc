"""What one phone may know."""

from appledial.errors import is_accepted, retry_after_repair, why_refused
from appledial.games.rotten import birthdays
from appledial.players import phone_seats, seating
from appledial.players.claims import Claim
from appledial.room.room import Room
from appledial.shelf import guest_cards
from appledial.table import guesses
from appledial.table.table import Table
from appledial.views.by_game import add_secrets
from appledial.views.shapes import AddingView, Claimable, DoorView, GuessView, SeatView
from appledial.views.step import step_view
from appledial.wording.slides import PHONE_OFFER
from appledial_languages import NOTHING, Message, msg


@retry_after_repair
def seat_view(room: Room, phone: str, viewer: object) -> SeatView:
    name = room.table.roster.phones.get(phone)
    if name is not None and name in room.table.roster.names:
        return _seated_view(room, phone, name, viewer)
    claim = room.claims.pending().get(phone)
    if claim:
        return SeatView("asking", claim.name, claim.code, _how_to_grant(room, claim.name))
    door = _door_view(room, phone, name)
    if name:
        return SeatView("left", name, door=door)
    return SeatView("none", door=door)


def _seated_view(room: Room, phone: str, name: str, viewer: object) -> SeatView:
    table = room.table
    view = SeatView(
        "seated",
        name,
        can_rename=is_accepted(phone_seats.check_can_rename, table, name),
        on_phone=name in room.places.on_phones(),
        flat=phone in table.roster.flat_phones and _is_wanted(room, phone),
        always_on_phone=phone in table.roster.always_on_phone,
    )
    if offer := guesses.open_offer(table.game, name):
        view.guess = GuessView(offer, guesses.own_guess(table, name, offer))
    if room.lesson.is_offered_to(name) and not room.answer_clock.limit:
        view.lesson_offer = PHONE_OFFER
    birthday = table.roster.birthday(name)
    if birthday:
        view.birthday = birthdays.in_words(birthday)
    # The first test only spares every seat a refusal, which is slow, at every move.
    if not table.playing and is_accepted(guest_cards.check_adding_allowed, table):
        view.adding = _adding_view(table, phone)
    if view.on_phone:
        add_secrets(view, table.game, name)
        if room.step.is_for_phone_of(name):
            view.step = step_view(room.step, viewer)
    else:
        view.elsewhere = _where_to_move(room, name)
    return view


def _is_wanted(room: Room, phone: str) -> bool:
    """False only during a game that this phone would not be played on, even if it were charged."""
    table = room.table
    if not table.playing or phone in table.roster.always_on_phone:
        return True
    return room.places.phones_chosen(table.current().rules)


def _adding_view(table: Table, phone: str) -> AddingView:
    return AddingView(
        cards=guest_cards.waiting_cards(table, phone),
        no_more=why_refused(guest_cards.check_limits, table, phone),
        written=guest_cards.written_answers(table, phone),
    )


def _where_to_move(room: Room, name: str) -> Message:
    """Tells a player who is not on their phone where to move. Empty unless it is their turn."""
    game = room.table.game
    if game is None or name not in game.awaited_names:
        return NOTHING
    if game.rules.dials:  # The witch plays with a real dial, and anyone may tell of the bite.
        return NOTHING
    if room.places.shared_device == "screen":
        return msg("Make your move on the host's screen.")
    if not room.link.connected:
        return msg("The dial is disconnected. Plug it in, or ask the host to play on screen.")
    return msg("Take the dial: your move is made there.")


def _how_to_grant(room: Room, name: str) -> Message:
    if room.address.standalone:
        return msg(
            "Hold the dial's knob down, choose “Give a seat”, and find this code beside {name}.",
            name=name,
        )
    return msg("The host sees this code beside your request for the seat of {name}.", name=name)


def _door_view(room: Room, phone: str, own_name: str | None) -> DoorView:
    """`own_name` is the seat that this phone has left, if it has left one."""
    table = room.table
    no_return = NOTHING
    if own_name:
        no_return = why_refused(phone_seats.check_can_sit, table, own_name)
    names = phone_seats.claimable_names(table, phone)
    return DoorView(
        note=_why_claim_failed(room.claims.by_phone.get(phone)),
        no_room=seating.why_no_room(table),
        no_return=no_return,
        seats=[_claimable(table, name) for name in names if name != own_name],
        play_on=is_accepted(phone_seats.check_can_play_on, table, phone),
    )


def _why_claim_failed(claim: Claim | None) -> Message:
    if claim is None:
        return NOTHING
    if claim.denied:
        return msg(
            "The host did not give you the seat of {name}. Ask why, or try again.", name=claim.name
        )
    return msg("Nobody called {name} is at the table now.", name=claim.name)


def _claimable(table: Table, name: str) -> Claimable:
    if name not in table.roster.names:
        return Claimable(name, msg("left the table"))
    if name in table.roster.phones.values():
        return Claimable(name, msg("on another phone"))
    return Claimable(name, NOTHING)
