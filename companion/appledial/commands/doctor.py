"""`appledial doctor`: find the dial, greet it, and say what is wrong and how to put it right.

Each port that could be a dial is opened and sent a hello. The reply, or whatever came in its place,
becomes a list of findings. On Linux, other programs that may be using the port are listed too.
"""

import os
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import click
from serial.tools import list_ports

from appledial.dial.discovery import HELLO, candidates, greet
from appledial.errors import Refused
from appledial_firmware.link.ports import NoPeer, Port, PortError, open_port
from appledial_firmware.protocol import SILENCE, VERSION, Here
from appledial_languages import verbatim

_MAX_PORT_NAME = 1_000
_MIN_DRAIN_TIME = 0.4
"""Seconds for which old bytes are read and thrown away, at the least."""
_QUIET_TIME = 0.1
"""Seconds with no bytes, after which a port's buffer is taken to be empty."""

_LABEL_WIDTH = 7
_LABEL_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}

_INSTALL_COMMAND = "`python3 hardware/pi/install.py {} --ssh YOU@appledial.local`"
_RESTART_ADVICE = (
    "Give it a minute, in case it is starting. Then restart the dial, and if that does not help "
    "read `journalctl -b -u appledial-firmware` on the Pi."
)
_NO_DIAL_ON_USB = f"""No dial is on USB. The likely causes, in order:
- It is still booting. Give it a minute.
- The cable only charges. Use one that you know carries data.
- It is in the wrong socket. On a Zero use the one marked USB, not PWR IN; on a Pi 4 or 5, USB-C.
- The Pi is not set up for USB. Run this here, and restart the Pi:
  {_INSTALL_COMMAND.format("tethered")}
A standalone dial runs its own table, and does not show on USB."""


class Finding(NamedTuple):
    level: Literal["ok", "note", "fault"]
    text: str


@click.command()
@click.option("--dial", metavar="PORT_OR_URL", help="Examine this port instead of looking on USB.")
def doctor(dial: str | None) -> None:
    """Explain a dial that is not found or does not work.

    Close the table first: a dial talks to one program at a time. Exits with 1 unless a dial is
    found and well.
    """
    if dial is None:
        ports = candidates()
    else:
        _check_port_name(dial)
        ports = [dial]
    if not ports:
        _print_findings(_explain_no_ports())

    # One working dial is enough, since a port with a fault may be some other USB device.
    found_working_dial = False
    for port in ports:
        findings = examine(port)
        _print_findings(findings)
        if all(finding.level != "fault" for finding in findings):
            found_working_dial = True
    if not found_working_dial:
        raise click.exceptions.Exit(1)


def _check_port_name(name: str) -> None:
    if not name.strip() or not name.isprintable() or len(name) > _MAX_PORT_NAME:
        raise Refused(
            verbatim(
                "--dial takes a port such as /dev/ttyACM0 or COM3, or a URL such as "
                f"socket://127.0.0.1:7455, of at most {_MAX_PORT_NAME:,} characters."
            )
        )


def _print_findings(findings: list[Finding]) -> None:
    indent = " " * _LABEL_WIDTH
    for level, text in findings:
        label = click.style(level.ljust(_LABEL_WIDTH), fg=_LABEL_COLOURS[level], bold=True)
        click.echo(label + text.replace("\n", "\n" + indent))


def examine(url: str, wait: float = SILENCE, root: Path = Path("/")) -> list[Finding]:
    """Greet one port, waiting `wait` seconds for a reply, and return what was found.

    Linux's /proc and /run are looked for under `root`.
    """
    try:
        with closing(open_port(url)) as port:
            reply, heard = _greet_twice(port, wait)
        if reply:
            findings = list(_explain_reply(url, reply))
        else:
            findings = [Finding("fault", _explain_no_reply(url, heard))]
    except NoPeer as error:
        if _is_network_address(url):
            cause = "the firmware is not running, or that is the wrong address"
        else:
            cause = "the firmware is stopped or stuck"
        findings = [Finding("fault", f"{error.symptom}: {cause}. {_RESTART_ADVICE}")]
    except PortError as error:
        findings = [Finding("fault", str(error))]
    findings.extend(_find_other_programs(url, root))
    return findings


def _is_network_address(url: str) -> bool:
    return "://" in url


def _greet_twice(port: Port, wait: float) -> tuple[Here | None, bytes]:
    """Return the dial's reply, if any, and the last bytes that were heard.

    A firmware that has stopped leaves its heartbeats in the Pi's USB buffer, and they pass for a
    reply when the port is next opened. So only a second reply counts, which is asked for once the
    old bytes have been read.
    """
    reply, heard = greet(port, wait)
    if reply is None:
        return None, heard
    _drain(port)
    return greet(port, wait)


def _drain(port: Port) -> None:
    """Throw bytes away until the port goes quiet, or until `SILENCE` seconds have passed."""
    began = time.monotonic()
    elapsed = 0.0
    while elapsed < SILENCE:
        is_quiet = not port.read(_QUIET_TIME)
        if is_quiet and elapsed > _MIN_DRAIN_TIME:
            return
        elapsed = time.monotonic() - began


def _explain_reply(url: str, reply: Here) -> Iterator[Finding]:
    firmware = _printable(reply.firmware) or "unnamed"
    yield Finding("ok", f"A dial answers on {url}, with firmware {firmware}.")
    if reply.version != VERSION:
        problem = (
            f"The dial speaks version {reply.version} of the protocol, and this app {VERSION}."
        )
        if reply.version < VERSION:
            advice = f"Update the dial: here, run {_INSTALL_COMMAND.format('update')}."
        else:
            advice = "Update appledial on this computer."
        yield Finding("fault", f"{problem} {advice}")
    if reply.fault:
        yield Finding("fault", f"The dial reports: {_printable(reply.fault)}")
    if reply.low_voltage:
        yield Finding(
            "fault", "The Pi's voltage is low. Use a shorter, thicker cable or a stronger supply."
        )


def _printable(text: str) -> str:
    """Replace control characters in text from a dial with spaces, as a terminal would obey them."""
    return "".join(char if char.isprintable() else " " for char in text)


def _explain_no_reply(url: str, heard: bytes) -> str:
    if b"login:" in heard or b"Password:" in heard:
        return (
            f"A login prompt answers on {url}, not the firmware. Here, run "
            f"{_INSTALL_COMMAND.format('tethered')} (or `uart`), and restart the Pi."
        )
    if HELLO.strip() in heard:
        return (
            f"{url} only echoes what it is sent. Either a UART's TX touches its RX, or the "
            f"firmware is not running. {_RESTART_ADVICE}"
        )
    if heard:
        return (
            f"{url} answers, but not as a dial does. Check that it is the right port, and on a "
            "UART that the grounds are joined."
        )
    if _is_network_address(url):
        return (
            f"{url} accepts a connection but says nothing. A dial serves one table at a time: "
            "close the table (on a standalone Pi, `sudo systemctl stop appledial`). "
            f"If none is open, the firmware is stopped or stuck. {_RESTART_ADVICE}"
        )
    return (
        f"{url} is silent: the firmware is stopped or stuck, whatever its screen still shows. "
        f"{_RESTART_ADVICE} On a UART, check that TX goes to RX, and RX to TX."
    )


def _explain_no_ports() -> list[Finding]:
    findings = [Finding("fault", _NO_DIAL_ON_USB)]
    other_ports = ", ".join(_usb_serial_ports())
    if other_ports:
        text = (
            f"Other USB serial ports were left alone: {other_ports}. "
            "For a dial on a UART, name one with --dial."
        )
        findings.append(Finding("note", text))
    return findings


def _usb_serial_ports() -> list[str]:
    try:
        # Only a USB port has a vendor id.
        return sorted(port.device for port in list_ports.comports() if port.vid)
    except (OSError, TypeError, ValueError):  # A port was unplugged while it was being listed.
        return []


def _find_other_programs(url: str, root: Path) -> Iterator[Finding]:
    """Find programs that may take the dial's bytes without locking its port. Only on Linux."""
    try:
        device = Path(url).resolve(strict=True)
        processes = list((root / "proc").glob("[0-9]*"))
    except (OSError, RuntimeError):
        return
    own_pid = str(os.getpid())
    for process in processes:
        pid = process.name
        with suppress(OSError):  # The process has ended, or belongs to another account.
            program = (process / "comm").read_text(errors="replace").strip()
            if program == "ModemManager" and _may_be_taken_for_modem(device, root):
                yield Finding(
                    "note",
                    f"ModemManager may take {url} for a modem, and hold it for a while after each "
                    "plug-in. Copy hardware/pi/70-appledial.rules to /etc/udev/rules.d/ and plug "
                    "the dial in again.",
                )
            elif pid != own_pid and _has_device_open(process, device):
                yield Finding("note", f"{program!r} (process {pid}) has {url} open.")


def _has_device_open(process: Path, device: Path) -> bool:
    return any(descriptor.readlink() == device for descriptor in (process / "fd").iterdir())


def _may_be_taken_for_modem(device: Path, root: Path) -> bool:
    """Return whether udev has marked this device as one for ModemManager to probe."""
    number = device.stat().st_rdev
    udev_record = root / f"run/udev/data/c{os.major(number)}:{os.minor(number)}"
    properties = udev_record.read_bytes().split()
    return b"E:ID_MM_CANDIDATE=1" in properties and b"E:ID_MM_DEVICE_IGNORE=1" not in properties
