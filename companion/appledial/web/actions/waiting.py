"""What people can do while the game waits for somebody else."""

from appledial.players import nudging
from appledial.store.settings import OfferKey
from appledial.table import bot_moves, guesses
from appledial.web.actions.base import Host, HostAction, Phone, PhoneAction


class Guess(PhoneAction):
    """Guesses whether the apple on offer is sweet."""

    offer: OfferKey
    sweet: bool

    def for_phone(self, phone: Phone) -> None:
        guesses.make(phone.table, phone.seat_name(), self.offer, self.sweet)


class Nudge(HostAction):
    def for_host(self, host: Host) -> None:
        nudging.nudge(host.table, host.room.passing)


class StartClock(HostAction, PhoneAction):
    """Lets the answer clock run again after a restart."""

    def for_host(self, host: Host) -> None:
        host.room.start_clock()

    def for_phone(self, phone: Phone) -> None:
        phone.seat_name()  # Refuses a phone with no seat.
        phone.room.start_clock()


class SkipToEnd(HostAction, PhoneAction):
    """Plays the game out at once, if only bots are left in it."""

    def for_host(self, host: Host) -> None:
        bot_moves.skip_to_end(host.table)

    def for_phone(self, phone: Phone) -> None:
        phone.seat_name()  # Refuses a phone with no seat.
        bot_moves.skip_to_end(phone.table)
