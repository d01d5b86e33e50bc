"""What every page action is built from: its base classes, its sender, and the limits on fields."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from appledial.errors import retry_after_repair
from appledial.players import phone_seats
from appledial.room.room import Room

LONGEST_TEXT = 200
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Number = Annotated[int, Meta(ge=0, le=2**53)]


class Host:
    """The host's page that sent an action."""

    def __init__(self, room: Room, viewer: object) -> None:
        self.room = room
        self.table = room.table
        self.viewer = viewer

    @retry_after_repair
    def perform(self, action: "HostAction") -> object:
        return action.for_host(self)


class Phone:
    """The phone's page that sent an action. Its cookie, not the message, says whose seat it has."""

    def __init__(self, room: Room, id: str, viewer: object) -> None:
        self.room = room
        self.table = room.table
        self.id = id
        self.viewer = viewer

    def seat_name(self) -> str:
        """Refuses if the phone has no seat."""
        return phone_seats.name_of(self.table, self.id)

    @retry_after_repair
    def perform(self, action: "PhoneAction") -> object:
        return action.for_phone(self)


def _kebab_case(name: str) -> str:
    return "-".join(re.findall("[A-Z][a-z]*", name)).lower()


class Action(Struct, kw_only=True, tag_field="do", tag=_kebab_case):
    ref: Number = 0
    """Chosen by the page, and sent back in the reply."""


class HostAction(Action):
    def for_host(self, host: Host) -> object:
        """Carry out the action. Whatever this returns is the reply's `result`."""
        raise NotImplementedError


class PhoneAction(Action):
    def for_phone(self, phone: Phone) -> object:
        """Carry out the action. Whatever this returns is the reply's `result`."""
        raise NotImplementedError


class Ping(HostAction, PhoneAction):
    """Only asks for a reply, which tells a page that its socket is alive. Any page may send it."""

    def for_host(self, host: Host) -> None:
        pass

    def for_phone(self, phone: Phone) -> None:
        pass
