"""The scenario for `make pi`: an ordinary user, a clone and a new card, with no installer."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from hardware.pi.installer import wheels
from scripts import debian
from scripts.virtual_pi import play, selftests
from scripts.virtual_pi.checks import Checks, expect, finish_game
from scripts.virtual_pi.dial import BREADBOARD, PATIENCE, WAVESHARE_HAT, until
from scripts.virtual_pi.machine import Pi

_TARGETS = {"bookworm": wheels.BOOKWORM, "trixie": wheels.TRIXIE}
_CLONE = "/home/pi/checkout"
_SETTINGS = "/home/pi/.config/appledial-firmware/settings.toml"
_BUS_FILES = "/boot/firmware/config.txt /etc/modules"
_CTRL_C = "\x03"


def breadboard(pi: Pi) -> Checks:
    """It ends with both buses off again, so that the installer must turn them on for itself."""
    _clone(pi)
    pi.run(f"touch /etc/modules && tar cPf /root/buses.tar {_BUS_FILES}")
    with _playing(pi, "make pi"):
        selftests.take_first_start(pi, _SETTINGS)
        yield "`make pi` sets itself up, turns I2C on, and leads through the first start"
        play.begin(pi.dial, play.ROTTEN)
        yield f"Rotten Apples, played to the end as an ordinary user: {finish_game(pi)}"
    yield "Ctrl+C leaves the screen dark, and nothing running"

    pi.run("gpasswd --delete pi i2c")
    _expect_refusal(pi, "sudo usermod -aG i2c")
    pi.run("usermod -aG i2c pi && rmmod i2c_dev")
    _expect_refusal(pi, "sudo raspi-config nonint do_i2c 0")
    yield "`play --gpio` gives the cure for a missing group, and for I2C being off"

    pi.fit(WAVESHARE_HAT)
    with _playing(pi, "make pi BOARD=waveshare-hat"):
        pi.dial.see(play.LOBBY)
        pi.dial.do_and_wait(lambda: pi.dial.turn(1))
    yield "`make pi BOARD=waveshare-hat` turns SPI on, and the screen follows the keys"

    pi.fit(BREADBOARD)
    pi.run(f"tar xPf /root/buses.tar && rm -r {_CLONE}")


def _clone(pi: Pi) -> None:
    """The Pi has no internet, so its pip is given the wheels that it would have downloaded."""
    found = wheels.gather(pi.checkout, replace(_TARGETS[pi.system], machine="x86_64"))
    index = pi.folder / "index"
    debian.run("cp", "-r", found, index)
    debian.run(sys.executable, "-m", "pip", "download", "--dest", index, "editables")
    pi.upload(pi.checkout, index)
    # Compiling every module beforehand would take the emulator minutes.
    options = "[install]\nno-index = yes\nfind-links = /home/pi/index\ncompile = no"
    pi.run(f"runuser -u pi -- sh -c \"mkdir ~/.pip && echo '{options}' >~/.pip/pip.conf\"")


@contextmanager
def _playing(pi: Pi, command: str) -> Iterator[None]:
    """Run a command that starts the table, and stop it with Ctrl+C afterwards."""
    log = pi.folder / "terminal.txt"
    with log.open("w") as output, pi.log_in(f"cd {_CLONE} && {command}", output) as terminal:
        assert terminal.stdin
        try:
            until("the table", lambda: terminal.poll() is not None or "Host:" in log.read_text())
            expect(terminal.poll() is None, f"`{command}` said:\n{log.read_text()}")
            yield
            terminal.stdin.write(_CTRL_C)
            terminal.stdin.flush()
            terminal.wait(PATIENCE)
        finally:
            terminal.kill()
    expect("Traceback" not in log.read_text(), f"`{command}` said:\n{log.read_text()}")
    expect(pi.dial.is_blank(), "Ctrl+C left a picture on the screen.")
    expect(not pi.succeeds("pgrep -u pi -f appledial"), "Ctrl+C left a program running.")


def _expect_refusal(pi: Pi, cure: str) -> None:
    with pi.log_in(f"{_CLONE}/.venv/bin/appledial play --gpio", subprocess.PIPE) as terminal:
        said, _ = terminal.communicate(timeout=PATIENCE)
    as_wanted = terminal.returncode == 1 and cure in said and "Traceback" not in said
    expect(as_wanted, f"`play --gpio` gave {terminal.returncode}:\n{said}")
