"""Trying a change on an installed dial, which then ends wholly new or wholly as it was.

The services' data is copied, and the old contents of each file that will change are written to an
undo file. Then the change is made, and is kept only if the dial comes up.

What always holds: while the undo file exists, the change is unproven, and all that is needed to
undo it is on the card. Whoever finds that file puts things back: this run, the next run, or
appledial-put-back.service at the next boot.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hardware.pi.installer import accounts, services
from hardware.pi.installer.services import FIRMWARE, TABLE
from hardware.pi.installer.system import InstallError, System

# These are beside the services' data, so that putting it back is a rename, which needs no room.
SAVED = "/var/lib/appledial-before-update"
SET_ASIDE = "/var/lib/appledial-failed-update"
_UNDO_FILE = f"{SAVED}/files.json"
_PUT_BACK_SERVICE = "appledial-put-back"


class _OldFile(NamedTuple):
    """What a path held before the change: a link, a file, or nothing if every field is empty."""

    link_target: str = ""
    text: str = ""
    mode: int = 0


def run(system: System, names: list[str], change: Callable[[System], None]) -> bool:
    """Make a change to the named files, and keep it if the dial comes up.

    Returns whether the table answers. A change is kept with a silent table only if the table was
    silent before too: the fault is then the card's or the data's, and the old version is no better.
    Otherwise the change is undone, and `InstallError` is raised.
    """
    services.start_without_waiting(system)
    was_down = not services.table_answers(system)
    try:
        services.stop(system)
        _save_copy(system, names)
        change(system)
        system.run("sync")
        running = services.start_and_watch(system)
        answers = running and services.table_answers(system)
    except BaseException:
        if not put_back(system):  # Nothing had changed yet, but the services were stopped.
            services.start_without_waiting(system)
        raise
    if answers or (running and was_down):
        _remove_undo_file(system)
        _remove_saved_copy(system)
        system.remove(SET_ASIDE)
        return answers

    log = services.read_log_tail(system)
    put_back(system)
    cause = "its table did not answer" if running else "a service failed or did not stay up"
    if not was_down and services.start_and_watch(system) and services.table_answers(system):
        ending = "The old one is back, with the games and settings as they were, and is running."
    else:
        ending = (
            "The old one is back, with the games and settings as they were, but is not up either. "
            "See the dial's screen."
        )
    raise InstallError(
        f"\n{log}\n\nThe new version did not come up: {cause}. Its log ends as above.\n{ending}"
    )


def is_unfinished(system: System) -> bool:
    """Whether a change has begun, and has been neither kept nor undone."""
    return system.path(_UNDO_FILE).exists()


def put_back(system: System) -> bool:
    """Undo an unproven change, and return whether there was one.

    This can be cut short at any point and run again.
    """
    undo = system.read(_UNDO_FILE)
    if undo:
        services.stop(system)
        for name in (FIRMWARE, TABLE):
            _put_data_back(system, name)
        for name, fields in json.loads(undo).items():
            _put_file_back(system, name, _OldFile(*fields))
        _remove_undo_file(system)
        services.start_without_waiting(system)
    _remove_saved_copy(system)
    return bool(undo)


def _save_copy(system: System, names: list[str]) -> None:
    """Keep all that `put_back` needs, with a copy of this installer for the next boot to run."""
    system.run("install", "-d", "-m", "700", SAVED, f"{SAVED}/hardware")
    for name in (FIRMWARE, TABLE):
        if system.path(accounts.data_folder(name)).exists():
            copy = ("cp", "-a", accounts.data_folder(name), f"{SAVED}/{name}")
            system.run(*copy, cure="The dial is as it was. Make room on the card")
    system.run("cp", "-r", str(Path(__file__).parents[1]), f"{SAVED}/hardware/pi")
    services.add(
        system, _PUT_BACK_SERVICE, record=_UNDO_FILE, installer=f"{SAVED}/hardware/pi/install.py"
    )
    system.run("sync")
    old_files = {name: _read_old_file(system, name) for name in names}
    system.write(_UNDO_FILE, json.dumps(old_files), 0o600)


def _read_old_file(system: System, name: str) -> _OldFile:
    if system.link_target(name):
        return _OldFile(link_target=system.link_target(name))
    if system.path(name).exists():
        return _OldFile(text=system.read(name), mode=system.mode(name))
    return _OldFile()


def _put_file_back(system: System, name: str, old: _OldFile) -> None:
    if old.link_target:
        system.link(name, old.link_target)
    elif old.mode:
        system.write(name, old.text, old.mode)
    else:
        system.remove(name)


def _put_data_back(system: System, name: str) -> None:
    """Put a service's saved data back. The new version's is set aside, in case anyone played."""
    if system.path(f"{SAVED}/{name}").exists():
        if system.path(accounts.data_folder(name)).exists():
            system.remove(f"{SET_ASIDE}/{name}")
            system.move(accounts.data_folder(name), f"{SET_ASIDE}/{name}")
        system.move(f"{SAVED}/{name}", accounts.data_folder(name))


def _remove_undo_file(system: System) -> None:
    """End the trial. Every file must be on the card before its way back is deleted."""
    system.run("sync")
    system.remove(_UNDO_FILE)
    system.run("sync")


def _remove_saved_copy(system: System) -> None:
    services.remove(system, _PUT_BACK_SERVICE)
    system.remove(SAVED)
