"""The ways in: the join address, the Wi-Fi code, the host key and the one-use pairing code."""

import re
import secrets
from collections.abc import Callable, Iterable
from ipaddress import ip_address

import ifaddr
from msgspec import Struct

_LOOPBACK = "127.0.0.1"
_PAIRING_TRIES = 5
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


class Door:
    def __init__(
        self,
        key: str,
        port: int = 0,
        lan: bool = False,
        standalone: bool = False,
        wifi: Wifi | None = None,
        locate: Callable[[], str] = lan_address,
    ) -> None:
        self.key, self.port, self.lan, self.standalone, self.wifi = key, port, lan, standalone, wifi
        self._locate = locate
        self._address = locate() if lan else _LOOPBACK
        self._code: str | None = None
        self._tries = 0
        self._paired = False

    def relocate(self) -> bool:
        """Look the address up again, as Wi-Fi can come up after the table. True if it changed."""
        before, self._address = self._address, self._locate() if self.lan else _LOOPBACK
        return self._address != before

    @property
    def offline(self) -> bool:
        return self._address == _LOOPBACK

    def join_url(self) -> str | None:
        return f"http://{self._address}:{self.port}/join" if self.lan else None

    def host_url(self) -> str:
        return f"http://{_LOOPBACK}:{self.port}/host?key={self.key}"

    def is_key(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self.key.encode())

    def pairing_url(self) -> str | None:
        """The link that makes one phone a host; `None` once one has used it."""
        if self._paired:
            return None
        if self._code is None:
            self._code, self._tries = secrets.token_hex(5), 0
        return f"http://{self._address}:{self.port}/pair/{self._code}"

    def pair(self, given: str) -> bool:
        if self._code is None:
            return False
        self._paired = secrets.compare_digest(given.encode(errors="replace"), self._code.encode())
        self._tries += 1
        if self._paired or self._tries >= _PAIRING_TRIES:
            self._code = None
        return self._paired

    def stop_pairing(self) -> None:
        """A code lasts only while the dial shows it."""
        self._code, self._paired = None, False
