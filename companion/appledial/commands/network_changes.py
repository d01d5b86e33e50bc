"""Keeping a running table's address up to date, and switching Wi-Fi when the dial asks.

Wi-Fi can come up after the table has started, or fall back to the hotspot at any time.
"""

import asyncio

from appledial.network import wifi
from appledial.room.room import Room
from appledial_languages import msg

_POLL_EVERY = 0.5
_LOOK_UP_ADDRESS_EVERY = 10.0
_LIST_NETWORKS_EVERY = 60.0
"""Seldom, because asking NetworkManager starts several processes, which is slow on a Pi Zero."""


async def follow(room: Room) -> None:
    address = room.address
    loop = asyncio.get_running_loop()
    look_up_at = loop.time()
    list_networks_at = loop.time()
    while True:
        if address.moving_to:
            await _switch(room, address.moving_to)
            address.moving_to = None
            look_up_at = loop.time()
            list_networks_at = loop.time()
        if loop.time() >= look_up_at:
            look_up_at = loop.time() + _LOOK_UP_ADDRESS_EVERY
            moved = room.look_up_address()
            list_is_stale = moved or not address.networks or loop.time() >= list_networks_at
            if address.can_switch_wifi and list_is_stale:
                list_networks_at = loop.time() + _LIST_NETWORKS_EVERY
                address.networks = await wifi.known_networks()
                room.table.changed.send()
        await asyncio.sleep(_POLL_EVERY)


async def _switch(room: Room, target: wifi.Network) -> None:
    """Join the `target` network. If that fails, go back to the old one and tell the table."""
    await asyncio.sleep(1)  # Lets the news of the move reach phones before they are cut off.
    if await wifi.join(target):
        return
    for network in room.address.networks:
        if network.active:
            await wifi.join(network)
    room.table.announcer.say(
        msg("Could not join the Wi-Fi {network}. Is it in range?", network=target.name)
    )
