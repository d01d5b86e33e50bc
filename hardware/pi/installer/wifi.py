"""The Pi's hotspot, turning Wi-Fi power saving off, and keeping the home network from being lost.

The first two take effect at the next boot, so that no SSH session is cut.
"""

import re
import secrets
from dataclasses import replace

from hardware.pi.installer import boot, services
from hardware.pi.installer.saved_state import SavedState
from hardware.pi.installer.system import InstallError, System

PROFILE = "/etc/NetworkManager/system-connections/appledial-hotspot.nmconnection"
ENVIRONMENT = "/etc/appledial/hotspot.env"
_POLKIT_RULE = "/etc/polkit-1/rules.d/50-appledial-wifi.rules"
_POWER_SAVING = "/etc/NetworkManager/conf.d/appledial.conf"
_KEEP_WIFI = "/etc/NetworkManager/dispatcher.d/90-appledial-keep-wifi"
_NETPLAN_KEYFILES = "/run/NetworkManager/system-connections/netplan-*"
_COPIES = "/etc/NetworkManager/system-connections/appledial-copy-*"
FILES = (PROFILE, ENVIRONMENT, _POLKIT_RULE, _POWER_SAVING, _KEEP_WIFI)
SCAN_AGAIN = "appledial-scan-again"
PACKAGES = ("network-manager", "dnsmasq-base")

# Nothing that looks like something else on a small screen, or needs escaping in a QR code.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_COUNTRIES = "/usr/share/zoneinfo/iso3166.tab"


def check_country(system: System, country: str) -> None:
    if country not in _read_country_codes(system):
        raise InstallError(
            f"{country[:40]!r} is not a country code. Give the two letters from {_COUNTRIES}, "
            "such as US, DE, or GB for the United Kingdom."
        )


def _read_country_codes(system: System) -> set[str]:
    return set(re.findall(r"^(..)\t", system.read(_COUNTRIES), re.MULTILINE))


def set_country(system: System, country: str) -> None:
    """raspi-config writes the country into cmdline.txt, and lifts the block on the radio."""
    system.back_up(boot.CMDLINE)
    system.run("raspi-config", "nonint", "do_wifi_country", country)


def write(system: System, state: SavedState, hotspot: bool) -> None:
    """Write the hotspot's files, or remove them if there is to be no hotspot."""
    system.write_template(_POWER_SAVING)
    system.write_template(_KEEP_WIFI, 0o755)
    for name, mode in ((PROFILE, 0o600), (ENVIRONMENT, 0o600), (_POLKIT_RULE, 0o644)):
        if hotspot:
            system.write_template(name, mode, ssid=state.ssid, password=state.password)
        else:
            system.remove(name)
    if hotspot:
        services.add(system, SCAN_AGAIN)
    else:
        services.remove(system, SCAN_AGAIN)


def copy_netplan_networks(system: System) -> None:
    """Make the copies now that NetworkManager's hook would make at the next connection."""
    if system.glob(_NETPLAN_KEYFILES):
        system.run(_KEEP_WIFI, "wlan0", "up")


def remove_spare_copies(system: System) -> None:
    """Remove the copies of networks that netplan still has. Any other copy is now in use."""
    in_netplan = [_read_ssid(system, name) for name in system.glob(_NETPLAN_KEYFILES)]
    for name in system.glob(_COPIES):
        if _read_ssid(system, name) in in_netplan:
            system.remove(name)


def _read_ssid(system: System, keyfile: str) -> list[str]:
    return re.findall(r"^ssid=.*", system.read(keyfile), re.MULTILINE)


def with_credentials(state: SavedState) -> SavedState:
    """The state with a name and password for the hotspot, made at random if it has none.

    Both are short enough that the network's QR code fits the OLED at 2 pixels a module.
    """
    if state.password:
        return state
    return replace(state, ssid=f"appledial-{_random_letters(4)}", password=_random_letters(14))


def _random_letters(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))
