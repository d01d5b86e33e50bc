"""The system users that the services run as.

A login that only shares a service's name belongs to a person, and is never touched.
"""

from hardware.pi.installer.system import InstallError, System

_SHELL = "/usr/sbin/nologin"


def data_folder(name: str) -> str:
    return f"/var/lib/{name}"


def check_name_is_free(system: System, name: str) -> None:
    if _is_ours(system, name):
        return
    if system.output_of("getent", "passwd", name):
        raise InstallError(
            f"This Pi has a login named {name}, and the dial needs that name for a service. Flash "
            "the card again with another user name. Or, from another login, rename it with "
            f"`sudo usermod --login NEW {name}` and `sudo groupmod --new-name NEW {name}`."
        )
    if system.output_of("getent", "group", name):
        raise InstallError(
            f"This Pi has a group named {name}, and the dial needs that name for a service. "
            f"Rename it with `sudo groupmod --new-name NEW {name}`, then run the installer again."
        )


def add(system: System, name: str, folder_mode: str) -> None:
    """Make the user and its data folder, if they are missing.

    systemd would make the folder as the service starts, but cannot on a full or read-only card.
    """
    folder = data_folder(name)
    if not _is_ours(system, name):
        account = ("--system", "--user-group", "--shell", _SHELL)
        system.run("useradd", *account, "--no-create-home", "--home-dir", folder, name)
    if not system.path(folder).exists():
        system.run("install", "-d", "-m", folder_mode, "-o", name, "-g", name, folder)


def remove(system: System, name: str) -> None:
    """Delete the user, and keep its data folder.

    The folder goes to root, or a later user with the same number would own it. If the service is
    installed again, systemd gives the folder back.
    """
    if _is_ours(system, name):
        if system.path(data_folder(name)).exists():
            system.run("chown", "-R", "root:root", data_folder(name))
        system.run("userdel", name)


def _is_ours(system: System, name: str) -> bool:
    """Whether the installer made this user, going by its home folder and shell."""
    fields = system.output_of("getent", "passwd", name).split(":")
    home_and_shell = fields[5:]
    return home_and_shell == [data_folder(name), _SHELL]
