"""Undoing, correcting and ending the game on the table.

An action whose name begins with `Weigh` changes nothing. It fetches the question that the page
should ask before it sends the real action.
"""

from appledial.games import seats
from appledial.games.rotten import dealt_moves, real_cards, scoring
from appledial.players import phone_seats, renaming, seating
from appledial.table import mending
from appledial.views.host_shapes import Giving, Weighed
from appledial.web.actions.base import Host, HostAction, Number, Phone, PhoneAction, Text
from appledial_languages import NOTHING


class Undo(HostAction):
    mark: Number
    """The table's revision when the page offered the undo."""

    def for_host(self, host: Host) -> None:
        host.table.undo(self.mark)


class Void(HostAction):
    round_key: Text

    def for_host(self, host: Host) -> None:
        host.table.current().check_round(self.round_key)
        host.table.play(seats.Void())


class Stop(HostAction):
    def for_host(self, host: Host) -> None:
        host.table.play(seats.Stop())


class PlayOn(HostAction, PhoneAction):
    """Brings back the player whose leaving ended the game, and so reopens the game."""

    def for_host(self, host: Host) -> None:
        seating.play_on(host.table)

    def for_phone(self, phone: Phone) -> None:
        phone_seats.check_can_play_on(phone.table, phone.id)
        seating.play_on(phone.table)


class Correct(HostAction):
    name: Text
    points: seats.Score | None = None
    poison: seats.Score | None = None
    eden_used: bool | None = None

    def for_host(self, host: Host) -> None:
        host.table.play(seats.Correct(self.name, self.points, self.poison, self.eden_used))


class WeighCorrection(HostAction):
    """For the form that corrects a player's scores and name. Refuses a name that cannot be used."""

    name: Text
    to: Text
    points: seats.Score | None = None
    poison: seats.Score | None = None

    def for_host(self, host: Host) -> Weighed:
        table = host.table
        same_person = NOTHING
        if self.to != self.name:
            renaming.check_new_name(table, self.name, self.to)
            same_person = renaming.same_person_question(table, self.name, self.to)
        question = mending.question(table, seats.Correct(self.name, self.points, self.poison))
        cost = question.cost if question else NOTHING
        return Weighed(cost, same_person)


class Give(HostAction):
    """Corrects who won a round. With no name, Steve won it."""

    round: Number
    to: Text | None = None

    def for_host(self, host: Host) -> None:
        host.table.play(scoring.Give(self.round, self.to))


class WeighGiving(HostAction):
    """The result has a question for each player that this round can be given to."""

    round: Number

    def for_host(self, host: Host) -> list[Giving]:
        givings = []
        for move in mending.ways_to_give(host.table, self.round):
            question = mending.question(host.table, move)
            if question:
                givings.append(Giving(move.to, question))
        return givings


class MakePicker(HostAction):
    name: Text

    def for_host(self, host: Host) -> None:
        host.table.play(scoring.MakePicker(self.name))


class ClaimEden(HostAction):
    """With real cards, notes that a player has used their Garden of Eden."""

    name: Text

    def for_host(self, host: Host) -> None:
        host.table.play(real_cards.Eden(self.name))


class Skip(HostAction):
    """With dealt cards, passes over the Picker, or a player whose answer is awaited."""

    round_key: Text
    name: Text

    def for_host(self, host: Host) -> None:
        host.table.current().check_round(self.round_key)
        host.table.play(dealt_moves.Skip(self.name))
