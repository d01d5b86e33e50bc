"""The `appledial-firmware` command. Each subcommand imports what it needs, to start quickly."""

import faulthandler
import json
import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from appledial_firmware import __version__, settings
from appledial_firmware.errors import Fault
from appledial_firmware.settings.last_language import LastLanguage
from appledial_firmware.watchdog import ThreadFailed, Watchdog
from appledial_languages import system_language

if TYPE_CHECKING:
    from appledial_firmware.loop.real_time import RealTimeLoop

USB_GADGET_PORT = "/dev/ttyGS0"
SIMULATED_LINK = "listen://127.0.0.1:7455"
_STDERR = 2

_sim_option = click.option("--sim", is_flag=True, help="Use the simulated board instead of a Pi's.")
_settings_option = click.option(
    "--settings",
    "settings_file",
    type=click.Path(readable=False, path_type=Path),
    envvar="APPLEDIAL_SETTINGS",
    help="The settings file. [default: $APPLEDIAL_SETTINGS, else settings.toml in "
    "/var/lib/appledial-firmware if you may write there, else in your config folder]",
)
_link_option = click.option(
    "--link",
    metavar="PORT_OR_URL",
    help="A serial device, a pyserial URL or listen://127.0.0.1:PORT. "
    f"[default: {USB_GADGET_PORT}; for run --sim, {SIMULATED_LINK}]",
)


@contextmanager
def _faults_as_click_errors() -> Iterator[None]:
    """Have click print a `Fault` as one line, with no traceback, and exit with status 1."""
    try:
        yield
    except Fault as fault:
        raise click.ClickException(str(fault)) from None


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="appledial-firmware")
def main() -> None:
    """The appledial's firmware: a knob, an OLED and a link to the table."""


@main.command()
@_sim_option
@_link_option
@_settings_option
@click.option("--allow-power-off", is_flag=True, help="Let the dial's menu shut the Pi down.")
@_faults_as_click_errors()
def run(sim: bool, link: str | None, settings_file: Path | None, allow_power_off: bool) -> None:
    """Be the dial, until stopped.

    Until its settings name a panel, a real dial begins with a self-test on its own screen.

    With --sim, lines on standard input work the knob and read the screen; `help` lists them.
    """
    logging.basicConfig(format="%(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, _stop_once)
    # systemd's watchdog aborts a hung process, and the journal should say where it hung.
    faulthandler.enable(_STDERR)
    watchdog = Watchdog()
    path = settings_file or settings.default_path()
    dial_settings, fault = settings.salvage(path)
    if fault:
        click.echo(f"{fault} Going on with what could be read.", err=True)
    if sim:
        from appledial_firmware.sim import LiveDial, console

        with (
            suppress(KeyboardInterrupt),
            LiveDial(
                link or SIMULATED_LINK,
                settings=dial_settings,
                can_power_off=allow_power_off,
                settings_fault=fault,
                language=system_language(),
            ) as dial,
        ):
            console.attach(dial)
            _supervise(dial.loop, dial.check, watchdog)
    else:
        from appledial_firmware.drivers.pi import Pi, is_a_pi
        from appledial_firmware.loop.real_time import RealTimeLoop

        pi = Pi()
        if not fault and not settings.names_the_panel(path) and is_a_pi():
            from appledial_firmware.tools.first_start import WatchedBuilder, run_first_start

            try:
                dial_settings = run_first_start(pi, WatchedBuilder(watchdog), dial_settings, path)
            except KeyboardInterrupt:
                return
        last_language = LastLanguage(path)
        loop = RealTimeLoop(
            pi,
            dial_settings,
            link or USB_GADGET_PORT,
            can_power_off=allow_power_off,
            settings_fault=fault,
            language=last_language.language,
        )

        def check_and_remember() -> None:
            loop.check()
            last_language.keep(loop.language)  # On this thread, a slow card delays no click.

        with closing(loop), suppress(KeyboardInterrupt):
            loop.start()
            _supervise(loop, check_and_remember, watchdog)


def _stop_once(*_signal: object) -> None:
    """Stop as Ctrl-C does, which clears the screen. A second SIGTERM must not cut that short."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt


def _supervise(loop: "RealTimeLoop", check_threads: Callable[[], None], watchdog: Watchdog) -> None:
    """Feed systemd's watchdog until the dial is stopped. Raises if any thread fails."""
    uncaught_errors: list[str] = []

    def on_uncaught_error(failure: threading.ExceptHookArgs) -> None:
        threading.__excepthook__(failure)
        uncaught_errors.append(failure.exc_type.__name__)
        loop.stop()

    # A `Worker` reports its own death. The hook is for other threads, such as lgpio's.
    threading.excepthook = on_uncaught_error
    click.echo(f"The dial is running. Its link is {loop.url}", err=True)
    watchdog.feed()
    while not loop.stopped.wait(1.0):
        check_threads()
        watchdog.feed()
    check_threads()
    if uncaught_errors:
        raise ThreadFailed(f"A thread died of the {uncaught_errors[0]} above.")


@main.command()
@_settings_option
@_faults_as_click_errors()
def blank(settings_file: Path | None) -> None:
    """Switch the panel off and empty its memory.

    The dial's service runs this whenever the firmware ends, since a firmware that was killed may
    have left a secret on the screen.
    """
    from appledial_firmware.drivers.panel import Panel
    from appledial_firmware.drivers.pi import Pi

    pi = Pi()
    # systemd sets this variable for ExecStopPost. A firmware that stopped cleanly for a power-off
    # has replaced its picture with the notice of when to unplug, which must stay.
    if os.environ.get("SERVICE_RESULT") == "success" and pi.is_shutting_down():
        return
    dial_settings, _ = settings.salvage(settings_file or settings.default_path())
    panel = Panel(pi, dial_settings)
    panel.blank()
    panel.release()


@main.command()
@click.argument("name", type=click.Choice([*settings.BOARDS, "none"], case_sensitive=False))
@_settings_option
@_faults_as_click_errors()
def board(name: settings.BoardName | Literal["none"], settings_file: Path | None) -> None:
    """Save which ready-made board is fitted, or `none` for a dial that you wired yourself."""
    path = settings_file or settings.writable_path()
    settings.save_board(path, None if name == "none" else name)
    click.echo(f"Board: {name}, saved in {path}.")


@main.command()
@_settings_option
@_faults_as_click_errors()
def check(settings_file: Path | None) -> None:
    """Exit with status 0 if you can run the dial now, or else say why not."""
    from appledial_firmware.drivers.pi import Pi, is_a_pi
    from appledial_firmware.tools.selftest import check_parts

    if not is_a_pi():
        raise Fault(
            "This is not a Raspberry Pi, so it has no pins for a dial. "
            "To play with an emulated dial, run `appledial play --sim`."
        )
    dial_settings, settings_fault = settings.salvage(settings_file or settings.default_path())
    try:
        check_parts(Pi(), dial_settings)
    except Fault as fault:
        # A line that could not be read may be why the wrong bus or pin was tried.
        raise Fault(f"{settings_fault} {fault}".strip()) from None
    click.echo("The dial is ready to run.")


@main.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option(
    "--edges-per-click",
    type=click.Choice([4, 2]),
    default=4,
    show_default=True,
    help="2 for a half-step encoder.",
)
@click.option("--keys", is_flag=True, help="A and B are a left and a right key, not an encoder.")
@click.option("--json", "as_json", is_flag=True, help='Print {"events": [...]}.')
@_faults_as_click_errors()
def trace(file: Path, edges_per_click: Literal[2, 4], keys: bool, as_json: bool) -> None:
    """Decode a logic analyser's CSV capture (time,a,b,button) as the dial would."""
    from appledial_firmware.tools import captures

    gestures = captures.decode(captures.read(file), edges_per_click, keys=keys)
    if as_json:
        click.echo(json.dumps({"events": [gesture.kind for gesture in gestures]}))
    elif gestures:
        click.echo("\n".join(f"{gesture.time:10.4f}  {gesture.kind}" for gesture in gestures))
    else:
        click.echo("No clicks and no presses.")


@main.command()
@_sim_option
@_link_option
@_settings_option
@_faults_as_click_errors()
def selftest(sim: bool, link: str | None, settings_file: Path | None) -> None:
    """Check the panel, knob, button and link, and save what is learned as the settings.

    With --sim it runs unattended, and saves only to a file that you name.
    """
    from appledial_firmware.tools.selftest import Builder, run_selftest

    if sim:
        from appledial_firmware.tools.simulated_builder import run_simulated_selftest

        run_simulated_selftest(settings_file, link, click.echo)
    else:
        from appledial_firmware.drivers.pi import Pi

        run_selftest(
            Pi(), Builder(), settings_file or settings.writable_path(), link or USB_GADGET_PORT
        )
