"""The dial's two services: their systemd units, starting and stopping them, and their health."""

from hardware.pi.installer.system import System

# Each is the name of a service, of its user, and of its folder in /var/lib. There are two users so
# that the table, which faces the network, can reach neither the pins nor the power.
FIRMWARE = "appledial-firmware"
TABLE = "appledial"

_TABLE_PORT = 8457
_SECONDS_TO_ANSWER = 90
_SECONDS_BETWEEN_TRIES = 3
_SECONDS_TO_STAY_UP = 20


def unit_file(name: str) -> str:
    return f"/etc/systemd/system/{name}.service"


def add(system: System, name: str, **values: str) -> None:
    """Write a unit and enable it.

    We make the link that `systemctl enable` would, so that a failed update can put it back like any
    other file.
    """
    system.write_template(unit_file(name), **values)
    system.link(_enabling_link(name), unit_file(name))


def remove(system: System, name: str) -> None:
    system.remove(_enabling_link(name))
    system.remove(unit_file(name))


def _enabling_link(name: str) -> str:
    return f"/etc/systemd/system/multi-user.target.wants/{name}.service"


def installed(system: System) -> list[str]:
    return [name for name in (FIRMWARE, TABLE) if system.path(unit_file(name)).exists()]


def stop(system: System) -> None:
    system.run("systemctl", "daemon-reload")
    names = installed(system)
    if names:
        system.run("systemctl", "stop", *names)


def start_without_waiting(system: System) -> None:
    """Ask systemd to start the services.

    At boot they are ordered after appledial-put-back.service, which calls this, so a wait would
    never end.
    """
    system.run("systemctl", "daemon-reload")
    system.run("systemctl", "start", "--no-block", *installed(system))


def start_and_watch(system: System) -> bool:
    """Start the services. True if each is ready within its unit's time limit, and then stays up."""
    system.run("systemctl", "daemon-reload")
    if not system.try_to_run("systemctl", "start", *installed(system)):
        return False
    statuses = _read_statuses(system)
    system.sleep(_SECONDS_TO_STAY_UP)
    if _read_statuses(system) != statuses:
        return False
    return all("ActiveState=active" in status for status in statuses)


def table_answers(system: System) -> bool:
    """Whether the table answers over HTTP in time. True if this Pi runs no table.

    systemd cannot tell: a table that fails to open its games keeps running, to say so on the dial.
    """
    if TABLE not in installed(system):
        return True
    for _ in range(_SECONDS_TO_ANSWER // _SECONDS_BETWEEN_TRIES):
        if system.http_status(_TABLE_PORT, "/api/table") == 200:
            return True
        system.sleep(_SECONDS_BETWEEN_TRIES)
    return False


def read_log_tail(system: System) -> str:
    units = [f"--unit={name}" for name in installed(system)]
    return system.output_of("journalctl", "--boot", "--lines=25", "--output=cat", *units)


def _read_statuses(system: System) -> list[list[str]]:
    """Each service's state and invocation ID. A restart shows as a new ID."""
    show = ("systemctl", "show", "--property=ActiveState,InvocationID")
    return [system.output_of(*show, name).splitlines() for name in installed(system)]
