"""What the installer keeps on the Pi from one run to the next."""

import json
from dataclasses import asdict, dataclass, field

from hardware.pi.installer.system import InstallError, System

FILE = "/etc/appledial/installer.json"
FORMAT = 1


@dataclass(frozen=True)
class SavedState:
    consoles: list[str] = field(default_factory=list)
    """The `console=` words that `uart` mode took out of cmdline.txt, which other modes put back."""
    ssid: str = ""
    password: str = field(default="", repr=False)
    """The hotspot's name and password are kept while it is off, so that phones can rejoin later."""


def load(system: System) -> SavedState:
    text = system.read(FILE)
    if not text:
        return SavedState()
    try:
        match json.loads(text):
            case {
                "format": version,
                "consoles": list(consoles),
                "ssid": str(ssid),
                "password": str(password),
            } if version == FORMAT and all(isinstance(word, str) for word in consoles):
                return SavedState(consoles, ssid, password)
    except (ValueError, RecursionError):
        pass
    raise InstallError(
        f"{FILE} is damaged, or comes from a newer installer. Use that installer, or delete the "
        "file: the hotspot then gets a new name and password."
    )


def save(system: System, state: SavedState) -> None:
    system.write(FILE, json.dumps({"format": FORMAT, **asdict(state)}) + "\n", 0o600)
