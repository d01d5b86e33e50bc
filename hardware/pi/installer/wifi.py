"""The Pi's hotspot, and power saving. Both wait for the next boot, so no SSH session is cut."""

import secrets
from dataclasses import replace

from hardware.pi.installer import boot
from hardware.pi.installer.memory import Memory
from hardware.pi.installer.system import Stopped, System

PROFILE = "/etc/NetworkManager/system-connections/appledial-hotspot.nmconnection"
ENVIRONMENT = "/etc/appledial/hotspot.env"
_SWITCHING = "/etc/polkit-1/rules.d/50-appledial-wifi.rules"
_POWER_SAVING = "/etc/NetworkManager/conf.d/appledial.conf"
FILES = (PROFILE, ENVIRONMENT, _SWITCHING, _POWER_SAVING)
PACKAGES = ("network-manager", "dnsmasq-base")

# Nothing that looks like something else on a small screen, or needs escaping in a QR code.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_COUNTRIES = "/usr/share/zoneinfo/iso3166.tab"


def check_country(system: System, country: str) -> None:
    rows = (line.split("\t") for line in system.read(_COUNTRIES).splitlines())
    if country not in {row[0] for row in rows if len(row) > 1 and len(row[0]) == 2}:
        raise Stopped(
            f"{country[:40]!r} is not a country code. Give the two letters from {_COUNTRIES}, "
            "such as US, DE, or GB for the United Kingdom."
        )


def set_country(system: System, country: str) -> None:
    """raspi-config writes the country into cmdline.txt, and lifts the block on the radio."""
    system.back_up(boot.CMDLINE)
    system.run("raspi-config", "nonint", "do_wifi_country", country)


def write(system: System, memory: Memory, hotspot: bool) -> None:
    system.place(_POWER_SAVING)
    for name, mode in ((PROFILE, 0o600), (ENVIRONMENT, 0o600), (_SWITCHING, 0o644)):
        if hotspot:
            system.place(name, mode, ssid=memory.ssid, password=memory.password)
        else:
            system.remove(name)


def with_credentials(memory: Memory) -> Memory:
    """Both are short enough that the network's QR code fits the OLED at 2 pixels a module."""
    if memory.password:
        return memory
    return replace(memory, ssid=f"appledial-{_random(4)}", password=_random(14))


def _random(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))
