"""What each way of linking the dial needs from the board, and whether this board can give it."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from hardware.pi.installer.boot import CMDLINE, CONFIG
from hardware.pi.installer.system import InstallError, System

MODES = ("tethered", "uart", "standalone")

_I2C = ("dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000")
# otg_mode=1 would give a Pi 4's USB-C socket to a controller that can only be a host.
_GADGET = ("otg_mode=0", "dtoverlay=dwc2,dr_mode=peripheral")
# A USB gadget module other than g_serial, such as g_ether, outside a comment.
_OTHER_GADGET = re.compile(r"^[^#;\n]*?\b(g_(?!serial\b)[a-z_]+)", re.MULTILINE)


@dataclass(frozen=True)
class Setup:
    """How the Pi is configured for one mode."""

    link: str
    """The firmware's end of the link."""
    config: tuple[str, ...]
    """Lines for config.txt."""
    modules: tuple[str, ...] = ("i2c-dev",)
    """Kernel modules to load at boot."""
    uses_uart: bool = False
    runs_table: bool = False


def choose(system: System, mode: str) -> Setup:
    """The set-up for a mode on this board. Raises `InstallError` if the mode cannot work here."""
    model = check_board(system)
    if mode == "standalone":
        return Setup("listen://127.0.0.1:7455", _I2C, runs_table=True)
    if mode == "tethered":
        _check_gadget(system, model)
        _check_no_login(system, "ttyGS0")
        return Setup("/dev/ttyGS0", _I2C + _GADGET, ("i2c-dev", "dwc2", "g_serial"))
    if re.match(r"Raspberry Pi (Compute Module )?5", model):
        # On a Pi 5, serial0 is the debug connector, and the header's UART has a switch of its own.
        _check_no_login(system, "ttyAMA0")
        return Setup("/dev/ttyAMA0", (*_I2C, "dtparam=uart0=on"), uses_uart=True)
    _check_no_login(system, "serial0", "ttyS0", "ttyAMA0")
    return Setup("/dev/serial0", (*_I2C, "enable_uart=1"), uses_uart=True)


def with_spi(setup: Setup) -> Setup:
    return replace(setup, config=(*setup.config, "dtparam=spi=on"))


def check_board(system: System) -> str:
    """Return the board's name. Raises `InstallError` unless it is a Pi with 64-bit Pi OS."""
    model = system.read("/sys/firmware/devicetree/base/model").rstrip("\0")
    if not model.startswith("Raspberry Pi"):
        raise InstallError(
            "This is not a Raspberry Pi. Run the installer on the dial, not the laptop."
        )
    # A 32-bit system runs on a 64-bit kernel too, so `uname` cannot tell.
    if system.output_of("dpkg", "--print-architecture") != "arm64":
        raise InstallError("This system is not 64-bit. Flash Raspberry Pi OS Lite (64-bit).")
    if not (system.path(CONFIG).is_file() and system.path(CMDLINE).is_file()):
        raise InstallError(
            f"{CONFIG} or {CMDLINE} is missing. The dial needs Raspberry Pi OS, Bookworm or "
            "Trixie, with its boot partition mounted."
        )
    return model


def _check_gadget(system: System, model: str) -> None:
    """Raise `InstallError` unless this Pi is free to act as a USB serial device."""
    if re.match(r"Raspberry Pi [23] Model B", model):
        raise InstallError(
            f"A {model} cannot be a USB device: its only USB port is wired to a hub. "
            "Choose `uart` or `standalone`."
        )
    for name in (*system.glob("/etc/modules-load.d/*.conf"), "/etc/modules", CMDLINE):
        other = _OTHER_GADGET.search(system.read(name))
        if other:
            if name.endswith("/usb-gadget.conf"):
                cure = "Run `sudo rpi-usb-gadget off`"
            else:
                cure = "Take it out of that file"
            raise InstallError(
                f"{name} loads {other[1]}, which would take the USB port from the dial. "
                f"{cure}, then run the installer again."
            )


def _check_no_login(system: System, *ports: str) -> None:
    for port in ports:
        links = system.glob(f"/etc/systemd/system/*.wants/*getty@{port}.service")
        if links:
            unit = PurePosixPath(links[0]).name
            raise InstallError(
                f"A login prompt runs on {port}, which the dial needs. Run "
                f"`sudo systemctl disable {unit}`, then the installer again."
            )
