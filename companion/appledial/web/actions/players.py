"""What the host does to the line-up, before a game or during one."""

from appledial.players import renaming, seating
from appledial.web.actions.base import Host, HostAction, Text
from appledial_languages import Message


class AddPlayer(HostAction):
    """Adds to the line-up, or seats a late arrival. With no name, a default one is given."""

    name: Text = ""
    bot: bool = False

    def for_host(self, host: Host) -> None:
        seating.add_player(host.table, self.name, self.bot)


class RemovePlayer(HostAction):
    name: Text

    def for_host(self, host: Host) -> None:
        seating.remove_player(host.table, self.name)


class Rename(HostAction):
    name: Text
    to: Text
    same_person: bool = False
    """The answer to the question that `weigh-correction` gave, if it gave one."""

    def for_host(self, host: Host) -> None:
        renaming.rename(host.table, self.name, self.to, self.same_person)


class SetBirthday(HostAction):
    """Ambiguous text sets nothing. The result then lists dates, to send back as `text`."""

    name: Text
    text: Text

    def for_host(self, host: Host) -> list[Message] | None:
        return seating.set_birthday(host.table, self.name, self.text)


class ForgetRegular(HostAction):
    name: Text

    def for_host(self, host: Host) -> None:
        seating.forget_regular(host.table, self.name)


class DecideClaim(HostAction, tag="settle-claim"):
    """Grants or denies a phone's request for a seat."""

    code: Text
    grant: bool

    def for_host(self, host: Host) -> None:
        host.room.claims.decide(self.code, self.grant)
