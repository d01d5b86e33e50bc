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


class Hotspot(Struct, frozen=True):
    """The Wi-Fi network that a standalone dial makes for itself."""

    name: str
    password: str

    @property
    def qr_text(self) -> str:
        from segno.helpers import make_wifi_data  # Here, so that a laptop's table starts sooner.

        return make_wifi_data(self.name, self.password, "WPA")


def lan_address() -> str:
    """The address of this machine that a phone in the room is likeliest to reach."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # The table plays on, and the dial says that there is no network.
        adapters = []
    interfaces = []
    for adapter in adapters:
        for ip in adapter.ips:
            if isinstance(ip.ip, str):  # ifaddr gives an IPv6 address as a tuple.
                interfaces.append((adapter.nice_name, ip.ip))
    return best_address(interfaces)


def best_address(interfaces: Iterable[tuple[str, str]]) -> str:
    """Choose among (interface name, IPv4 address) pairs: Wi-Fi first, anything virtual last."""

    def drawbacks(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, text = interface
        address = ip_address(text)
        virtual = bool(_VIRTUAL.search(name.lower()))
        wired = not _WIRELESS.search(name.lower())
        return address.is_loopback, address.is_link_local, virtual, wired

    _, best = min(interfaces, key=drawbacks, default=("", _LOOPBACK))
    return best


class JoinAddress:
    def __init__(
        self,
        port: int = 0,
        lan: bool = False,
        standalone: bool = False,
        hotspot: Hotspot | None = None,
        locate: Callable[[], str] = lan_address,
    ) -> None:
        self.port = port
        self.lan = lan
        """Whether other machines are let in."""
        self.standalone = standalone
        """Whether the table runs on the dial's own Pi, with no laptop to be its host."""
        self.can_switch_wifi = standalone and hotspot is not None
        self.networks: tuple[Network, ...] = ()
        """The Wi-Fi networks that a standalone dial can switch between."""
        self.moving_to: Network | None = None
        """Set by the dial's Wi-Fi menu, and cleared once the switch has been tried."""
        self.open_port_to_network: Callable[[], None] | None = None
        """Set by the server, to make it listen beyond this machine. May raise `Refused`."""
        self._hotspot = hotspot
        self._locate = locate
        self._address = _LOOPBACK
        self.look_up()

    def let_phones_in(self) -> None:
        if not self.lan and self.open_port_to_network:
            self.open_port_to_network()
        self.lan = True
        self.look_up()

    def look_up(self) -> bool:
        """Find this machine's address again. Returns whether it has changed."""
        before = self._address
        self._address = self._locate() if self.lan else _LOOPBACK
        return self._address != before

    @property
    def hotspot(self) -> Hotspot | None:
        """The table's own Wi-Fi, unless the table is known to be on another network."""
        if any(network.is_hotspot and not network.active for network in self.networks):
            return None
        return self._hotspot

    @property
    def offline(self) -> bool:
        return self._address == _LOOPBACK

    def url(self, path: str) -> str:
        return f"http://{self._address}:{self.port}{path}"

    def local_url(self, path: str) -> str:
        """The address for a browser on the table's own machine."""
        return f"http://{_LOOPBACK}:{self.port}{path}"

    def join_url(self) -> str | None:
        return self.url("/join") if self.lan else None
