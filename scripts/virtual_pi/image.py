"""The kernel and the cards that the virtual Pi boots, built once and kept in the user's cache."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from scripts import debian

SYSTEMS = ("bookworm", "trixie")
TOOLS = "qemu-system-x86 openssh-client fakeroot e2fsprogs"

_BUILD = Path(__file__).with_name("build")
_LGPIO = "lgpio==0.2.2.0"
_WORKSHOP = (
    "linux-image-amd64 linux-headers-amd64 tiny-initramfs busybox-static make gcc xz-utils "
    "python3-dev python3-setuptools swig"
)
_PI_OS = (
    "systemd-sysv udev kmod dbus libpam-systemd polkitd sudo openssh-server python3-venv tzdata "
    "network-manager wpasupplicant dnsmasq-base nftables iw iproute2 procps busybox e2fsprogs "
    "make python3-spidev"
)
_PACKAGES = {"bookworm": _PI_OS, "trixie": f"{_PI_OS} cloud-init netplan.io"}


def parts() -> Path:
    """A folder with `kernel`, `initrd` and lgpio's packages."""

    def build(folder: Path) -> None:
        sources = shutil.copytree(_BUILD, folder / "build")
        download = (sys.executable, "-m", "pip", "download", "--no-deps", "-d", sources, _LGPIO)
        debian.run(*download, "--no-binary=lgpio")
        debian.run(*download, "--python-version=3.11", "--platform=manylinux_2_34_x86_64")
        hooks = (
            f"copy-in {shlex.quote(str(sources))} /",
            'chroot "$1" sh /build/parts.sh',
            f"sync-out /parts {shlex.quote(str(folder))}",
        )
        _bootstrap("trixie", _WORKSHOP, hooks, Path(os.devnull))

    sources = [path.read_text() for path in sorted(_BUILD.iterdir())]
    return debian.cached("parts", [_WORKSHOP, _LGPIO, *sources], build)


def card(system: str) -> Path:
    """A freshly flashed card: Debian with the packages of Pi OS Lite that bear on the dial."""

    def build(folder: Path) -> None:
        _bootstrap(system, _PACKAGES[system], (), folder / "root.tar")
        unpack = "mkdir root && tar xf root.tar -C root && /sbin/mke2fs -q -t ext4 -d root card 2G"
        debian.run("fakeroot", "sh", "-c", f"{unpack} && rm -rf root root.tar", cwd=folder)

    return debian.cached(system, [_PACKAGES[system]], build) / "card"


def _bootstrap(system: str, packages: str, hooks: tuple[str, ...], target: Path) -> None:
    options = ("--variant=apt", "--architectures=amd64", f"--include={packages}")
    debian.bootstrap(system, target, *options, *(f"--customize-hook={hook}" for hook in hooks))
