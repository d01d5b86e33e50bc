"""Where phones find the table: its address on the network, and the Wi-Fi to join first."""

import re
from collections.abc import Callable, Iterable
from ipaddress import ip_address

import ifaddr
from msgspec import Struct

from appledial.network.wifi import Network

_LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(r"^(br-|bridge|docker|tailscale|u?tun|tap|veth|virbr|wg|zt)|virtual|vm|vpn")
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless")


class Wifi(Struct, frozen=True):
    name: str
    password: str

    @property
    def code(self) -> str:
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", s) for s in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"


def lan_address() -> str:
    """The address of this machine that a phone in the room is likeliest to reach."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # The table plays on, and the dial says that there is no network.
        adapters = []
    found = [
        (adapter.nice_name, ip.ip)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return best_address(found)


def best_address(interfaces: Iterable[tuple[str, str]]) -> str:
    """Of interface names with their IPv4 addresses: Wi-Fi first, and anything virtual last."""

    def rank(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0].lower(), ip_address(interface[1])
        virtual, wireless = bool(_VIRTUAL.search(name)), bool(_WIRELESS.search(name))
        return address.is_loopback, address.is_link_local, virtual, not wireless

    return min(interfaces, key=rank, default=("", _LOOPBACK))[1]


class JoinAddress:
    def __init__(
        self,
        port: int = 0,
        lan: bool = False,
        standalone: bool = False,
        wifi: Wifi | None = None,
        locate: Callable[[], str] = lan_address,
    ) -> None:
        """A `standalone` table is on the dial's own Pi, with no laptop to be its host."""
        self.port, self.lan, self.standalone, self._hotspot = port, lan, standalone, wifi
        self.can_switch = standalone and wifi is not None
        self.networks: tuple[Network, ...] = ()
        self.moving_to: Network | None = None
        """Set by the dial's menu, and cleared once it has been tried."""
        self._locate, self._address = locate, _LOOPBACK
        self.on_letting_in: Callable[[], None] | None = None
        """Set by the server, to open its port to the network. It may refuse."""
        self.look_up()

    def let_phones_in(self) -> None:
        if not self.lan and self.on_letting_in:
            self.on_letting_in()
        self.lan = True
        self.look_up()

    def look_up(self) -> bool:
        """True if the address has changed."""
        before, self._address = self._address, self._locate() if self.lan else _LOOPBACK
        return self._address != before

    @property
    def wifi(self) -> Wifi | None:
        """The table's own network, unless it is known to be on another."""
        away = any(network.own and not network.active for network in self.networks)
        return None if away else self._hotspot

    @property
    def offline(self) -> bool:
        return self._address == _LOOPBACK

    def url(self, path: str) -> str:
        return f"http://{self._address}:{self.port}{path}"

    def join_url(self) -> str | None:
        return self.url("/join") if self.lan else None
