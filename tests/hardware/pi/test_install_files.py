"""The files that the installer leaves, put to the programs that will read them."""

import importlib
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from appledial.dial.discovery import GADGET
from appledial_firmware.watchdog import STUCK_AFTER
from tests.support.paths import ROOT
from tests.support.scratch_pi import ScratchPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these programs are Linux's")

HARDWARE = ROOT / "hardware"
SELFTEST = "/usr/local/sbin/appledial-selftest"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.fixture(params=["tethered", "uart", "standalone"])
def units(request, tmp_path):
    pi = ScratchPi(tmp_path)
    assert pi.install(request.param) == 0
    found = sorted(pi.path("/etc/systemd/system").glob("*.service"))
    found.remove(pi.path("/etc/systemd/system/appledial-shutdown.service"))
    assert len(found) == (2 if request.param == "standalone" else 1)
    return found


@pytest.fixture
def pi(tmp_path):
    pi = ScratchPi(tmp_path)
    assert pi.install("tethered") == 0
    return pi


def complaints(units):
    """systemd-analyze exits with 0 after an unknown key, so what it prints counts too."""
    for unit in units:
        unit.write_text(unit.read_text().replace("/opt/appledial", sys.prefix))
    done = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    ours = [line for line in done.stderr.splitlines() if "appledial" in line]
    return ours or done.returncode


@needs("systemd-analyze")
def test_systemd_accepts_the_units(units):
    assert not complaints(units)


@needs("systemd-analyze")
def test_systemd_accepts_the_units_for_shutting_down_and_putting_back(pi):
    shutil.copy(HARDWARE / "pi/files/appledial-put-back.service", pi.path("/etc/systemd/system"))
    put_back = pi.path("/etc/systemd/system/appledial-put-back.service")
    put_back.write_text(put_back.read_text().replace("$", "/"))
    assert not complaints([put_back, put_back.with_name("appledial-shutdown.service")])


@needs("systemd-analyze")
def test_systemd_accepts_the_second_scan_which_comes_and_goes_with_the_hotspot(pi):
    assert pi.install("standalone", "--hotspot", "--country=GB") == 0
    unit = pi.path("/etc/systemd/system/appledial-scan-again.service")
    assert unit.name in pi.enabled
    assert not complaints([unit])
    assert pi.install("standalone") == 0
    assert not unit.exists() and unit.name not in pi.enabled


@needs("systemd-analyze")
def test_systemd_would_notice_a_misspelt_key(pi):
    unit = pi.path("/etc/systemd/system/appledial-firmware.service")
    unit.write_text(unit.read_text().replace("Restart=", "Restrat="))
    assert "Restrat" in str(complaints([unit]))


def test_the_units_run_commands_that_the_programs_accept(units):
    for unit in units:
        command = unit.read_text().partition("ExecStart=")[2].splitlines()[0]
        program, name, *arguments = shlex.split(command)
        cli = importlib.import_module(f"{Path(program).name.replace('-', '_')}.cli")
        assert cli.main.get_command(None, name).make_context(name, arguments).args == []


def test_the_unit_that_drives_the_panel_blanks_it_however_the_firmware_ends(units):
    (unit,) = (unit.read_text() for unit in units if "appledial-firmware run" in unit.read_text())
    assert "\nExecStopPost=-/opt/appledial/bin/appledial-firmware blank\n" in unit
    assert "--settings" not in unit, "both commands must read the same file"


def test_the_units_wait_for_nothing_late_and_need_no_room_on_the_card(units):
    for path in units:
        lines = [line.split("=", 1) for line in path.read_text().splitlines() if line[:1].isalpha()]
        unit = dict(lines)
        assert (unit["DefaultDependencies"], unit["Conflicts"]) == ("no", "shutdown.target")
        assert ".target" not in unit["After"] and unit["Before"] == "shutdown.target"
        assert unit["Type"] == "notify" and int(unit["WatchdogSec"]) > STUCK_AFTER
        assert f"TMPDIR=%t/{unit['RuntimeDirectory']}" in unit["Environment"].split()
        assert not unit.keys() & {"PrivateTmp", "PrivateDevices"}
        assert (path.parents[3] / "var/lib" / unit["StateDirectory"]).is_dir()


@needs("node")
@pytest.mark.parametrize("hotspot", [[], ["--hotspot", "--country=GB"]])
def test_polkit_lets_the_firmware_power_off_and_the_table_switch_wifi_and_no_more(
    tmp_path, hotspot
):
    pi = ScratchPi(tmp_path)
    assert pi.install("standalone", *hotspot) == 0
    power = ["login1.power-off", "login1.power-off-multiple-sessions"]
    wifi = ["NetworkManager.network-control", "NetworkManager.wifi.share.protected"]
    actions = [*power, *wifi, "login1.reboot", "NetworkManager.settings.modify.system"]
    script = f"""
        polkit = {{Result: {{YES: true}}, addRule(rule) {{
            for (const user of ["appledial", "appledial-firmware", "ann"])
                for (const id of {json.dumps(actions)})
                    if (rule({{id: "org.freedesktop." + id}}, {{user}})) console.log(user, id);
        }}}};"""
    script += "".join(path.read_text() for path in pi.path("/etc/polkit-1/rules.d").iterdir())
    allowed = {f"appledial-firmware {action}" for action in power}
    allowed |= {f"appledial {action}" for action in wifi if hotspot}
    assert set(subprocess.check_output(["node", "-e", script], text=True).splitlines()) == allowed


def test_the_udev_rule_is_for_the_device_that_the_app_looks_for():
    lines = (HARDWARE / "pi/70-appledial.rules").read_text().splitlines()
    match = 'ATTRS{{idVendor}}=="{:04x}", ATTRS{{idProduct}}=="{:04x}"'.format(*GADGET)
    assert [match in line for line in lines if not line.startswith("#")] == [True, True]


@pytest.mark.parametrize("status", [0, 3])
def test_the_selftest_has_the_pins_to_itself_and_always_gives_them_back(pi, tmp_path, status):
    stand_ins = tmp_path / "bin"
    stand_ins.mkdir()
    say = 'echo "${0##*/} $*"'
    bodies = {"id": "echo 0", "systemctl": say, "install": "", "runuser": f"{say}; exit {status}"}
    for name, body in bodies.items():
        (stand_ins / name).write_text(f"#!/bin/sh\n{body}\n")
        (stand_ins / name).chmod(0o755)
    assert os.access(pi.path(SELFTEST), os.X_OK)
    script = pi.read(SELFTEST).replace("/var/lib/appledial-firmware", ".")
    done = subprocess.run(
        ["/bin/sh", "-c", script], env={"PATH": str(stand_ins)}, capture_output=True, text=True
    )
    assert done.returncode == status
    assert done.stdout.splitlines() == [
        "systemctl stop appledial-firmware.service",
        "runuser -u appledial-firmware -- /opt/appledial/bin/appledial-firmware selftest"
        " --link /dev/ttyGS0",
        "systemctl start appledial-firmware.service",
    ]


def test_the_installer_starts_from_anywhere_with_only_the_standard_library(tmp_path):
    command = [sys.executable, "-I", "-S", HARDWARE / "pi/install.py", "--help"]
    assert "standalone" in subprocess.check_output(command, cwd=tmp_path, text=True)
