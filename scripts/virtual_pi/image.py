"""The kernel and the cards that the virtual Pi boots, built once and kept in the user's cache."""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

SYSTEMS = ("bookworm", "trixie")
CACHE = platformdirs.user_cache_path("appledial") / "virtual-pi"

_BUILD = Path(__file__).with_name("build")
_LGPIO = "lgpio==0.2.2.0"
_WORKSHOP = (
    "linux-image-amd64 linux-headers-amd64 tiny-initramfs busybox-static make gcc xz-utils "
    "python3-dev python3-setuptools swig"
)
_PI_OS = (
    "systemd-sysv udev kmod dbus libpam-systemd polkitd sudo openssh-server python3-venv tzdata "
    "network-manager wpasupplicant dnsmasq-base nftables iw iproute2 procps busybox e2fsprogs"
)
_PACKAGES = {"bookworm": _PI_OS, "trixie": f"{_PI_OS} cloud-init"}
_TOOLS = (
    "qemu-system-x86 openssh-client mmdebstrap uidmap debian-archive-keyring fakeroot e2fsprogs"
)


def get_tools() -> None:
    if not shutil.which("apt-get"):
        sys.exit(f"The virtual Pi needs Debian 12 or later, with these packages: {_TOOLS}")
    query = ("dpkg-query", "--show", "--showformat=${db:Status-Status}\n", *_TOOLS.split())
    found = subprocess.run(query, capture_output=True, text=True).stdout.split()
    if found == ["installed"] * len(_TOOLS.split()):
        return
    install = f"apt-get install -y --no-install-recommends {_TOOLS}"
    if os.geteuid() != 0:
        sys.exit(f"The virtual Pi needs some packages. First run:\n  sudo {install}")
    _run("apt-get", "update")
    _run(*install.split())


def parts() -> Path:
    """A folder with `kernel`, `initrd` and lgpio's packages."""

    def build(folder: Path) -> None:
        sources = shutil.copytree(_BUILD, folder / "build")
        download = (sys.executable, "-m", "pip", "download", "--no-deps", "-d", sources, _LGPIO)
        _run(*download, "--no-binary=lgpio")
        _run(*download, "--python-version=3.11", "--platform=manylinux_2_34_x86_64")
        hooks = (
            f"copy-in {shlex.quote(str(sources))} /",
            'chroot "$1" sh /build/parts.sh',
            f"sync-out /parts {shlex.quote(str(folder))}",
        )
        _bootstrap("trixie", _WORKSHOP, hooks, Path(os.devnull))

    sources = [path.read_text() for path in sorted(_BUILD.iterdir())]
    return _cached("parts", [_WORKSHOP, _LGPIO, *sources], build)


def card(system: str) -> Path:
    """A freshly flashed card: Debian with the packages of Pi OS Lite that bear on the dial."""

    def build(folder: Path) -> None:
        _bootstrap(system, _PACKAGES[system], (), folder / "root.tar")
        unpack = "mkdir root && tar xf root.tar -C root && /sbin/mke2fs -q -t ext4 -d root card 2G"
        _run("fakeroot", "sh", "-c", f"{unpack} && rm -rf root root.tar", cwd=folder)

    return _cached(system, [_PACKAGES[system]], build) / "card"


def _cached(name: str, sources: list[str], build: Callable[[Path], None]) -> Path:
    folder = CACHE / f"{name}-{hashlib.sha256(repr(sources).encode()).hexdigest()[:12]}"
    if not folder.exists():
        print(f"Building {folder}, which takes some minutes.", flush=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        # Not in the cache, which mmdebstrap's user namespace may not be allowed to read.
        with tempfile.TemporaryDirectory() as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            build(draft)
            for outdated in CACHE.glob(f"{name}-*"):
                shutil.rmtree(outdated)
            _run("mv", draft, CACHE / f"{name}-draft")
        (CACHE / f"{name}-draft").rename(folder)
    return folder


def _bootstrap(system: str, packages: str, hooks: tuple[str, ...], target: Path) -> None:
    """From the mirror that this machine's apt uses, by way of its proxy."""
    mirrors = _run("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian").split()
    settings = ("http", "https", "Check-Date", "Check-Valid-Until")
    options = _run("apt-config", "dump", "--no-empty", *(f"Acquire::{name}" for name in settings))
    _run(
        *("mmdebstrap", "--variant=apt", "--architectures=amd64", f"--include={packages}"),
        *(f"--aptopt={option}" for option in options.splitlines()),
        *(f"--customize-hook={hook}" for hook in hooks),
        *(system, str(target), *mirrors[:1]),
    )


def _run(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout[-3000:]}{done.stderr[-3000:]}\n{command[0]} failed.")
    return done.stdout
