"""The services' users. A login of the same name is someone's own, and is never touched."""

from hardware.pi.installer.system import Stopped, System

_SHELL = "/usr/sbin/nologin"


def folder(name: str) -> str:
    return f"/var/lib/{name}"


def check_free(system: System, name: str) -> None:
    if _is_ours(system, name):
        return
    if system.ask("getent", "passwd", name):
        raise Stopped(
            f"This Pi has a login named {name}, and the dial needs that name for a service. Flash "
            "the card again with another user name. Or, from another login, rename it with "
            f"`sudo usermod --login NEW {name}` and `sudo groupmod --new-name NEW {name}`."
        )
    if system.ask("getent", "group", name):
        raise Stopped(
            f"This Pi has a group named {name}, and the dial needs that name for a service. "
            f"Rename it with `sudo groupmod --new-name NEW {name}`, then run the installer again."
        )


def add(system: System, name: str, folder_mode: str) -> None:
    """systemd would make the folder, but not on a card that is full or read-only by then."""
    if not _is_ours(system, name):
        account = ("--system", "--user-group", "--shell", _SHELL)
        system.run("useradd", *account, "--no-create-home", "--home-dir", folder(name), name)
    if not system.path(folder(name)).exists():
        system.run("install", "-d", "-m", folder_mode, "-o", name, "-g", name, folder(name))


def remove(system: System, name: str) -> None:
    """The folder stays, and goes to root lest a later user with the same number inherit it.
    systemd hands it back when the service next starts."""
    if _is_ours(system, name):
        if system.path(folder(name)).exists():
            system.run("chown", "-R", "root:root", folder(name))
        system.run("userdel", name)


def _is_ours(system: System, name: str) -> bool:
    return system.ask("getent", "passwd", name).split(":")[5:] == [folder(name), _SHELL]
