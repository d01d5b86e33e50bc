"""Looking after the history: its dates, deleting a game, and making someone anonymous."""

from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta

from appledial.table.tonight import set_clock
from appledial.upkeep import other_names
from appledial.web.actions.base import Host, HostAction, Number, Text


class SetClock(HostAction):
    """Tells a standalone dial the time. A laptop ignores it, having a clock of its own."""

    seconds: Annotated[int, Meta(ge=0, le=2**33)]
    """The host's local time, as seconds since 1970 began in the host's time zone."""

    def for_host(self, host: Host) -> None:
        if host.room.address.standalone:
            set_clock(host.table, datetime(1970, 1, 1) + timedelta(seconds=self.seconds))


class DeleteGame(HostAction):
    game: Number

    def for_host(self, host: Host) -> None:
        host.table.delete_game(self.game)


class OtherNames(HostAction):
    """Changes nothing. The result lists the other names that `anonymise` can take out too."""

    name: Text

    def for_host(self, host: Host) -> list[other_names.OtherName]:
        host.room.anonymiser.check_allowed()
        return other_names.other_names(host.table, self.name)


class Anonymise(HostAction):
    name: Text
    also: tuple[Text, ...] | None = None
    """The person's other names, to take out too. If left out, those that seem to be theirs."""

    def for_host(self, host: Host) -> None:
        host.room.anonymiser.anonymise(self.name, self.also)


class AnswerForCopies(HostAction):
    """Deletes or keeps the copies of the database that `anonymise` could not rewrite."""

    delete: bool

    def for_host(self, host: Host) -> None:
        host.room.anonymiser.decide_about_copies(self.delete)


class AcknowledgeRepair(HostAction):
    """Takes down the notice that says what a repair of the database lost."""

    def for_host(self, host: Host) -> None:
        host.table.settings.acknowledge_losses()
