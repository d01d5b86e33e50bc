"""`appledial doctor`: find the dial, greet it, and give each fault its cause and its cure."""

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
from appledial_firmware.link.ports import Port, PortError, Unattended, open_port
from appledial_firmware.protocol import SILENCE, VERSION, Here

MAX_NAME = 1_000

_BACKLOG_TIME, _QUIET = 0.4, 0.1

_INSTALLER = "`python3 hardware/pi/install.py {} --ssh YOU@appledial.local`"
_STOPPED = "is stopped or stuck"
_REVIVE = (
    "Give it a minute, in case it is starting. Then restart the dial, and if that does not help "
    "read `journalctl -b -u appledial-firmware` on the Pi."
)
_NO_GADGET = f"""No dial is on USB. The likely causes, in order:
- It is still booting. Give it a minute.
- The cable only charges. Use one that you know carries data.
- It is in the wrong socket. On a Zero use the one marked USB, not PWR IN; on a Pi 4 or 5, USB-C.
- The Pi is not set up for USB. Run this here, and restart the Pi:
  {_INSTALLER.format("tethered")}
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
    if dial is not None and not (dial.strip() and dial.isprintable() and len(dial) <= MAX_NAME):
        raise Refused(
            "--dial takes a port such as /dev/ttyACM0 or COM3, or a URL such as "
            f"socket://127.0.0.1:7455, of at most {MAX_NAME:,} characters."
        )
    ports = [dial] if dial else candidates()
    if not ports:
        _show(_nothing_found())
    # One well dial is enough: any other gadget on USB is not ours to judge.
    if True not in [_show(examine(port)) for port in ports]:
        raise click.exceptions.Exit(1)


def examine(url: str, wait: float = SILENCE, root: Path = Path("/")) -> list[Finding]:
    """What there is to say of one port. Linux's /proc and /run are looked for under `root`."""
    try:
        with closing(open_port(url)) as port:
            here, heard = _greet_afresh(port, wait)
        findings = list(_judge(url, here)) if here else [Finding("fault", _no_reply(url, heard))]
    except Unattended as error:
        state = "is not running, or that is the wrong address" if "://" in url else _STOPPED
        findings = [Finding("fault", f"{error.symptom}: the firmware {state}. {_REVIVE}")]
    except PortError as error:
        findings = [Finding("fault", str(error))]
    return [*findings, *_rivals(url, root)]


def _greet_afresh(port: Port, wait: float) -> tuple[Here | None, bytes]:
    """A firmware that has since stopped leaves its heartbeats in the gadget's buffer, for whoever
    next opens the port. So only a second reply counts, asked for once those have run dry."""
    here, heard = greet(port, wait)
    if here is None:
        return None, heard
    began = time.monotonic()
    while (spent := time.monotonic() - began) < SILENCE:
        if not port.read(_QUIET) and spent > _BACKLOG_TIME:
            break
    return greet(port, wait)


def _judge(url: str, here: Here) -> Iterator[Finding]:
    # The dial's words go to a terminal, where control characters would act.
    firmware, fault = (
        "".join(char if char.isprintable() else " " for char in text)
        for text in (here.firmware, here.fault)
    )
    yield Finding("ok", f"A dial answers on {url}, with firmware {firmware or 'unnamed'}.")
    if here.version != VERSION:
        cure = (
            f"Update the dial: here, run {_INSTALLER.format('update')}."
            if here.version < VERSION
            else "Update appledial on this computer."
        )
        yield Finding(
            "fault",
            f"The dial speaks version {here.version} of the protocol, and this app {VERSION}. "
            + cure,
        )
    if fault:
        yield Finding("fault", f"The dial reports: {fault}")
    if here.low_voltage:
        yield Finding(
            "fault", "The Pi's voltage is low. Use a shorter, thicker cable or a stronger supply."
        )


def _no_reply(url: str, heard: bytes) -> str:
    if b"login:" in heard or b"Password:" in heard:
        return (
            f"A login prompt answers on {url}, not the firmware. Here, run "
            f"{_INSTALLER.format('tethered')} (or `uart`), and restart the Pi."
        )
    if HELLO.strip() in heard:
        return (
            f"{url} only echoes what it is sent. Either a UART's TX touches its RX, or the "
            f"firmware is not running. {_REVIVE}"
        )
    if heard:
        return (
            f"{url} answers, but not as a dial does. Check that it is the right port, and on a "
            "UART that the grounds are joined."
        )
    if "://" in url:
        return (
            f"{url} accepts a connection but says nothing. A dial serves one table at a time: "
            "close the table (on a standalone Pi, `sudo systemctl stop appledial`). "
            f"If none is open, the firmware {_STOPPED}. {_REVIVE}"
        )
    return (
        f"{url} is silent: the firmware {_STOPPED}, whatever its screen still shows. {_REVIVE} "
        "On a UART, check that TX goes to RX, and RX to TX."
    )


def _nothing_found() -> list[Finding]:
    findings = [Finding("fault", _NO_GADGET)]
    with suppress(OSError, TypeError, ValueError):  # a port was unplugged while being listed
        if others := sorted(port.device for port in list_ports.comports() if port.vid):
            text = f"Other USB serial ports were left alone: {', '.join(others)}."
            findings.append(Finding("note", f"{text} For a dial on a UART, name one with --dial."))
    return findings


def _rivals(url: str, root: Path) -> Iterator[Finding]:
    """Programs that take the dial's bytes without locking its port. Only Linux tells."""
    try:
        device = Path(url).resolve(strict=True)
        processes = list((root / "proc").glob("[0-9]*"))
    except (OSError, RuntimeError):
        return
    for process in processes:
        with suppress(OSError):  # it has ended, or is someone else's
            name = (process / "comm").read_text(errors="replace").strip()
            if name == "ModemManager" and _modem_candidate(device, root):
                yield Finding(
                    "note",
                    f"ModemManager may take {url} for a modem, and hold it for a while after each "
                    "plug-in. Copy hardware/pi/70-appledial.rules to /etc/udev/rules.d/ and plug "
                    "the dial in again.",
                )
            elif process.name != str(os.getpid()) and _has_open(process, device):
                yield Finding("note", f"{name!r} (process {process.name}) has {url} open.")


def _has_open(process: Path, device: Path) -> bool:
    return any(descriptor.readlink() == device for descriptor in (process / "fd").iterdir())


def _modem_candidate(device: Path, root: Path) -> bool:
    number = device.stat().st_rdev
    record = root / f"run/udev/data/c{os.major(number)}:{os.minor(number)}"
    properties = record.read_bytes().split()
    return b"E:ID_MM_CANDIDATE=1" in properties and b"E:ID_MM_DEVICE_IGNORE=1" not in properties


def _show(findings: list[Finding]) -> bool:
    """Print the findings, and say whether all is well."""
    colours = {"ok": "green", "note": "yellow", "fault": "red"}
    for finding in findings:
        label = click.style(f"{finding.level:<7}", fg=colours[finding.level], bold=True)
        click.echo(label + finding.text.replace("\n", "\n" + " " * 7))
    return all(finding.level != "fault" for finding in findings)
