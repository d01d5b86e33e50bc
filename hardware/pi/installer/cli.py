"""The installer's command line."""

import argparse
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from hardware.pi.installer import receiver, sender, setups, software, steps, trial, wheels, wifi
from hardware.pi.installer.services import FIRMWARE, TABLE
from hardware.pi.installer.system import Stopped, System

CHECKOUT = Path(__file__).parents[3]

_LOCK = "/run/appledial-installer.lock"
_MODES = """\
modes:
  tethered    a laptop runs the table, over one USB cable
  uart        a laptop runs the table, over a 3.3 V serial adapter
  standalone  the Pi runs the table too, and serves it to phones and TVs
  update      install this checkout's version, and keep the mode and the hotspot
  uninstall   undo it all, but keep the games and the dial's settings
  download    only fetch the wheels, for a later --ssh from a network with no internet

If a new version or mode does not come up, the old one is put back."""


def main() -> None:
    options = parse(sys.argv[1:])
    if options.mode == "download":
        sys.exit(_plainly(partial(download, CHECKOUT)))
    if options.ssh:
        sys.exit(send(options, CHECKOUT))
    if sys.platform != "linux" or os.geteuid() != 0:
        sys.exit("Name the Pi with --ssh USER@HOST, or run this on the Pi with sudo.")
    import fcntl  # which Windows lacks

    os.umask(0o022)  # The services' users must be able to read what is installed.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Over --ssh, standard input is the laptop's answers, and no command may wait on it.
    execute = partial(subprocess.run, stdin=subprocess.DEVNULL if options.sent_to else None)
    with Path(_LOCK).open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print("Waiting for an earlier run of the installer to finish.", flush=True)
            fcntl.flock(lock, fcntl.LOCK_EX)
        sys.exit(carry_out(options, System(Path("/"), execute), CHECKOUT))


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="install.py",
        description="Set a Raspberry Pi up as a dial: from a laptop with --ssh, or on the Pi.",
        epilog=_MODES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("mode", choices=(*setups.MODES, "update", "uninstall", "download"))
    parser.add_argument("--ssh", metavar="USER@HOST", help="the Pi, if this is not it")
    parser.add_argument("--hotspot", action="store_true", help="fall back to the Pi's own Wi-Fi")
    parser.add_argument("--country", type=str.upper, metavar="XX", help="the hotspot's country")
    parser.add_argument("--dry-run", action="store_true", help="list the changes, and make none")
    # For the installer's own use: what --ssh was on the laptop, and the run at boot.
    parser.add_argument("--sent-to", help=argparse.SUPPRESS)
    parser.add_argument("--put-back", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args(arguments)
    if options.hotspot and options.mode != "standalone":
        parser.error("--hotspot goes with standalone: only then has the Pi a page to serve")
    if options.hotspot and not options.country:
        parser.error("--hotspot needs --country, such as --country US, to keep the radio legal")
    if options.country is not None and not options.hotspot:
        parser.error("--country goes with --hotspot")
    if options.mode == "download" and (options.ssh or options.dry_run):
        parser.error("download goes alone: it touches no Pi")
    if options.ssh is not None and options.ssh[:1] in ("", "-"):
        parser.error("--ssh takes a login on the Pi, such as --ssh ann@appledial.local")
    return options


def download(checkout: Path) -> int:
    for target in (wheels.BOOKWORM, wheels.TRIXIE):
        wheels.gather(checkout, target)
    print("This computer now has the wheels for 64-bit Bookworm and Trixie.")
    return 0


def send(options: argparse.Namespace, checkout: Path) -> int:
    """On the laptop. Returns the exit status."""
    arguments = [options.mode, f"--sent-to={options.ssh}"]
    arguments += ["--hotspot", f"--country={options.country}"] if options.hotspot else []
    arguments += ["--dry-run"] if options.dry_run else []
    return _plainly(partial(sender.install, options.ssh, arguments, checkout))


def carry_out(options: argparse.Namespace, system: System, checkout: Path) -> int:
    """On the Pi. Returns the exit status."""
    return _plainly(
        partial(_carry_out, options, replace(system, dry_run=options.dry_run), checkout)
    )


def _plainly(deed: Callable[[], int]) -> int:
    try:
        return deed()
    except Stopped as stopped:
        print(stopped, file=sys.stderr)
    except OSError as error:
        print(f"{error}. Mend that, then run the installer again.", file=sys.stderr)
    except KeyboardInterrupt:
        print("\nStopped part-way. Run the installer again to finish.", file=sys.stderr)
    return 1


def _carry_out(options: argparse.Namespace, system: System, checkout: Path) -> int:
    sudo = f"ssh -t {shlex.quote(options.sent_to)} sudo" if options.sent_to else "sudo"
    if options.put_back:
        trial.put_back(system)
        software.remove_unused_versions(system)
        said = "An update was cut short, so the old version is back."
    elif options.mode == "uninstall":
        steps.uninstall(system)
        said = (
            f"Uninstalled. Any games are still in /var/lib/{TABLE}, and the dial's settings "
            f"in /var/lib/{FIRMWARE}.\nTo finish: {sudo} reboot"
        )
    else:
        carrier = receiver.ask_for_wheels if options.sent_to else None
        outcome = steps.install(system, checkout, options.mode, options.country, carrier)
        if outcome.table_is_down:
            raise Stopped(
                "\nThe new version is installed and running, but its table does not answer. Nor "
                "did the old one's, so that was not put back. The dial's screen gives the cause."
            )
        said = "\n".join(_what_next(outcome, sudo))
    print("\nThat was a dry run: nothing has changed." if options.dry_run else f"\n{said}")
    return 0


def _what_next(outcome: steps.Outcome, sudo: str) -> list[str]:
    setup = outcome.mode + (", with a hotspot" if outcome.hotspot else "")
    if not outcome.changed:
        return [f"Already up to date: {setup}."]
    lines = [f"Installed: {setup}." if outcome.first else f"Updated, and running: {setup}."]
    if outcome.hotspot and wifi.PROFILE in outcome.changed:
        lines += [
            "From the next boot the Pi joins a network that it knows, or else raises its own.",
            f"For that one's name and password: {sudo} cat {wifi.ENVIRONMENT}",
        ]
    elif wifi.PROFILE in outcome.changed:
        lines += ["The hotspot ends at the next boot."]
    if outcome.first:
        lines += [
            f"To start the dial: {sudo} reboot",
            f"Then, on a new build: {sudo} appledial-selftest",
        ]
    elif outcome.needs_reboot:
        lines += [f"The new mode needs a restart: {sudo} reboot"]
    return lines
