"""What a phone does with its own seat."""

from appledial.games import seats
from appledial.players import phone_seats, seating
from appledial.table import mending
from appledial.web.actions.base import Phone, PhoneAction, Text
from appledial_languages import NOTHING, Message


class Sit(PhoneAction):
    """Takes a new seat, or takes this phone's own seat again after leaving."""

    name: Text

    def for_phone(self, phone: Phone) -> None:
        with phone.table.changed.batch():
            phone_seats.sit(phone.table, phone.id, self.name)
            phone.room.claims.withdraw(phone.id)


class Claim(PhoneAction):
    """Asks for an existing seat. The host must agree if a secret or a game is at stake."""

    name: Text

    def for_phone(self, phone: Phone) -> None:
        phone.room.claims.make(phone.id, self.name)


class Leave(PhoneAction):
    """Leaves the table, or withdraws a claim."""

    def for_phone(self, phone: Phone) -> None:
        table = phone.table
        claims = phone.room.claims
        only_asking = phone.id in claims.by_phone and not phone_seats.is_seated(table, phone.id)
        with table.changed.batch():
            if not only_asking:
                seating.remove_player(table, phone.seat_name())
            claims.withdraw(phone.id)


class WeighLeaving(PhoneAction):
    """Changes nothing. The result says what leaving would do to the game."""

    def for_phone(self, phone: Phone) -> Message:
        question = mending.question(phone.table, seats.Leave(phone.seat_name()))
        return question.cost if question else NOTHING


class NotMe(PhoneAction):
    """Gives up this phone's seat. The player stays at the table, with no phone."""

    def for_phone(self, phone: Phone) -> None:
        phone_seats.give_up(phone.table, phone.id)


class MyName(PhoneAction):
    name: Text

    def for_phone(self, phone: Phone) -> None:
        phone_seats.rename(phone.table, phone.id, self.name)


class WeighRenaming(PhoneAction):
    """Changes nothing. The result warns a regular that past games keep the old name."""

    def for_phone(self, phone: Phone) -> Message:
        return phone_seats.rename_warning(phone.table, phone.id)


class MyBirthday(PhoneAction):
    """Ambiguous text sets nothing. The result then lists dates, to send back as `text`."""

    text: Text

    def for_phone(self, phone: Phone) -> list[Message] | None:
        return seating.set_birthday(phone.table, phone.seat_name(), self.text)
