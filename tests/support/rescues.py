"""A table that cannot start, with a simulated dial, in virtual time."""

from contextlib import closing
from datetime import datetime
from random import Random

import pytest

from appledial.dial.rescue import Rescue, Site
from appledial.errors import Obstructed
from appledial.store.database import Database
from appledial.table.table import Table
from appledial.testing.knob import select
from appledial.web import server
from appledial_firmware.sim import SimulatedDial
from tests.support.finished_games import poisoning, store


def with_two_backups(folder):
    """Of one game at 20:00, and of two at 21:00."""
    with closing(Database(folder)) as database:
        table = Table(database, Random(1))
        for hour in (20, 21):
            store(database, [poisoning()])
            table.backups.add(datetime(2026, 12, 27, hour))
    return folder


class Rescued:
    def __init__(self, folder, port=0):
        self.games = None
        """How many the table had, once it could start."""
        with pytest.raises(Obstructed) as why:
            self._try_out(Site(folder, port))
        self.rescue = Rescue(Site(folder, port), why.value, self._try_out)
        self.dial = SimulatedDial(self.rescue, can_power_off=True)

    def _try_out(self, site):
        with closing(Database(site.data)) as database, server.listen(site.port, lan=False):
            self.games = len(Table(database, Random(1)).history.games())

    def wait(self, seconds):
        for _ in range(seconds):
            if not self.rescue.working_site and (job := self.rescue.next_job(self.dial.now)):
                self.rescue.finish_job(job, job())
            self.dial.wait(1)

    def text(self):
        self.dial.settle()
        return self.dial.text()

    def press(self):
        self.dial.press()
        self.wait(1)

    def choose(self, *labels):
        for label in labels:
            select(self.dial, label)
        self.wait(1)
