"""Answering the game's prompt in a browser, and choosing which device each seat plays on."""

from appledial.errors import Refused
from appledial.games import rulebook
from appledial.store.settings import Device
from appledial.web.actions.base import Host, HostAction, Phone, PhoneAction, Text
from appledial.web.actions.lobby import GameName
from appledial_languages import msg


def _check_hosts_step(host: Host) -> None:
    if host.room.step.screen and not host.room.step.is_for_host:
        raise Refused(msg("That step is being taken on a phone."))


def _check_phones_step(phone: Phone) -> None:
    if not phone.room.step.is_for_phone_of(phone.seat_name()):
        raise Refused(msg("It is not your turn."))


class Answer(HostAction, PhoneAction):
    """Answers the step's prompt, as the dial would."""

    prompt: Text
    value: int

    def for_host(self, host: Host) -> None:
        _check_hosts_step(host)
        host.room.step.answer(self.prompt, self.value)

    def for_phone(self, phone: Phone) -> None:
        _check_phones_step(phone)
        phone.room.step.answer(self.prompt, self.value)


class OfferTo(HostAction, PhoneAction):
    """Offers the apple straight from its reel, which saves a browser the step of hiding it."""

    prompt: Text
    name: Text

    def for_host(self, host: Host) -> None:
        _check_hosts_step(host)
        host.room.step.offer_from_reel(self.prompt, self.name)

    def for_phone(self, phone: Phone) -> None:
        _check_phones_step(phone)
        phone.room.step.offer_from_reel(self.prompt, self.name)


class Lift(HostAction, PhoneAction):
    """Uncovers a secret step on this page, and covers it on every other."""

    def for_host(self, host: Host) -> None:
        _check_hosts_step(host)
        host.room.step.lift_cover(host.viewer)

    def for_phone(self, phone: Phone) -> None:
        _check_phones_step(phone)
        phone.room.step.lift_cover(phone.viewer)


class Cover(HostAction, PhoneAction):
    def for_host(self, host: Host) -> None:
        host.room.step.close_cover(host.viewer)

    def for_phone(self, phone: Phone) -> None:
        phone.room.step.close_cover(phone.viewer)


class Pause(HostAction):
    """Stops the bots and the answer clock while a form on this page hides the game."""

    on: bool

    def for_host(self, host: Host) -> None:
        host.room.pauses.set_for_page(host.viewer, self.on)


class Use(HostAction):
    """Moves the players who are not on phones to the dial, or to the host's screen."""

    device: Device

    def for_host(self, host: Host) -> None:
        host.room.places.share_device(self.device)


class UsePhones(HostAction):
    """Sets whether one way to play, named as in `start`, is played on phones or on the dial."""

    game: GameName
    dealt: bool
    on: bool
    real_dials: bool = False

    def for_host(self, host: Host) -> None:
        rules = rulebook.find(self.game, self.dealt, self.real_dials)
        host.room.places.choose_phones(rules, self.on)


class AlwaysOnPhone(PhoneAction):
    """Sets whether this seat plays on its phone even when the table passes the dial."""

    on: bool

    def for_phone(self, phone: Phone) -> None:
        name = phone.seat_name()
        phone.room.places.keep_to_phone(name, phone.id, self.on)


class FlatPhone(HostAction):
    """Says that a player's phone has a flat battery, so that they play without it."""

    name: Text

    def for_host(self, host: Host) -> None:
        host.room.places.set_flat(self.name, flat=True)


class Charged(PhoneAction):
    """Undoes `flat-phone`, so that the player can play on this phone again."""

    def for_phone(self, phone: Phone) -> None:
        phone.room.places.set_flat(phone.seat_name(), flat=False)
