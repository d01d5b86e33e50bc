"""The table learns when one of its link's threads has died."""

import asyncio
from contextlib import closing

import pytest
from serial.tools import list_ports

from appledial.dial.connection import Connection
from appledial_firmware.watchdog import ThreadFailed


def test_an_error_that_nobody_foresaw_in_the_links_thread_is_raised_by_check(monkeypatch):
    monkeypatch.setattr(list_ports, "comports", lambda: {}["surprise"])

    async def keep_time():
        with closing(Connection(None, print, print)) as connection:
            for _ in range(2_000):
                connection.check()
                await asyncio.sleep(0.01)

    with pytest.raises(ThreadFailed, match="link thread died of the KeyError"):
        asyncio.run(keep_time())
