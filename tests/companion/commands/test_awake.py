"""The laptop stays awake while the table is in use. The desktop is simulated, below wakepy."""

import asyncio
import signal
import sys

import pytest

from appledial.commands import awake
from tests.support.processes import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it simulates a Linux desktop")


@pytest.fixture
def bus(monkeypatch):
    from tests.support.desktop import desktop

    with desktop(monkeypatch) as running:
        yield running


def test_a_table_asks_to_stay_awake_until_ctrl_c_and_is_quiet_with_no_desktop(
    serve, bus, monkeypatch
):
    with monkeypatch.context() as environment:
        environment.delenv("DBUS_SESSION_BUS_ADDRESS")
        headless = serve("--no-dial")
    bus.answering.clear()
    laptop = serve("--no-dial")
    eventually(lambda: bus.asked == ["Inhibit"])
    laptop.table()  # The desktop has yet to answer.
    bus.answering.set()
    for server in (laptop, headless):
        server.table()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert server.errors() == ""
    assert bus.asked == ["Inhibit", "UnInhibit"]


def test_an_idle_table_lets_the_laptop_sleep_until_it_is_used_again(bus):
    async def evening():
        used = asyncio.Event()
        keeping = asyncio.create_task(awake.keep_while_used(used, idle_after=1))
        await asyncio.to_thread(eventually, lambda: bus.asked == ["Inhibit", "UnInhibit"])
        for _ in range(30):
            used.set()
            await asyncio.sleep(0.05)
        assert "UnInhibit" not in bus.asked[2:]
        await asyncio.to_thread(eventually, lambda: bus.asked[2:] == ["Inhibit", "UnInhibit"])
        keeping.cancel()

    asyncio.run(evening())
