"""Installing, updating and uninstalling, in order."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from hardware.pi.installer import (
    accounts,
    boot,
    parts,
    saved_state,
    services,
    setups,
    software,
    trial,
    wifi,
)
from hardware.pi.installer.saved_state import SavedState
from hardware.pi.installer.services import FIRMWARE, TABLE
from hardware.pi.installer.setups import Setup
from hardware.pi.installer.system import InstallError, System

_MODULES = "/etc/modules-load.d/appledial.conf"
_POLKIT = "/etc/polkit-1/rules.d/50-appledial.rules"
_SELFTEST = "/usr/local/sbin/appledial-selftest"
_SHUTDOWN = "appledial-shutdown"
_READ_AT_BOOT = {boot.CONFIG, boot.CMDLINE, _MODULES}


@dataclass(frozen=True)
class Outcome:
    """What an install or an update did."""

    mode: str
    hotspot: bool
    changed_files: list[str]
    is_first_install: bool
    table_is_down: bool
    """The new version was kept, though its table does not answer."""

    @property
    def needs_reboot(self) -> bool:
        return not _READ_AT_BOOT.isdisjoint(self.changed_files)


def install(
    system: System,
    checkout: Path,
    mode: str,
    country: str | None,
    board: str | None,
    fetch_wheels: software.FetchWheels | None,
) -> Outcome:
    """Set the Pi up in a mode, with this checkout's version.

    With a country, the Pi also gets a hotspot. The mode `update` keeps the Pi's mode and hotspot.
    With no board named, the dial's settings are left as they are.
    """
    setups.check_board(system)
    trial.put_back(system)
    hotspot = bool(country)
    if mode == "update":
        mode = _installed_mode(system)
        hotspot = system.path(wifi.PROFILE).exists()
    setup = setups.choose(system, mode)
    packages = list(software.PACKAGES)
    if parts.uses_spi(system, board):
        setup = setups.with_spi(setup)
        packages.append(parts.SPI_PACKAGE)
    state = saved_state.load(system)
    boot.check(system)
    folder_modes = {FIRMWARE: "755"}
    if setup.runs_table:
        folder_modes[TABLE] = "700"
    for name in folder_modes:
        accounts.check_name_is_free(system, name)
    if country:
        wifi.check_country(system, country)
    if hotspot:
        state = wifi.with_credentials(state)
        packages += wifi.PACKAGES

    software.install_packages(system, packages)
    try:
        version = software.build(system, checkout, fetch_wheels)
        for name, folder_mode in folder_modes.items():
            accounts.add(system, name, folder_mode)
        system.run("usermod", "--append", "--groups", "gpio,i2c,spi,dialout", FIRMWARE)
        if country:
            wifi.set_country(system, country)

        write_setup = partial(_write_setup, version, setup, state, hotspot)
        changed_files = system.list_changes(write_setup)
        if board and board != parts.saved_board(system):
            changed_files.append(parts.SETTINGS)

        def change(system: System) -> None:
            write_setup(system)
            if board:
                parts.save_board(system, version, board)

        is_first_install = not services.installed(system)
        table_is_down = False
        if is_first_install or system.dry_run:
            change(system)
        elif changed_files:
            table_answers = trial.run(system, changed_files, change)
            table_is_down = not table_answers
    finally:
        # While a trial is unfinished, the old version may still have to be put back.
        if not system.dry_run and not trial.is_unfinished(system):
            software.remove_unused_versions(system)
    wifi.copy_netplan_networks(system)
    system.run("systemctl", "daemon-reload")
    system.run("sync")
    return Outcome(mode, hotspot, changed_files, is_first_install, table_is_down)


def uninstall(system: System) -> None:
    """Remove all that `install` added, except the games, the settings and Pi OS's packages."""
    setups.check_board(system)
    trial.put_back(system)
    state = saved_state.load(system)
    config = boot.without_block(boot.read(system, boot.CONFIG))
    cmdline = boot.read(system, boot.CMDLINE)

    services.stop(system)
    services.remove(system, _SHUTDOWN)
    services.remove(system, wifi.SCAN_AGAIN)
    for name in (TABLE, FIRMWARE):
        services.remove(system, name)
        accounts.remove(system, name)
    system.undo_edit(boot.CONFIG, config)
    system.undo_edit(boot.CMDLINE, boot.with_console(cmdline, state.consoles))
    wifi.remove_spare_copies(system)
    ours = (_MODULES, _POLKIT, _SELFTEST, *wifi.FILES, software.HOME, trial.SET_ASIDE)
    for name in (*ours, "/etc/appledial"):
        system.remove(name)
    system.run("systemctl", "daemon-reload")
    system.run("sync")


def _installed_mode(system: System) -> str:
    """The Pi's mode, going by the `--link` in the firmware's unit."""
    unit = system.read(services.unit_file(FIRMWARE))
    if not unit:
        raise InstallError(
            f"This Pi has no dial to update. Give a mode: {', '.join(setups.MODES)}."
        )
    if "--link listen:" in unit:
        return "standalone"
    if "--link /dev/ttyGS0" in unit:
        return "tethered"
    return "uart"


def _write_setup(
    version: str, setup: Setup, state: SavedState, hotspot: bool, system: System
) -> None:
    """Write the whole set-up. It is only files and links, so a failed update can undo all of it."""
    software.use(system, version)
    system.edit(boot.CONFIG, boot.with_block(boot.read(system, boot.CONFIG), setup.config))
    _set_console(system, state, wanted=not setup.uses_uart)
    system.write(_MODULES, "".join(f"{module}\n" for module in setup.modules))
    wifi.write(system, state, hotspot)
    system.write_template(_POLKIT)
    system.write_template(_SELFTEST, 0o755, link=setup.link)
    services.add(system, _SHUTDOWN)
    services.add(system, FIRMWARE, link=setup.link)
    if setup.runs_table:
        services.add(system, TABLE, link=setup.link.replace("listen:", "socket:"))
    else:
        services.remove(system, TABLE)


def _set_console(system: System, state: SavedState, wanted: bool) -> None:
    """Turn the serial console on or off in cmdline.txt, and save `state`.

    A `console=` word is saved before it leaves cmdline.txt, and is dropped from the saved state
    only once it is back there. So a power cut cannot lose it.
    """
    cmdline = boot.read(system, boot.CMDLINE)
    if wanted:
        system.edit(boot.CMDLINE, boot.with_console(cmdline, state.consoles))
        saved_state.save(system, replace(state, consoles=[]))
    else:
        cmdline, words = boot.without_console(cmdline)
        saved_state.save(system, replace(state, consoles=words or state.consoles))
        system.edit(boot.CMDLINE, cmdline)
