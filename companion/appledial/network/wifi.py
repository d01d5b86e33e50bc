"""The Wi-Fi networks that a standalone Pi knows, and moving between them, by NetworkManager."""

import asyncio
import os
from subprocess import DEVNULL, PIPE

from msgspec import Struct

_HOTSPOT = "appledial-hotspot"
"""The name that the installer gives the Pi's own network."""
_PATIENCE = "45"


class Network(Struct, frozen=True):
    uuid: str
    name: str
    own: bool
    active: bool


async def known_networks() -> tuple[Network, ...]:
    """The hotspot first. None, if NetworkManager is not there or has yet to start."""
    found = []
    listing = await _nmcli("--get-values", "UUID,TYPE,ACTIVE,NAME", "connection", "show")
    for line in (listing or "").split("\n"):
        match line.split(":", 3):
            case uuid, "802-11-wireless", active, profile:
                ssid = ("--get-values", "802-11-wireless.ssid", "connection", "show", "uuid", uuid)
                name = (await _nmcli(*ssid) or profile).strip()
                found.append(Network(uuid, name, profile == _HOTSPOT, active == "yes"))
    return tuple(sorted(found, key=lambda network: (not network.own, network.name)))


async def join(network: Network) -> bool:
    return await _nmcli("--wait", _PATIENCE, "connection", "up", "uuid", network.uuid) is not None


async def _nmcli(*arguments: str) -> str | None:
    """What it printed, or `None` if it failed. Its complaints go to the journal."""
    english = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    try:
        nmcli = await asyncio.create_subprocess_exec(
            "nmcli", "--escape", "no", *arguments, stdin=DEVNULL, stdout=PIPE, env=english
        )
    except OSError:
        return None
    printed, _ = await nmcli.communicate()
    return None if nmcli.returncode else printed.decode(errors="replace")
