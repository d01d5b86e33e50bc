"""The copy of a Wi-Fi network that netplan holds. The real hook runs, with a stand-in for nmcli."""

import configparser
import subprocess
import sys

import pytest

from tests.support.scratch_pi import ScratchPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the hook is for a Pi's shell")

HOOK = "/etc/NetworkManager/dispatcher.d/90-appledial-keep-wifi"
NATIVE = "/etc/NetworkManager/system-connections"
FROM_NETPLAN = "/run/NetworkManager/system-connections/netplan-wlan0-Ann's: $HOME.nmconnection"
KEYFILE = "[connection]\ntype=wifi\n[wifi]\nssid=Ann's: $HOME\n[wifi-security]\npsk={}\n"
PASSWORD = r"100% `secret` \\n"
LISTING = f"""\
1111:802-11-wireless:{FROM_NETPLAN}
2222:802-3-ethernet:/run/NetworkManager/system-connections/netplan-eth0.nmconnection
3333:802-11-wireless:{NATIVE}/preconfigured.nmconnection
"""


@pytest.fixture
def pi(tmp_path):
    pi = ScratchPi(tmp_path)
    pi.write(FROM_NETPLAN, KEYFILE.format(PASSWORD))
    pi.path(NATIVE).mkdir(parents=True)
    assert pi.install("standalone") == 0
    assert (HOOK, "wlan0", "up") in pi.commands
    return pi


def run_hook(pi):
    """Returns the copies. The hook must print nothing, since its output goes to the journal."""
    script = f"nmcli() {{ cat <<'END'\n{LISTING}END\n}}\n{pi.read(HOOK)}"
    for folder in ("/etc/NetworkManager", "/run/NetworkManager"):
        script = script.replace(folder, str(pi.path(folder)))
    done = subprocess.run(["sh", "-c", script, "hook", "wlan0", "up"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    return list(pi.path(NATIVE).iterdir())


def read(keyfile):
    sections = configparser.ConfigParser(strict=False, interpolation=None)
    sections.read(keyfile)
    return sections


def test_the_copy_has_the_networks_uuid_and_password_and_only_root_can_read_it(pi):
    (copy,) = run_hook(pi)
    assert dict(read(copy)["connection"]) == {"type": "wifi", "uuid": "1111"}
    assert read(copy)["wifi-security"]["psk"] == PASSWORD
    assert copy.stat().st_mode & 0o777 == 0o600


def test_the_copy_is_written_again_only_when_the_network_has_changed(pi):
    (copy,) = run_hook(pi)
    inode = copy.stat().st_ino
    assert run_hook(pi) == [copy]
    assert copy.stat().st_ino == inode
    pi.write(FROM_NETPLAN, KEYFILE.format("a new password"))
    assert run_hook(pi) == [copy]
    assert read(copy)["wifi-security"]["psk"] == "a new password"


@pytest.mark.parametrize("netplan_lost_it", [False, True])
def test_uninstall_removes_the_copy_unless_it_is_all_that_is_left(pi, netplan_lost_it):
    (copy,) = run_hook(pi)
    if netplan_lost_it:
        pi.path(FROM_NETPLAN).unlink()
    assert pi.install("uninstall") == 0
    assert copy.exists() == netplan_lost_it
    assert not pi.path(HOOK).exists()
