"""The dial's two services: their units, and whether they are up."""

from hardware.pi.installer.system import System

FIRMWARE, TABLE = "appledial-firmware", "appledial"
"""Each is the name of a service, of its user, and of its folder in /var/lib. They are two users
so that the one that faces the network can reach neither the pins nor the power."""

_TABLE_PORT = 8457
_SECONDS_TO_ANSWER = 90
_SECONDS_TO_STAY_UP = 20


def unit(name: str) -> str:
    return f"/etc/systemd/system/{name}.service"


def add(system: System, name: str, **values: str) -> None:
    """Enabled by its link and not by `systemctl`, so that it can be put back like any file."""
    system.place(unit(name), **values)
    system.link(_wanted(name), unit(name))


def remove(system: System, name: str) -> None:
    system.remove(_wanted(name))
    system.remove(unit(name))


def _wanted(name: str) -> str:
    return f"/etc/systemd/system/multi-user.target.wants/{name}.service"


def installed(system: System) -> list[str]:
    return [name for name in (FIRMWARE, TABLE) if system.path(unit(name)).exists()]


def stop(system: System) -> None:
    system.run("systemctl", "daemon-reload")
    if names := installed(system):
        system.run("systemctl", "stop", *names)


def start(system: System) -> None:
    """Without waiting: at boot they are ordered after the process that calls this."""
    system.run("systemctl", "daemon-reload")
    system.run("systemctl", "start", "--no-block", *installed(system))


def come_up(system: System) -> bool:
    """Whether each reports ready, within its unit's time limit, and then keeps running."""
    system.run("systemctl", "daemon-reload")
    if not system.attempt("systemctl", "start", *installed(system)):
        return False
    first = _runs(system)
    system.sleep(_SECONDS_TO_STAY_UP)
    return _runs(system) == first and all("ActiveState=active" in run for run in first)


def table_answers(system: System) -> bool:
    """A table that cannot open its games stays ready, to say so on the dial. Only this tells."""
    if TABLE not in installed(system):
        return True
    for _ in range(_SECONDS_TO_ANSWER // 3):
        if system.http_status(_TABLE_PORT, "/api/table") == 200:
            return True
        system.sleep(3)
    return False


def last_words(system: System) -> str:
    units = [f"--unit={name}" for name in installed(system)]
    return system.ask("journalctl", "--boot", "--lines=25", "--output=cat", *units)


def _runs(system: System) -> list[list[str]]:
    """A service that was restarted has a new invocation."""
    show = ("systemctl", "show", "--property=ActiveState,InvocationID")
    return [system.ask(*show, name).splitlines() for name in installed(system)]
