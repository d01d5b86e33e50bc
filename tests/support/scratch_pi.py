"""A folder laid out as Pi OS is, with stand-ins for the programs that the installer runs."""

import os
import shutil
import subprocess
from pathlib import Path

from click.testing import CliRunner

from appledial_firmware import cli as firmware_cli
from hardware.pi.installer import cli
from hardware.pi.installer.system import System

CONFIG = "/boot/firmware/config.txt"
CMDLINE = "/boot/firmware/cmdline.txt"
UNITS = "/etc/systemd/system"
GAMES = "/var/lib/appledial/appledial.sqlite3"
SETTINGS = "/var/lib/appledial-firmware/settings.toml"

_SETTINGS = """\
#dtparam=i2c_arm=on
dtparam=audio=on
dtoverlay=vc4-kms-v3d

[cm4]
otg_mode=1

[cm5]
dtoverlay=dwc2,dr_mode=host

"""
_KERNEL = "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootfstype=ext4 rootwait"
_BOTH = {
    "/boot/config.txt": "The file has moved to /boot/firmware/config.txt\n",
    "/boot/cmdline.txt": "The file has moved to /boot/firmware/cmdline.txt\n",
    "/usr/share/zoneinfo/iso3166.tab": "#code\tname\nDE\tGermany\nGB\tBritain (UK)\n",
}
LAYOUTS = {
    "bookworm": {
        **_BOTH,
        CONFIG: _SETTINGS + "[all]\n",
        CMDLINE: _KERNEL,
        "/etc/modules": "# Kernel modules to load at boot time, such as g_ether.\n",
        "/etc/NetworkManager/system-connections/preconfigured.nmconnection": "[wifi]\nssid=home\n",
    },
    "trixie": {
        **_BOTH,
        CONFIG: _SETTINGS + "[pi5]\ndtoverlay=nospi10\n\n[all]\n",
        CMDLINE: _KERNEL + " resize\n",
        "/boot/firmware/user-data": "#cloud-config\n",
        "/etc/netplan/90-NM-home.yaml": "network:\n  version: 2\n",
        "/usr/lib/modprobe.d/g_ether.conf": "options g_ether idVendor=0x2E8A\n",
    },
}


class ScratchPi:
    """The stand-in for pip makes each program a copy of the checkout's `firmware/program`, whose
    words tell the stand-in for systemd how it behaves: see `publish`."""

    def __init__(self, folder, release="trixie", model="Raspberry Pi Zero 2 W Rev 1.0"):
        self.root = folder / "root"
        self.checkout = folder / "checkout"
        (self.checkout / "firmware").mkdir(parents=True)
        for name in ("pyproject.toml", "constraints.txt", "README.md", "LICENSE"):
            (self.checkout / name).write_text("")
        self.publish("one")
        self.architecture = "arm64"
        self.online = True
        self.packages = {"python3-venv", "network-manager"}
        self.users = {}
        """The groups of each user that the installer made."""
        self.accounts = {"passwd": {}, "group": {}}
        self.running = {}
        """Each running service's program."""
        self.seconds = 0
        self.commands = []
        self.fail_at = None
        """How many commands succeed before one fails."""
        for name, text in LAYOUTS[release].items():
            self.write(name, text)
        self.write("/sys/firmware/devicetree/base/model", model + "\0")

    def publish(self, program):
        """Its words may be: `exits` at once, `crashes` once ready, `mute` to HTTP, `migrates` the
        data as it starts, and `needs` good games or exits."""
        (self.checkout / "firmware/program").write_text(program)

    def install(self, *arguments, checkout=None):
        system = System(self.root, self._execute, self._sleep, self._http_status)
        return cli.run_on_pi(cli.parse(list(arguments)), system, checkout or self.checkout)

    def boot(self):
        self.running = {}
        if "appledial-put-back.service" in self.enabled:
            lines = self.read(f"{UNITS}/appledial-put-back.service").splitlines()
            unit = dict(line.split("=") for line in lines if "=" in line)
            if self.path(unit["ConditionPathExists"]).exists():
                _, installer, *arguments = unit["ExecStart"].split()
                assert self.path(installer).exists()
                assert self.install(*arguments) == 0
        for unit in sorted(self.enabled & {"appledial.service", "appledial-firmware.service"}):
            self._start(unit.removesuffix(".service"))

    @property
    def enabled(self):
        return {link.name for link in self.path(UNITS).glob("multi-user.target.wants/*")}

    def path(self, name):
        return self.root / name.lstrip("/")

    def read(self, name):
        if self.path(name).is_symlink():
            return f"-> {self.path(name).readlink()}"
        return self.path(name).read_bytes().decode("latin-1")

    def write(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(text.encode("latin-1"))

    def files(self):
        folders = ((at.removeprefix(str(self.root)), names) for at, _, names in os.walk(self.root))
        names = (f"{at}/{name}" for at, names in folders for name in names)
        return {name: self.read(name) for name in names}

    def state(self):
        return self.files(), dict(self.users), set(self.packages)

    def _sleep(self, seconds):
        self.seconds += seconds

    def _start(self, name):
        assert self.path(f"{UNITS}/{name}.service").exists()
        if name in self.running:
            return True
        program = self.read(f"/opt/appledial/bin/{name}")
        if program.startswith("-> "):
            program = self.read(program.removeprefix("-> "))
        if "migrates" in program:
            self.write(GAMES if name == "appledial" else SETTINGS, "migrated")
            self.write(f"/var/lib/{name}/new", "")
        if "exits" in program or ("needs" in program and self._damaged() and name == "appledial"):
            return False
        self.running[name] = program
        return True

    def _damaged(self):
        return self.path(GAMES).exists() and self.read(GAMES) == "damaged"

    def _http_status(self, port, path):
        assert (port, path) == (8457, "/api/table")
        if "mute" in self.running.get("appledial", "mute"):
            return None
        return 503 if self._damaged() else 200

    def _execute(self, command, capture_output=False, **decoding):
        if capture_output:
            output = self._answer(command)
            return subprocess.CompletedProcess(command, 0 if output else 1, output)
        worked = len(self.commands) != self.fail_at and self._act(command)
        self.commands.append(command)
        return subprocess.CompletedProcess(command, 0 if worked else 1)

    def _answer(self, command):
        match command:
            case ("dpkg", "--print-architecture"):
                return self.architecture
            case ("dpkg-query", *_, package):
                return "installed" if package in self.packages else ""
            case ("getent", database, name):
                return self.accounts[database].get(name, "")
            case ("systemctl", "show", _, name):
                if name not in self.running:
                    return "ActiveState=activating\nInvocationID="
                run = self.seconds if "crashes" in self.running[name] else name
                return f"ActiveState=active\nInvocationID={run}"
            case ("journalctl", *_):
                return "Traceback"
        raise AssertionError(f"{command} is not known to change nothing")

    def _act(self, command):
        match command:
            case ("apt-get", *words):
                self.packages |= set(words[3:]) if self.online else set()
                return self.online
            case (_, "-m", "venv", *_, folder):
                self.write(f"{folder}/pyvenv.cfg", "")
            case (python, "-m", "pip", *words, source):
                if "--no-index" in words:
                    assert any(Path(words[words.index("--find-links") + 1]).glob("*.whl"))
                elif not self.online:
                    return False
                program = Path(source, "firmware/program").read_text()
                for name in ("appledial", "appledial-firmware"):
                    self.write(python.removesuffix("python") + name, program)
            case ("useradd", *_, shell, _, "--home-dir", home, user) if user not in self.users:
                self.users[user] = ""
                self.accounts["passwd"][user] = f"{user}:x:999:999::{home}:{shell}"
                self.accounts["group"][user] = f"{user}:x:999:"
            case ("usermod", *_, groups, user) if user in self.users:
                self.users[user] = groups
            case ("userdel", user):
                del self.users[user], self.accounts["passwd"][user], self.accounts["group"][user]
            case ("install", "-d", "-m", mode, *words):
                for folder in (word for word in words if word.startswith("/")):
                    self.path(folder).mkdir(int(mode, 8), parents=True, exist_ok=True)
            case ("cp", "-a", folder, copy):
                shutil.copytree(self.path(folder), self.path(copy))
            case ("cp", "-r", installer, copy):
                self.write(f"{copy}/install.py", Path(installer, "install.py").read_text())
            case ("systemctl", "start", "--no-block", *names):
                for name in names:
                    self._start(name)
            case ("systemctl", "start", *names):
                started = [self._start(name) for name in names]
                return all(started)
            case ("systemctl", "stop", *names):
                self.running = {name: self.running[name] for name in self.running.keys() - names}
            case ("raspi-config", "nonint", "do_wifi_country", country):
                words = [word for word in self.read(CMDLINE).split() if "regdom" not in word]
                self.write(CMDLINE, " ".join([*words, f"cfg80211.ieee80211_regdom={country}\n"]))
            case ("runuser", "-u", "appledial-firmware", "--", _, *arguments, settings):
                command = [*arguments, str(self.path(settings))]
                return CliRunner().invoke(firmware_cli.main, command).exit_code == 0
            case (hook, "wlan0", "up"):
                assert os.access(self.path(hook), os.X_OK)
            case ("systemctl", "daemon-reload") | ("sync",) | ("chown", *_):
                pass
            case _:
                raise AssertionError(f"{command} would fail, or has no stand-in")
        return True
