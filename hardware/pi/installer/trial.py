"""Changing a dial that is already set up, so that it ends wholly new or wholly as it was.

What always holds: while the record exists, the change is unproven and all that undoes it is on the
card. Whoever finds the record puts things back: this run, the next, or a unit at the next boot.
"""

import json
from collections.abc import Callable
from pathlib import Path

from hardware.pi.installer import accounts, services
from hardware.pi.installer.services import FIRMWARE, TABLE
from hardware.pi.installer.system import Stopped, System

# Beside the data, so that putting that back is a rename, which needs no room.
SAVED = "/var/lib/appledial-before-update"
SET_ASIDE = "/var/lib/appledial-failed-update"
_RECORD = f"{SAVED}/files.json"
_AT_BOOT = "appledial-put-back"


def run(system: System, names: list[str], change: Callable[[System], None]) -> bool:
    """Make a change to the named files, and keep it if the dial comes up.

    Returns False if it was kept though the table does not answer, as it did not before: the fault
    is then the card's or the data's, and the old version is no better.
    """
    services.start(system)
    was_down = not services.table_answers(system)
    try:
        services.stop(system)
        _save(system, names)
        change(system)
        system.run("sync")
        running = services.come_up(system)
        answers = running and services.table_answers(system)
    except BaseException:
        if not put_back(system):
            services.start(system)
        raise
    if answers or (running and was_down):
        _close(system)
        _clear(system)
        system.remove(SET_ASIDE)
        return answers

    log = services.last_words(system)
    put_back(system)
    cause = "its table did not answer" if running else "a service failed or did not stay up"
    again = not was_down and services.come_up(system) and services.table_answers(system)
    raise Stopped(
        f"\n{log}\n\nThe new version did not come up: {cause}. Its log ends as above.\n"
        "The old one is back, with the games and settings as they were, "
        + ("and is running." if again else "but is not up either. See the dial's screen.")
    )


def is_open(system: System) -> bool:
    return system.path(_RECORD).exists()


def put_back(system: System) -> bool:
    """Undo an unproven change, if there is one. It can be cut short anywhere and run again."""
    record = system.read(_RECORD)
    if record:
        services.stop(system)
        for name in (FIRMWARE, TABLE):
            _put_data_back(system, name)
        for name, (target, text, mode) in json.loads(record).items():
            if target:
                system.link(name, target)
            elif mode:
                system.write(name, text, mode)
            else:
                system.remove(name)
        _close(system)
        services.start(system)
    _clear(system)
    return bool(record)


def _save(system: System, names: list[str]) -> None:
    system.run("install", "-d", "-m", "700", SAVED, f"{SAVED}/hardware")
    for name in (FIRMWARE, TABLE):
        if system.path(accounts.folder(name)).exists():
            copy = ("cp", "-a", accounts.folder(name), f"{SAVED}/{name}")
            system.run(*copy, cure="The dial is as it was. Make room on the card")
    system.run("cp", "-r", str(Path(__file__).parents[1]), f"{SAVED}/hardware/pi")
    services.add(system, _AT_BOOT, record=_RECORD, installer=f"{SAVED}/hardware/pi/install.py")
    system.run("sync")
    system.write(_RECORD, json.dumps({name: _as_it_is(system, name) for name in names}), 0o600)


def _as_it_is(system: System, name: str) -> tuple[str, str, int]:
    """A link's target, or a file's text and mode."""
    if target := system.target(name):
        return target, "", 0
    return "", system.read(name), system.mode(name) if system.path(name).exists() else 0


def _put_data_back(system: System, name: str) -> None:
    """What the new version left is set aside, in case anyone played on it."""
    if system.path(f"{SAVED}/{name}").exists():
        if system.path(accounts.folder(name)).exists():
            system.remove(f"{SET_ASIDE}/{name}")
            system.move(accounts.folder(name), f"{SET_ASIDE}/{name}")
        system.move(f"{SAVED}/{name}", accounts.folder(name))


def _close(system: System) -> None:
    system.run("sync")
    system.remove(_RECORD)
    system.run("sync")


def _clear(system: System) -> None:
    services.remove(system, _AT_BOOT)
    system.remove(SAVED)
