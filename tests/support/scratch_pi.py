"""A folder laid out as Pi OS is, with stand-ins for the programs that the installer runs."""

import subprocess

from hardware.pi.installer import cli
from hardware.pi.installer.system import System

CONFIG = "/boot/firmware/config.txt"
CMDLINE = "/boot/firmware/cmdline.txt"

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
    def __init__(self, folder, release="trixie", model="Raspberry Pi Zero 2 W Rev 1.0"):
        self.root = folder / "root"
        self.checkout = folder / "checkout"
        (self.checkout / "firmware").mkdir(parents=True)
        (self.checkout / "pyproject.toml").write_text("")
        (self.checkout / "constraints.txt").write_text("")
        self.architecture = "arm64"
        self.online = True
        self.packages = {"python3-venv", "network-manager"}
        self.users = {}
        self.enabled = set()
        self.commands = []
        self.fail_at = None
        """How many commands succeed before one fails."""
        for name, text in LAYOUTS[release].items():
            self.write(name, text)
        self.write("/sys/firmware/devicetree/base/model", model + "\0")

    def install(self, *arguments):
        options = cli.parse(list(arguments))
        return cli.carry_out(options, System(self.root, self._execute), self.checkout)

    def path(self, name):
        return self.root / name.lstrip("/")

    def read(self, name):
        return self.path(name).read_bytes().decode("latin-1")

    def write(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(text.encode("latin-1"))

    def files(self):
        names = (f"/{p.relative_to(self.root)}" for p in self.root.rglob("*") if p.is_file())
        return {name: self.read(name) for name in names}

    def state(self):
        return self.files(), dict(self.users), set(self.enabled), set(self.packages)

    def _execute(self, command, capture_output=False, text=False):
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
            case ("id", user):
                return "uid=999" if user in self.users else ""
        raise AssertionError(f"{command} is not known to change nothing")

    def _act(self, command):
        match command:
            case ("apt-get", *words):
                self.packages |= set(words[3:]) if self.online else set()
                return self.online
            case (_, "-m", "venv", *_, folder):
                self.write(f"{folder}/pyvenv.cfg", "")
            case (_, "-m", "pip", *_):
                return self.online
            case ("useradd", *_, user) if user not in self.users:
                self.users[user] = ""
            case ("usermod", *_, groups, user) if user in self.users:
                self.users[user] = groups
            case ("userdel", user):
                del self.users[user]
            case ("systemctl", "enable", unit):
                self.enabled.add(unit)
                return self.path(f"/etc/systemd/system/{unit}").exists()
            case ("systemctl", "disable", unit):
                self.enabled.discard(unit)
            case ("raspi-config", "nonint", "do_wifi_country", country):
                words = [word for word in self.read(CMDLINE).split() if "regdom" not in word]
                self.write(CMDLINE, " ".join([*words, f"cfg80211.ieee80211_regdom={country}\n"]))
            case ("systemctl", "stop" | "daemon-reload", *_) | ("sync",) | ("chown", *_):
                pass
            case _:
                raise AssertionError(f"{command} would fail, or has no stand-in")
        return True
