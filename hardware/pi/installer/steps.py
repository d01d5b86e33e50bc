"""Installing, updating and uninstalling, in order."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from hardware.pi.installer import accounts, boot, memory, services, setups, software, trial, wifi
from hardware.pi.installer.memory import Memory
from hardware.pi.installer.services import FIRMWARE, TABLE
from hardware.pi.installer.setups import Setup
from hardware.pi.installer.system import Stopped, System

_MODULES = "/etc/modules-load.d/appledial.conf"
_POLKIT = "/etc/polkit-1/rules.d/50-appledial.rules"
_SELFTEST = "/usr/local/sbin/appledial-selftest"
_SHUTDOWN = "appledial-shutdown"
_READ_AT_BOOT = {boot.CONFIG, boot.CMDLINE, _MODULES}


@dataclass(frozen=True)
class Outcome:
    mode: str
    hotspot: bool
    changed: list[str]
    first: bool
    table_is_down: bool

    @property
    def needs_reboot(self) -> bool:
        return not _READ_AT_BOOT.isdisjoint(self.changed)


def install(
    system: System,
    checkout: Path,
    mode: str,
    country: str | None,
    carrier: software.Carrier | None,
) -> Outcome:
    """With a country, the Pi also gets a hotspot. The mode `update` keeps what the Pi has."""
    setups.check_board(system)
    trial.put_back(system)
    hotspot = bool(country)
    if mode == "update":
        mode, hotspot = _present_mode(system), system.path(wifi.PROFILE).exists()
    setup = setups.choose(system, mode)
    remembered = memory.load(system)
    boot.check(system)
    users = {FIRMWARE: "755", TABLE: "700"} if setup.runs_table else {FIRMWARE: "755"}
    for name in users:
        accounts.check_free(system, name)
    if country:
        wifi.check_country(system, country)
    if hotspot:
        remembered = wifi.with_credentials(remembered)

    software.install_packages(system, software.PACKAGES + (wifi.PACKAGES if hotspot else ()))
    try:
        version = software.build(system, checkout, carrier)
        for name, folder_mode in users.items():
            accounts.add(system, name, folder_mode)
        system.run("usermod", "--append", "--groups", "gpio,i2c,dialout", FIRMWARE)
        if country:
            wifi.set_country(system, country)

        change = partial(_write, version, setup, remembered, hotspot)
        changed, first, up = system.rehearse(change), not services.installed(system), True
        if first or system.dry_run:
            change(system)
        elif changed:
            up = trial.run(system, changed, change)
    finally:
        if not (system.dry_run or trial.is_open(system)):
            software.remove_unused_versions(system)
    system.run("systemctl", "daemon-reload")
    system.run("sync")
    return Outcome(mode, hotspot, changed, first, not up)


def uninstall(system: System) -> None:
    setups.check_board(system)
    trial.put_back(system)
    remembered = memory.load(system)
    config = boot.without_block(boot.read(system, boot.CONFIG))
    cmdline = boot.read(system, boot.CMDLINE)

    services.stop(system)
    services.remove(system, _SHUTDOWN)
    for name in (TABLE, FIRMWARE):
        services.remove(system, name)
        accounts.remove(system, name)
    system.restore(boot.CONFIG, config)
    system.restore(boot.CMDLINE, boot.with_console(cmdline, remembered.consoles))
    ours = (_MODULES, _POLKIT, _SELFTEST, *wifi.FILES, software.HOME, trial.SET_ASIDE)
    for name in (*ours, "/etc/appledial"):
        system.remove(name)
    system.run("systemctl", "daemon-reload")
    system.run("sync")


def _present_mode(system: System) -> str:
    """The firmware's link tells, whichever installer wrote its unit."""
    unit = system.read(services.unit(FIRMWARE))
    if not unit:
        raise Stopped(f"This Pi has no dial to update. Give a mode: {', '.join(setups.MODES)}.")
    if "--link listen:" in unit:
        return "standalone"
    return "tethered" if "--link /dev/ttyGS0" in unit else "uart"


def _write(version: str, setup: Setup, remembered: Memory, hotspot: bool, system: System) -> None:
    """The whole set-up, which is only files and links, so that all of it can be put back."""
    software.use(system, version)
    system.edit(boot.CONFIG, boot.with_block(boot.read(system, boot.CONFIG), setup.config))
    _set_console(system, remembered, wanted=not setup.uses_uart)
    system.write(_MODULES, "".join(f"{module}\n" for module in setup.modules))
    wifi.write(system, remembered, hotspot)
    system.place(_POLKIT)
    system.place(_SELFTEST, 0o755, link=setup.link)
    services.add(system, _SHUTDOWN)
    services.add(system, FIRMWARE, link=setup.link)
    if setup.runs_table:
        services.add(system, TABLE, link=setup.link.replace("listen:", "socket:"))
    else:
        services.remove(system, TABLE)


def _set_console(system: System, remembered: Memory, wanted: bool) -> None:
    """Also saves what is remembered: a word goes in before it leaves cmdline.txt, and comes out
    only once it is back there."""
    cmdline = boot.read(system, boot.CMDLINE)
    if wanted:
        system.edit(boot.CMDLINE, boot.with_console(cmdline, remembered.consoles))
        memory.save(system, replace(remembered, consoles=[]))
    else:
        cmdline, words = boot.without_console(cmdline)
        memory.save(system, replace(remembered, consoles=words or remembered.consoles))
        system.edit(boot.CMDLINE, cmdline)
