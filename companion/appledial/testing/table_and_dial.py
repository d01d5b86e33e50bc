"""A table and a simulated dial, joined by the real link, in virtual time."""

from collections.abc import Callable
from pathlib import Path

from appledial.room.room import Room
from appledial.store.database import Database
from appledial.store.folder import FILE_NAME, LOG_NAME
from appledial_firmware.sim import SimulatedDial

_SECONDS_TO_RECONNECT = 2


class TableAndDial:
    """Keeps its games in `folder`. `open_room` is called at each start of the table."""

    def __init__(self, folder: Path, open_room: Callable[[Database], Room]) -> None:
        self._folder = folder
        self._open_room = open_room
        self.dial: SimulatedDial | None = None
        self._start_table()

    def _start_table(self) -> None:
        self.database = Database(self._folder)
        self.room = self._open_room(self.database)
        self.table = self.room.table

    def restart(self) -> None:
        """Cut the table's power, and start it again. The dial stays on."""
        self._cut_power()
        self._start_table()
        if self.dial:
            self.dial.host = self.room
            self.dial.wait(_SECONDS_TO_RECONNECT)

    def _cut_power(self) -> None:
        """Leave the files as they are at this instant.

        The database has to be closed, but SQLite then folds its log into the main file, which it
        would have no time to do in a power cut. So both files are put back as they were.
        """
        paths = (self._folder / FILE_NAME, self._folder / LOG_NAME)
        contents = {path: path.read_bytes() for path in paths if path.exists()}
        self.database.close()
        for path, content in contents.items():
            path.write_bytes(content)

    def close(self) -> None:
        if self.dial:
            self.dial.close()
        self.database.close()
