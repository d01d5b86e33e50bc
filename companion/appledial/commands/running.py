"""The event loops of `appledial play`: a table with its link, pages and chores, or its rescue."""

import asyncio
import socket
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, closing

from appledial.commands import awake, chores
from appledial.dial.connection import Connection
from appledial.dial.rescue import Rescue, Site
from appledial.network import wifi
from appledial.room import Room
from appledial.table.in_use import IDLE_AFTER
from appledial.web import server
from appledial.web.app import Routes
from appledial.web.connections import Connections
from appledial_firmware.protocol import RETRY
from appledial_firmware.watchdog import Watchdog

_RELOCATE_EVERY = 10.0
_SURVEY_EVERY = 60.0
"""Asking NetworkManager takes a few processes, which a Zero feels."""
_CHORES_EVERY = 0.5

Checks = list[Callable[[], None]]
"""Each is called at every tick. One that raises ends the loop, and those after it are not run."""


async def serve(room: Room, url: str | None, listener: socket.socket, checks: Checks) -> None:
    with ExitStack() as stack:
        emulator = None
        if room.sim:
            from appledial.web.emulator import Emulator  # It brings Pillow, gpiozero and luma.

            emulator = Emulator(room)
            emulator.dial.start()
            stack.callback(emulator.dial.close)
            url, checks = emulator.dial.url, [emulator.dial.check, *checks]
        app, wake = Routes(room, emulator).app(), asyncio.Event()
        room.table.changed.watch(wake.set)  # After the pages, or the link's threads hold them up.
        clock = _keep_time(room, url, room.table.has_dial, wake, checks)
        connections = Connections(app)
        stopping = asyncio.Event()
        used = asyncio.Event()
        room.table.changed.watch(used.set)
        await _beside(
            server.serve(connections, listener, room.address, stopping),
            stopping.set,
            clock,
            connections.sweep(),
            _follow_network(room),
            chores.run(room.table),
            awake.keep_while_used(used, IDLE_AFTER),
        )


async def rescue(way_out: Rescue, url: str | None, watchdog: Watchdog) -> Site:
    loop, failed = asyncio.get_running_loop(), asyncio.Event()

    async def cure() -> None:
        while not (way_out.solved or failed.is_set()):
            await asyncio.sleep(RETRY)
            if job := way_out.job(loop.time()):
                way_out.finish(job, await asyncio.to_thread(job))

    clock = _keep_time(way_out, url, True, asyncio.Event(), [watchdog.feed])
    await _beside(cure(), failed.set, clock)
    assert way_out.solved
    return way_out.solved


async def _beside(
    main: Coroutine[None, None, None], stop: Callable[[], None], *rest: Coroutine[None, None, None]
) -> None:
    """Run `main` to its end. If one of the endless `rest` fails, `stop` it and raise that."""
    tasks = [asyncio.create_task(each) for each in rest]
    for task in tasks:
        task.add_done_callback(lambda _: stop())
    try:
        await main
        for task in filter(asyncio.Task.done, tasks):
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _keep_time(
    peer: Room | Rescue, url: str | None, has_dial: bool, wake: asyncio.Event, checks: Checks
) -> None:
    loop = asyncio.get_running_loop()

    def arrived(data: bytes) -> None:
        peer.receive(data, loop.time())
        wake.set()

    with ExitStack() as stack:
        connection = None
        if has_dial:
            connection = stack.enter_context(closing(Connection(url, arrived, peer.lose_dial)))
            checks = [connection.check, *checks]
        while True:
            wake.clear()
            due = peer.poll(loop.time())
            if connection:
                connection.send(due)
            for check in checks:
                check()
            timer = loop.call_later(RETRY, wake.set)
            await wake.wait()
            timer.cancel()


async def _follow_network(room: Room) -> None:
    """Wi-Fi can come up after the table, fall back to the hotspot, or be switched by the menu."""
    address, loop = room.address, asyncio.get_running_loop()
    due = survey_due = loop.time()
    while True:
        if target := address.moving_to:
            await asyncio.sleep(1)  # Phones are told while they can still hear.
            if not await wifi.join(target):
                for network in address.networks:
                    if network.active:
                        await wifi.join(network)
                room.table.announce(f"Could not join the Wi-Fi {target.name}. Is it in range?")
            address.moving_to = None
        if target or loop.time() >= due:
            due, moved = loop.time() + _RELOCATE_EVERY, room.relocate()
            stale = target or moved or not address.networks or loop.time() >= survey_due
            if address.can_switch and stale:
                survey_due = loop.time() + _SURVEY_EVERY
                address.networks = await wifi.known_networks()
                room.table.changed.send()
        await asyncio.sleep(_CHORES_EVERY)
