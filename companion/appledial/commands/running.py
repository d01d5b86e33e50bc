"""The event loops of `appledial play`: one for a running table, and one for a rescue.

A rescue is what a standalone dial shows when its table cannot start: the cause, and some cures.
"""

import asyncio
import socket
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, closing

from appledial.commands import awake, chores, network_changes
from appledial.dial.connection import Connection
from appledial.dial.rescue import Rescue, Site
from appledial.room.room import Room
from appledial.table.in_use import IDLE_AFTER
from appledial.web import server
from appledial.web.app import Routes
from appledial.web.connections import Connections
from appledial_firmware.protocol import RETRY

Checks = list[Callable[[], None]]
"""Health checks and then the watchdog's feed, which `_tick` calls in order on every pass.

One that raises skips the rest, and ends the event loop.
"""
Job = Coroutine[None, None, None]


async def run_room(
    room: Room, dial_url: str | None, listener: socket.socket, checks: Checks
) -> None:
    with ExitStack() as stack:
        emulator = None
        if room.sim:
            from appledial.web.emulator import Emulator  # It imports Pillow, gpiozero and luma.

            emulator = Emulator(room)
            emulator.dial.start()
            stack.callback(emulator.dial.close)
            dial_url = emulator.dial.url
            checks = [emulator.dial.check, *checks]
        connections = Connections(Routes(room, emulator).app())
        wake = asyncio.Event()
        used = asyncio.Event()
        stopping = asyncio.Event()
        # Watchers are called in the order added, and `Routes` has added the pages' already. So a
        # change goes to the pages before `_tick` wakes and makes the dial's threads busy.
        room.table.changed.watch(wake.set)
        room.table.changed.watch(used.set)
        background = [
            _tick(room, dial_url, room.places.has_dial, wake, checks),
            connections.sweep(),
            network_changes.follow(room),
            chores.run(room),
            awake.keep_while_used(used, IDLE_AFTER),
        ]
        serving = server.serve(connections, listener, room.address, stopping)
        await _run_together(serving, stopping, background)


async def run_rescue(rescue: Rescue, dial_url: str | None, checks: Checks) -> Site:
    """Show the rescue on the dial until a cure works. Return where the table can now start."""
    loop = asyncio.get_running_loop()
    stopping = asyncio.Event()

    async def try_cures() -> None:
        while not rescue.working_site and not stopping.is_set():
            await asyncio.sleep(RETRY)
            job = rescue.next_job(loop.time())
            if job:
                rescue.finish_job(job, await asyncio.to_thread(job))

    ticking = _tick(rescue, dial_url, has_dial=True, wake=asyncio.Event(), checks=checks)
    await _run_together(try_cures(), stopping, [ticking])
    assert rescue.working_site
    return rescue.working_site


async def _run_together(main: Job, stopping: asyncio.Event, background: list[Job]) -> None:
    """Run `main` to its end, beside background jobs that never end by themselves.

    If one of those fails, `stopping` is set so that `main` can end, and the error is raised.
    """
    tasks = [asyncio.create_task(job) for job in background]
    for task in tasks:
        task.add_done_callback(lambda _: stopping.set())
    try:
        await main
        for task in tasks:
            if task.done():
                task.result()  # Raises the task's error.
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _tick(
    peer: Room | Rescue, dial_url: str | None, has_dial: bool, wake: asyncio.Event, checks: Checks
) -> None:
    """Drive a room or a rescue in real time: every `RETRY` seconds, and whenever `wake` is set."""
    loop = asyncio.get_running_loop()

    def receive(data: bytes) -> None:
        peer.receive(data, loop.time())
        wake.set()

    with ExitStack() as stack:
        connection = None
        if has_dial:
            connection = stack.enter_context(closing(Connection(dial_url, receive, peer.lose_dial)))
            checks = [connection.check, *checks]
        while True:
            wake.clear()
            bytes_for_dial = peer.poll(loop.time())
            if connection:
                connection.send(bytes_for_dial)
            for check in checks:
                check()
            timer = loop.call_later(RETRY, wake.set)
            await wake.wait()
            timer.cancel()
