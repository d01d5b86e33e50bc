"""The installer, against scratch roots. No program is run: `ScratchPi` stands in for them."""

import configparser
import errno
import itertools
import os
import sys

import pytest
import segno

from tests.support.scratch_pi import CMDLINE, CONFIG, LAYOUTS, ScratchPi

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the installer needs POSIX files")

HOTSPOT = "standalone --hotspot --country gb"
SETUPS = ["tethered", "uart", "standalone", HOTSPOT]
FIRMWARE_UNIT = "/etc/systemd/system/appledial-firmware.service"
PROFILE = "/etc/NetworkManager/system-connections/appledial-hotspot.nmconnection"
ENVIRONMENT = "/etc/appledial/hotspot.env"
MEMORY = "/etc/appledial/installer.json"
I2C = ["[all]", "dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]


@pytest.fixture(params=LAYOUTS)
def pi(request, tmp_path):
    return ScratchPi(tmp_path, request.param)


def install(pi, *setups):
    for setup in setups:
        assert pi.install(*setup.split()) == 0


def block(pi):
    return pi.read(CONFIG).split("# appledial ")[1].splitlines()[1:]


def wifi(pi):
    return [line.partition("=")[2] for line in pi.read(ENVIRONMENT).splitlines()]


def in_effect(pi):
    """All but what may rightly depend on earlier runs: backups, the country and the password."""
    files = {
        name: None if name in (PROFILE, ENVIRONMENT) else text
        for name, text in pi.files().items()
        if name != MEMORY and not name.endswith(".before-appledial")
    }
    files[CMDLINE] = [word for word in files[CMDLINE].split() if "regdom" not in word]
    return files, pi.enabled


def test_tethered_makes_the_pi_a_serial_gadget(pi):
    before = pi.files()
    install(pi, "tethered")
    assert block(pi) == [*I2C, "otg_mode=0", "dtoverlay=dwc2,dr_mode=peripheral"]
    assert pi.read("/etc/modules-load.d/appledial.conf") == "i2c-dev\ndwc2\ng_serial\n"
    assert "run --link /dev/ttyGS0 --allow-power-off\n" in pi.read(FIRMWARE_UNIT)
    assert pi.enabled == {"appledial-shutdown.service", "appledial-firmware.service"}
    assert pi.users == {"appledial-firmware": "gpio,i2c,spi,dialout"}
    assert {"python3-lgpio", "polkitd"} <= pi.packages
    assert [name for name in before if pi.read(name) != before[name]] == [CONFIG]
    assert pi.read(CONFIG + ".before-appledial") == before[CONFIG]


@pytest.mark.parametrize(
    ("model", "line", "port"),
    [
        ("Raspberry Pi Zero 2 W Rev 1.0", "enable_uart=1", "/dev/serial0"),
        ("Raspberry Pi 4 Model B Rev 1.5", "enable_uart=1", "/dev/serial0"),
        ("Raspberry Pi 5 Model B Rev 1.0", "dtparam=uart0=on", "/dev/ttyAMA0"),
        ("Raspberry Pi 500 Rev 1.0", "dtparam=uart0=on", "/dev/ttyAMA0"),
    ],
)
def test_uart_uses_the_header_pins_and_takes_the_login_off_them(tmp_path, model, line, port):
    pi = ScratchPi(tmp_path, model=model)
    before = pi.read(CMDLINE)
    install(pi, "uart")
    assert block(pi) == [*I2C, line]
    assert f"--link {port} " in pi.read(FIRMWARE_UNIT)
    assert pi.read(CMDLINE) == before.removeprefix("console=serial0,115200 ")
    assert pi.read(CMDLINE + ".before-appledial") == before


def test_standalone_runs_the_table_as_a_user_with_no_reach_to_the_pins(pi):
    install(pi, "standalone")
    assert block(pi) == I2C
    assert "--link listen://127.0.0.1:7455 " in pi.read(FIRMWARE_UNIT)
    assert "--dial socket://127.0.0.1:7455 " in pi.read("/etc/systemd/system/appledial.service")
    assert pi.enabled == {
        "appledial-shutdown.service",
        "appledial-firmware.service",
        "appledial.service",
    }
    assert pi.users["appledial"] == ""
    assert not pi.path(PROFILE).exists()


@pytest.mark.parametrize("setup", SETUPS)
def test_wifi_power_saving_is_off_in_every_mode(tmp_path, setup):
    pi = ScratchPi(tmp_path)
    install(pi, setup)
    assert "\nwifi.powersave=2\n" in pi.read("/etc/NetworkManager/conf.d/appledial.conf")


def test_the_hotspot_and_the_dial_agree_on_a_password_that_only_root_can_read(pi, capsys):
    install(pi, HOTSPOT)
    ssid, password = wifi(pi)
    profile = configparser.ConfigParser()
    profile.read_string(pi.read(PROFILE))
    assert (profile["wifi"]["ssid"], profile["wifi-security"]["psk"]) == (ssid, password)
    assert profile["connection"].getint("autoconnect-priority") < 0  # A known network has 0.
    assert pi.read(CMDLINE).endswith(" cfg80211.ieee80211_regdom=GB\n")
    assert "regdom" not in pi.read(CMDLINE + ".before-appledial")
    holders = {name for name, text in pi.files().items() if password in text}
    assert holders == {PROFILE, ENVIRONMENT, MEMORY}
    assert {pi.path(name).stat().st_mode & 0o777 for name in holders} == {0o600}
    assert password not in f"{capsys.readouterr()}{pi.commands}"
    assert segno.make_qr(f"WIFI:T:WPA;S:{ssid};P:{password};;").version <= 3


def test_each_pi_has_its_own_password_and_keeps_it(tmp_path):
    one, other = ScratchPi(tmp_path / "one"), ScratchPi(tmp_path / "other")
    install(one, HOTSPOT)
    install(other, HOTSPOT)
    first = wifi(one)
    install(one, "uart", HOTSPOT)
    assert wifi(one) == first
    assert wifi(other)[1] != first[1]


@pytest.mark.parametrize("setup", [*SETUPS, "uninstall"])
def test_a_second_run_changes_nothing_and_needs_no_network(pi, setup, capsys):
    install(pi, setup)
    once = pi.state()
    capsys.readouterr()
    pi.online = False
    install(pi, setup)
    assert pi.state() == once
    assert "write " not in capsys.readouterr().out


@pytest.mark.parametrize(("old", "new"), list(itertools.permutations(SETUPS, 2)))
def test_a_change_of_mode_leaves_nothing_of_the_old_one(tmp_path, old, new):
    changed, fresh = ScratchPi(tmp_path / "changed"), ScratchPi(tmp_path / "fresh")
    install(changed, old)
    changed.online = new == HOTSPOT
    install(changed, new)
    install(fresh, new)
    assert in_effect(changed) == in_effect(fresh)


def test_new_source_is_installed_and_a_failed_download_leaves_the_old_set_up(pi, capsys):
    install(pi, "standalone")
    before = pi.state()
    (pi.checkout / "firmware" / "new.py").write_text("")
    pi.online = False
    assert pi.install("tethered") == 1
    assert "needs the internet" in capsys.readouterr().err
    assert pi.state() == before
    pi.online, pi.commands = True, []
    install(pi, "tethered")
    assert [command[-1] for command in pi.commands if "pip" in command] == [str(pi.checkout)]


def test_a_new_translation_is_installed_but_what_a_build_compiles_is_no_new_version(pi):
    german = pi.checkout / "languages/appledial_languages/de"
    (german / "LC_MESSAGES").mkdir(parents=True)
    install(pi, "standalone")
    for name, builds in (("LC_MESSAGES/x.po", 1), ("LC_MESSAGES/x.mo", 0), ("pages.js", 0)):
        (german / name).write_text("")
        pi.commands = []
        install(pi, "standalone")
        assert sum("pip" in command for command in pi.commands) == builds


def test_a_new_pin_is_installed(pi):
    install(pi, "standalone")
    constraints, pi.commands = pi.checkout / "constraints.txt", []
    constraints.write_text("click==9.0\n")
    install(pi, "standalone")
    (pip,) = [command for command in pi.commands if "pip" in command]
    assert pip[pip.index("--constraint") + 1] == str(constraints)


@pytest.mark.parametrize("setup", [*SETUPS, "uninstall"])
def test_a_dry_run_lists_the_real_runs_changes_and_makes_none(pi, setup, capsys):
    if setup == "uninstall":
        install(pi, HOTSPOT)
    before, pi.commands = pi.state(), []
    capsys.readouterr()
    install(pi, f"{setup} --dry-run")
    promised = capsys.readouterr().out.split("\n\n")[0].replace("would ", "").splitlines()
    assert (pi.state(), pi.commands) == (before, [])
    install(pi, setup)
    assert promised == capsys.readouterr().out.split("\n\n")[0].splitlines()


def test_uninstall_restores_every_byte_and_keeps_games_and_settings(pi):
    pi.write("/var/lib/appledial/games.sqlite", "an evening")
    pi.write("/var/lib/appledial-firmware/settings.toml", "format = 1")
    before = pi.files()
    install(pi, "standalone", "tethered", "uart", "uninstall")
    assert pi.files() == before
    assert (pi.users, pi.enabled) == ({}, set())
    assert ("chown", "-R", "root:root", "/var/lib/appledial") in pi.commands


def test_uninstall_forgets_the_hotspot_and_keeps_the_owners_later_edits(pi):
    before = pi.read(CONFIG)
    install(pi, HOTSPOT)
    password = wifi(pi)[1]
    pi.write(CONFIG, pi.read(CONFIG) + "dtparam=spi=on\n")
    install(pi, "uninstall")
    assert pi.read(CONFIG) == before + "dtparam=spi=on\n"
    assert pi.read(CONFIG + ".before-appledial") == before
    assert password not in str(pi.files())


def test_a_run_that_fails_at_any_command_is_mended_by_the_next(tmp_path, capsys):
    whole = ScratchPi(tmp_path / "whole")
    install(whole, HOTSPOT)
    for count, command in enumerate(whole.commands):
        pi = ScratchPi(tmp_path / str(count))
        pi.fail_at = count
        assert pi.install(*HOTSPOT.split()) == 1
        assert capsys.readouterr().err.startswith(f"`{command[0]}")
        install(pi, HOTSPOT)
        assert (in_effect(pi), pi.users) == (in_effect(whole), whole.users)


def test_a_card_that_fills_at_any_write_keeps_whole_files_and_can_be_restored(
    tmp_path, monkeypatch, capsys
):
    whole = ScratchPi(tmp_path / "whole")
    before = whole.files()
    install(whole, "uart")
    for count in itertools.count():
        pi, syncs = ScratchPi(tmp_path / str(count)), itertools.count()

        def fsync(descriptor, syncs=syncs, count=count):
            if next(syncs) == count:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        monkeypatch.setattr(os, "fsync", fsync)
        if pi.install("uart") == 0:
            break
        assert "No space left" in capsys.readouterr().err
        assert pi.files().items() <= before.items() | whole.files().items()
        install(pi, "uninstall")
        assert pi.files() == before
    assert count > 10


@pytest.mark.parametrize(
    ("setup", "name", "text", "cause"),
    [
        ("uart", "/sys/firmware/devicetree/base/model", "", "not a Raspberry Pi"),
        ("uninstall", "/sys/firmware/devicetree/base/model", "", "not a Raspberry Pi"),
        ("tethered", "/sys/firmware/devicetree/base/model", "Raspberry Pi 3 Model B Plus", "hub"),
        ("tethered", "/etc/modules-load.d/usb-gadget.conf", "g_ether\n", "rpi-usb-gadget off"),
        ("tethered", CMDLINE, "rootwait modules-load=dwc2,g_ether", "cmdline.txt loads g_ether"),
        (
            "tethered",
            "/etc/systemd/system/getty.target.wants/getty@ttyGS0.service",
            "",
            "systemctl disable getty@ttyGS0.service",
        ),
        (
            "uart",
            "/etc/systemd/system/getty.target.wants/serial-getty@ttyS0.service",
            "",
            "systemctl disable serial-getty@ttyS0.service",
        ),
        ("uart", CONFIG, "# appledial begin\narm_boost=1\n", "# appledial end"),
        ("uart", CONFIG, "\xff\xfe[\0a\0l\0l\0]\0", "not plain text"),
        ("uart", CMDLINE, "\xff\xfer\0o\0o\0t\0", "not plain text"),
        pytest.param("uart", CONFIG, "#" * 2**21, "over 1 MB", id="huge"),
        ("uart", MEMORY, '{"format": 2}', "newer installer"),
        ("uninstall", MEMORY, "{", "damaged"),
        ("standalone --hotspot --country UK", "/etc/hostname", "", "GB for the United Kingdom"),
        ("standalone --hotspot --country G.", "/etc/hostname", "", "not a country code"),
    ],
)
def test_what_cannot_work_is_refused_before_any_change(tmp_path, capsys, setup, name, text, cause):
    pi = ScratchPi(tmp_path)
    pi.write(name, text)
    before = pi.files()
    assert pi.install(*setup.split()) == 1
    assert cause in capsys.readouterr().err
    assert (pi.files(), pi.commands) == (before, [])


def with_login(pi, name):
    pi.accounts["passwd"][name] = f"{name}:x:1000:1000:,,,:/home/{name}:/bin/bash"
    pi.accounts["group"][name] = f"{name}:x:1000:"


@pytest.mark.parametrize("name", ["appledial", "appledial-firmware"])
def test_a_login_or_group_with_a_services_name_is_refused_before_any_change(tmp_path, capsys, name):
    pi = ScratchPi(tmp_path)
    with_login(pi, name)
    before = pi.files()
    assert pi.install("standalone") == 1
    assert f"usermod --login NEW {name}`" in capsys.readouterr().err
    del pi.accounts["passwd"][name]
    assert pi.install("standalone") == 1
    assert f"has a group named {name}," in capsys.readouterr().err
    assert (pi.files(), pi.commands) == (before, [])


def test_a_login_named_appledial_outlives_a_tethered_dial(tmp_path):
    pi = ScratchPi(tmp_path)
    with_login(pi, "appledial")
    pi.write("/var/lib/appledial/notes", "")
    install(pi, "tethered", "uninstall")
    assert pi.accounts["passwd"].keys() == {"appledial"}
    assert not [command for command in pi.commands if command[-1].endswith("appledial")]


def test_a_32_bit_system_and_one_older_than_bookworm_are_refused(pi, capsys):
    pi.architecture = "armhf"
    assert pi.install("tethered") == 1
    assert "64-bit" in capsys.readouterr().err
    pi.architecture = "arm64"
    pi.path(CONFIG).unlink()
    assert pi.install("tethered") == 1
    assert "Bookworm or Trixie" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("tethered --hotspot --country GB", "goes with standalone"),
        ("standalone --hotspot", "needs --country"),
        ("standalone --country GB", "goes with --hotspot"),
        ("update --ssh=-v", "takes a login"),
        ("update --ssh=", "takes a login"),
        ("uninstall --board waveshare-hat", "goes with a mode"),
        ("standalone --board pico", "waveshare-hat"),
        ("download --dry-run", "goes alone"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(tmp_path, capsys, setup, cause):
    with pytest.raises(SystemExit):
        ScratchPi(tmp_path).install(*setup.split())
    assert cause in capsys.readouterr().err
