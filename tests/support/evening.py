"""A whole table in virtual time, built from the parts of `appledial.testing`.

Unlike `simulated_table`, it begins with no game, and lets a test reach the table's insides.
"""

from random import Random

import msgspec

from appledial.games import rulebook
from appledial.lobby import starting
from appledial.network.join_address import JoinAddress
from appledial.players import seating
from appledial.room.room import Room
from appledial.shelf.packs import add_packs
from appledial.table.table import Table
from appledial.testing import autoplay
from appledial.testing.knob import select
from appledial.testing.table_and_dial import TableAndDial
from appledial.views.host import host_view
from appledial.views.public import table_view
from appledial.views.seat import seat_view
from appledial.web import actions
from appledial.web.actions.base import Host, Phone
from appledial_firmware.sim import SimulatedDial
from tests.support.random_play import legal_move
from tests.support.reading import as_read

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli")


def labels(dial):
    dial.settle()
    return [option.label for option in dial.prompt.options]


def mends(offered):
    """The messages that a host's view, or its part for one player, offers."""
    return [mend.do for mend in offered.mends]


class Evening(TableAndDial):
    def __init__(self, folder, seed=1, dial=True, **network):
        self._network = network
        self._has_dial = dial
        self.address = "192.168.1.20"
        self.rng = Random(seed)
        super().__init__(folder, self._new_room)
        if dial:
            self.dial = SimulatedDial(self.room, seed=seed, can_power_off=True)

    def _new_room(self, database):
        table = Table(database, Random(self.rng.random()))
        address = JoinAddress(8457, locate=lambda: self.address, **self._network)
        room = Room(table, address, self._has_dial)
        self.signals = 0
        table.changed.watch(lambda: setattr(self, "signals", self.signals + 1))
        return room

    @property
    def state(self):
        return self.table.game.state

    def start(self, game="apple-dearie", names=NAMES[:3], phones=False):
        """Seat these players, the first of them first. With phones, each has one named as they."""
        for name in names:
            if phones:
                self.phone(name, "sit", name=name)
            else:
                seating.add_player(self.table, name)
        starting.start(self.table, rulebook.find(game, phones), names[0])
        return self

    def use_pack(self, pack):
        """Play with these cards alone."""
        for listing in self.table.packs.listings:
            self.host("choose-pack", pack=listing.id, chosen=False)
        add_packs(self.table, "ours.txt", (pack,))
        return self

    def choose(self, *labels):
        for label in labels:
            select(self.dial, label)

    def menu(self, *labels):
        self.dial.hold()
        self.choose(*labels)

    def play_until(self, done):
        """Let the demo's bots work the dial."""
        autoplay.play_until(done, self.room, self.dial, self.rng)

    def play_on(self, until=lambda: False):
        """Make legal moves straight on the table, to the game's end at the latest."""
        rng = Random(1)
        while self.table.playing and not until():
            self.table.play(legal_move(self.state, rng))

    def finish_forgetting(self):
        """Rewrite the copies of the database, as a running table does on a thread."""
        anonymiser = self.room.anonymiser
        while anonymiser.progress.requests:
            names = anonymiser.progress.requests[0]
            anonymiser.progress.finish_request(*anonymiser.rewrite_copies(names))

    def host(self, do, viewer="host", **fields):
        action = msgspec.convert({"do": do, **fields}, actions.FROM_HOST)
        return as_read(Host(self.room, viewer).perform(action))

    def phone(self, phone, do, **fields):
        action = msgspec.convert({"do": do, **fields}, actions.FROM_PHONE)
        self.room.places.note_seen(phone)
        return as_read(Phone(self.room, phone, viewer=phone).perform(action))

    def public(self, language="en"):
        return as_read(table_view(self.room), language)

    def host_view(self, viewer="host", language="en"):
        return as_read(host_view(self.room, viewer), language)

    def seat(self, phone, language="en"):
        return as_read(seat_view(self.room, phone, phone), language)
