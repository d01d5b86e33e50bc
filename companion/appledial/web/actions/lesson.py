"""The slides that teach a game."""

from appledial.web.actions.base import Host, HostAction, Number, Phone, PhoneAction
from appledial.web.actions.lobby import GameName
from appledial.wording.slides import Slide


class Teach(HostAction):
    """Shows a game's slides on every screen."""

    game: GameName

    def for_host(self, host: Host) -> None:
        host.room.lesson.start(self.game)


class TurnSlide(HostAction):
    """Turns the table's slides to this place, counting from 0. Past the last, the lesson ends."""

    place: Number

    def for_host(self, host: Host) -> None:
        host.room.lesson.turn_to(self.place)


class OwnSlides(PhoneAction):
    """The result is the slides of the game on the table, for this phone alone to leaf through."""

    def for_phone(self, phone: Phone) -> tuple[Slide, ...]:
        game = phone.table.current().rules.game
        phone.room.lesson.stop_offering(game, [phone.seat_name()])
        return phone.room.lesson.slides_of(game)


class DeclineSlides(HostAction, PhoneAction):
    """The host says no for the whole table, and a phone for its own player."""

    def for_host(self, host: Host) -> None:
        game = host.table.current().rules.game
        host.room.lesson.stop_offering(game, host.table.roster.humans)

    def for_phone(self, phone: Phone) -> None:
        game = phone.table.current().rules.game
        phone.room.lesson.stop_offering(game, [phone.seat_name()])
