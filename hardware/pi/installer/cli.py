"""The installer's command line: its arguments, where it runs, and what it says at the end."""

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

from hardware.pi.installer import (
    parts,
    receiver,
    sender,
    setups,
    software,
    steps,
    trial,
    wheels,
    wifi,
)
from hardware.pi.installer.services import FIRMWARE, TABLE
from hardware.pi.installer.system import InstallError, System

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
        sys.exit(_report_errors(partial(download, CHECKOUT)))
    if options.ssh:
        sys.exit(send(options, CHECKOUT))
    if sys.platform != "linux" or os.geteuid() != 0:
        sys.exit("Name the Pi with --ssh USER@HOST, or run this on the Pi with sudo.")
    sys.exit(_run_as_root(options))


def _run_as_root(options: argparse.Namespace) -> int:
    """Prepare this process to change the Pi, and wait for any other run of the installer."""
    import fcntl  # Not at the top, because a Windows laptop lacks it.

    os.umask(0o022)  # The services' users must be able to read what is installed.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # A dropped login must not stop a change half-way.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    stdin = None
    if options.sent_to:
        # Over --ssh, standard input carries the laptop's answers, and no command may read it.
        stdin = subprocess.DEVNULL
    execute = partial(subprocess.run, stdin=stdin)
    with Path(_LOCK).open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print("Waiting for an earlier run of the installer to finish.", flush=True)
            fcntl.flock(lock, fcntl.LOCK_EX)
        return run_on_pi(options, System(Path("/"), execute), CHECKOUT)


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
    boards = (*parts.BUS_OF_BOARD, parts.NO_BOARD)
    parser.add_argument("--board", choices=boards, help="a ready-made screen with keys")
    parser.add_argument("--dry-run", action="store_true", help="list the changes, and make none")
    # The installer passes these two to itself. --sent-to tells the Pi what --ssh was on the laptop,
    # and --put-back is how appledial-put-back.service undoes an update that was cut short.
    parser.add_argument("--sent-to", help=argparse.SUPPRESS)
    parser.add_argument("--put-back", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args(arguments)
    if options.hotspot and options.mode != "standalone":
        parser.error("--hotspot goes with standalone: only then has the Pi a page to serve")
    if options.hotspot and not options.country:
        parser.error("--hotspot needs --country, such as --country US, to keep the radio legal")
    if options.country is not None and not options.hotspot:
        parser.error("--country goes with --hotspot")
    if options.board and options.mode in ("uninstall", "download"):
        parser.error("--board goes with a mode, or with update")
    if options.mode == "download" and (options.ssh or options.dry_run):
        parser.error("download goes alone: it touches no Pi")
    if options.ssh is not None and (not options.ssh or options.ssh.startswith("-")):
        parser.error("--ssh takes a login on the Pi, such as --ssh ann@appledial.local")
    return options


def download(checkout: Path) -> int:
    """Fetch the wheels for both systems, touching no Pi. Returns the exit status."""
    for target in (wheels.BOOKWORM, wheels.TRIXIE):
        wheels.gather(checkout, target)
    print("This computer now has the wheels for 64-bit Bookworm and Trixie.")
    return 0


def send(options: argparse.Namespace, checkout: Path) -> int:
    """From the laptop, run the installer on the Pi. Returns the exit status."""
    arguments = [options.mode, f"--sent-to={options.ssh}"]
    if options.hotspot:
        arguments += ["--hotspot", f"--country={options.country}"]
    if options.board:
        arguments.append(f"--board={options.board}")
    if options.dry_run:
        arguments.append("--dry-run")
    return _report_errors(partial(sender.install, options.ssh, arguments, checkout))


def run_on_pi(options: argparse.Namespace, system: System, checkout: Path) -> int:
    """Do what the options ask, to the Pi that this runs on. Returns the exit status."""
    system = replace(system, dry_run=options.dry_run)
    return _report_errors(partial(_run_mode, options, system, checkout))


def _report_errors(work: Callable[[], int]) -> int:
    """Return the exit status of `work`. A failure is printed as a sentence, not a traceback."""
    try:
        return work()
    except InstallError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{error}. Mend that, then run the installer again.", file=sys.stderr)
    except KeyboardInterrupt:
        print("\nStopped part-way. Run the installer again to finish.", file=sys.stderr)
    return 1


def _run_mode(options: argparse.Namespace, system: System, checkout: Path) -> int:
    # The commands that we suggest must work where the owner is typing.
    sudo = "sudo"
    fetch_wheels = None
    if options.sent_to:
        sudo = f"ssh -t {shlex.quote(options.sent_to)} sudo"
        fetch_wheels = receiver.ask_for_wheels

    if options.put_back:
        trial.put_back(system)
        software.remove_unused_versions(system)
        message = "An update was cut short, so the old version is back."
    elif options.mode == "uninstall":
        steps.uninstall(system)
        message = (
            f"Uninstalled. Any games are still in /var/lib/{TABLE}, and the dial's settings "
            f"in /var/lib/{FIRMWARE}.\nTo finish: {sudo} reboot"
        )
    else:
        outcome = steps.install(
            system, checkout, options.mode, options.country, options.board, fetch_wheels
        )
        if outcome.table_is_down:
            raise InstallError(
                "\nThe new version is installed and running, but its table does not answer. Nor "
                "did the old one's, so that was not put back. The dial's screen gives the cause."
            )
        message = "\n".join(_describe_outcome(outcome, sudo))
    if options.dry_run:
        message = "That was a dry run: nothing has changed."
    print(f"\n{message}")
    return 0


def _describe_outcome(outcome: steps.Outcome, sudo: str) -> list[str]:
    """Lines that say what was installed, and what the owner should do next."""
    setup = outcome.mode
    if outcome.hotspot:
        setup = f"{outcome.mode}, with a hotspot"
    if not outcome.changed_files:
        return [f"Already up to date: {setup}."]
    if outcome.is_first_install:
        lines = [f"Installed: {setup}."]
    else:
        lines = [f"Updated, and running: {setup}."]
    if outcome.hotspot and wifi.PROFILE in outcome.changed_files:
        lines += [
            "From the next boot the Pi joins a network that it knows, or else raises its own.",
            f"For that one's name and password: {sudo} cat {wifi.ENVIRONMENT}",
        ]
    elif wifi.PROFILE in outcome.changed_files:
        lines += ["The hotspot ends at the next boot."]
    if outcome.is_first_install:
        lines += [
            f"To start the dial: {sudo} reboot",
            f"To test its screen, controls and link at any time: {sudo} appledial-selftest",
        ]
    elif outcome.needs_reboot:
        lines += [f"This change needs a restart: {sudo} reboot"]
    return lines
