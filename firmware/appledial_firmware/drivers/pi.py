"""A real Raspberry Pi: its pins, its buses, its voltage alarm, and shutting it down."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from typing import Any

from appledial_firmware.drivers.board import Bus
from appledial_firmware.drivers.gpio import SharedFactory
from appledial_firmware.errors import Fault
from appledial_firmware.settings import Settings
from appledial_languages import msg

_HEADER_DRIVERS = ("pinctrl-rp1", "pinctrl-bcm2835", "pinctrl-bcm2711")


class Pi:
    """The `Board` of a real Pi. `root` is the folder that holds /dev and /sys."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._voltage_alarm: Path | None = None
        self.gpio = SharedFactory(self._pin_factory)

    def clock(self) -> float:
        return time.monotonic()

    def _pin_factory(self, settings: Settings) -> Any:
        """A factory for the GPIO library that the settings name.

        Left to choose a library for itself, gpiozero would hide why one failed.
        """
        try:
            if settings.gpio == "lgpio":
                return self._lgpio_factory()
            return _rpigpio_factory()
        except Fault:
            raise
        except ImportError as error:
            package = "python3-lgpio" if settings.gpio == "lgpio" else "python3-rpi-lgpio"
            raise Fault(
                msg(
                    "The GPIO library is missing ({error}). Run `sudo apt install {package}` and "
                    "use a venv made with --system-site-packages. On a PC, add --sim.",
                    error=str(error),
                    package=package,
                )
            ) from error
        except Exception as error:  # each library has exception types of its own
            raise Fault(
                msg(
                    "{library} cannot drive this machine's pins ({error}). On a Pi, "
                    'set gpio = "lgpio" and install python3-lgpio. On a PC, add --sim.',
                    library=settings.gpio,
                    error=str(error),
                )
            ) from error

    def _lgpio_factory(self) -> Any:
        with _in_writable_folder():
            import lgpio
        if not hasattr(lgpio, "gpiochip_open"):
            raise ImportError("this lgpio is an empty placeholder; run `pip uninstall lgpio`")
        from gpiozero.pins.lgpio import LGPIOFactory

        chip = self._header_chip()
        device = self._root / f"dev/gpiochip{chip}"
        if device.exists() and not os.access(device, os.R_OK | os.W_OK):
            raise _no_permission(device, "gpio")
        return LGPIOFactory(chip=chip)

    def _header_chip(self) -> int:
        """The number of the gpiochip that has the 40-pin header.

        It is found by its driver's name, because on a Pi 5 the number depends on the kernel.
        """
        for chip in sorted((self._root / "sys/bus/gpio/devices").glob("gpiochip*")):
            driver = (chip.resolve().parent / "driver").resolve()
            if driver.name in _HEADER_DRIVERS:
                return int(chip.name.removeprefix("gpiochip"))
        return 0

    def open_i2c(self, number: int) -> Bus:
        device = self._root / f"dev/i2c-{number}"
        try:
            return _I2cBus(device)
        except (FileNotFoundError, ImportError):
            raise Fault(
                msg(
                    "I2C is off: there is no {device}. "
                    "Run `sudo raspi-config nonint do_i2c 0` and restart the Pi.",
                    device=str(device),
                )
            ) from None
        except PermissionError:
            raise _no_permission(device, "i2c") from None
        except OSError as error:
            raise Fault(
                msg(
                    "Cannot use {device}: {error}. Check i2c_bus.",
                    device=str(device),
                    error=str(error.strerror),
                )
            ) from None

    def spi_device(self, settings: Settings) -> Any:
        device = self._root / f"dev/spidev{settings.spi_bus}.{settings.spi_device}"
        if not device.exists():
            raise Fault(
                msg(
                    "SPI is off: there is no {device}. "
                    "Run `sudo raspi-config nonint do_spi 0` and restart the Pi.",
                    device=str(device),
                )
            )
        if not os.access(device, os.R_OK | os.W_OK):
            raise _no_permission(device, "spi")
        try:
            import spidev  # type: ignore[import-not-found, unused-ignore]
        except ImportError as error:
            raise Fault(
                msg(
                    "The SPI library is missing ({error}). Run `sudo apt install python3-spidev` "
                    "and use a venv made with --system-site-packages.",
                    error=str(error),
                )
            ) from error
        return spidev.SpiDev()

    def low_voltage(self) -> bool:
        """Whether the supply dipped lately. The kernel's rpi_volt driver looks every 2 s."""
        if self._voltage_alarm is None:  # the driver is a module, which may load after we start
            self._voltage_alarm = self._find_voltage_alarm()
        if self._voltage_alarm is None:
            return False
        try:
            return self._voltage_alarm.read_bytes().strip() == b"1"
        except OSError:
            self._voltage_alarm = None
            return False

    def _find_voltage_alarm(self) -> Path | None:
        for name in (self._root / "sys/class/hwmon").glob("*/name"):
            with suppress(OSError):
                if name.read_bytes().strip() == b"rpi_volt":
                    return name.with_name("in0_lcrit_alarm")
        return None

    def power_off(self) -> None:
        command = ["systemctl", "--no-ask-password", "poweroff"]
        try:
            subprocess.run(command, check=True, capture_output=True, timeout=10)
        except (OSError, subprocess.SubprocessError) as error:
            # SIGTERM means success: the shutdown stopped our service before systemctl could exit.
            if getattr(error, "returncode", None) != -signal.SIGTERM:
                raise Fault(msg("Not allowed to shut down. Run the installer again.")) from error

    def is_shutting_down(self) -> bool:
        command = ["systemctl", "list-jobs", "--no-legend", "poweroff.target", "halt.target"]
        try:
            jobs = subprocess.run(command, capture_output=True, timeout=3).stdout
        except (OSError, subprocess.SubprocessError):
            return False
        return b".target" in jobs


def is_a_pi() -> bool:
    """Whether gpiozero knows this machine as a Pi, which it must to open a pin."""
    from gpiozero import PinUnknownPi
    from gpiozero.pins.local import get_pi_revision

    try:
        get_pi_revision()
    except (PinUnknownPi, OSError, ValueError):
        return False
    return True


class _I2cBus:
    def __init__(self, device: Path) -> None:
        from smbus2 import SMBus, i2c_msg  # needs fcntl, which not every PC has

        self._bus = SMBus(str(device))
        self._make_message = i2c_msg.write

    def write(self, address: int, control: int, data: bytes) -> None:
        # Not an SMBus block write, which holds only 32 bytes.
        self._bus.i2c_rdwr(self._make_message(address, bytes((control,)) + data))

    def close(self) -> None:
        self._bus.close()


@contextmanager
def _in_writable_folder() -> Iterator[None]:
    """Work in a folder where lgpio can be imported.

    The import makes a FIFO in LG_WD, or else in the working directory, which may be read-only.
    lgpio opens both ends of the FIFO at once, so the folder is not needed after the import.
    """
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        chdir(os.environ.get("LG_WD", folder)),
    ):
        yield


def _rpigpio_factory() -> Any:
    with _in_writable_folder():  # rpi-lgpio imports lgpio
        from gpiozero.pins.rpigpio import RPiGPIOFactory
    return RPiGPIOFactory()


def _no_permission(device: Path, group: str) -> Fault:
    return Fault(
        msg(
            "No permission to use {device}. Run `sudo usermod -aG {group} $USER` and log in again.",
            device=str(device),
            group=group,
        )
    )
