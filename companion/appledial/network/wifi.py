"""The Wi-Fi networks that a standalone Pi knows, and switching between them with NetworkManager."""

import asyncio
import os
from subprocess import DEVNULL, PIPE

from msgspec import Struct

_HOTSPOT_PROFILE = "appledial-hotspot"
"""The name that the installer gives to the Pi's own network in NetworkManager."""
_SECONDS_TO_JOIN = "45"


class Network(Struct, frozen=True):
    uuid: str
    name: str
    is_hotspot: bool
    active: bool


async def known_networks() -> tuple[Network, ...]:
    """The hotspot comes first. Empty if NetworkManager is not there, or has yet to start."""
    listing = await _nmcli("--get-values", "UUID,TYPE,ACTIVE,NAME", "connection", "show")
    if listing is None:
        return ()
    networks = []
    for line in listing.split("\n"):
        match line.split(":", 3):
            case uuid, "802-11-wireless", active, profile:
                ssid = await _nmcli(
                    "--get-values", "802-11-wireless.ssid", "connection", "show", "uuid", uuid
                )
                name = (ssid or profile).strip()
                networks.append(Network(uuid, name, profile == _HOTSPOT_PROFILE, active == "yes"))
    return tuple(sorted(networks, key=lambda network: (not network.is_hotspot, network.name)))


async def join(network: Network) -> bool:
    printed = await _nmcli("--wait", _SECONDS_TO_JOIN, "connection", "up", "uuid", network.uuid)
    return printed is not None


async def _nmcli(*arguments: str) -> str | None:
    """Returns what nmcli printed, or `None` if it failed. Its errors go to the journal."""
    in_english = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    try:
        nmcli = await asyncio.create_subprocess_exec(
            "nmcli", "--escape", "no", *arguments, stdin=DEVNULL, stdout=PIPE, env=in_english
        )
    except OSError:
        return None
    printed, _ = await nmcli.communicate()
    if nmcli.returncode:
        return None
    return printed.decode(errors="replace")
