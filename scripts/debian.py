"""Debian's tools, and the Debian systems that `make virtual-pi` and `make arm` build with them."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

CACHE = platformdirs.user_cache_path("appledial") / "virtual-pi"

_FOR_BOOTSTRAP = "mmdebstrap uidmap debian-archive-keyring"


def get_tools(packages: str) -> None:
    """Install these packages and those that `bootstrap` needs, or else say how to."""
    tools = f"{packages} {_FOR_BOOTSTRAP}"
    if not shutil.which("apt-get"):
        sys.exit(f"This needs Debian 12 or later, with these packages: {tools}")
    query = ("dpkg-query", "--show", "--showformat=${db:Status-Status}\n", *tools.split())
    found = subprocess.run(query, capture_output=True, text=True).stdout.split()
    if found == ["installed"] * len(tools.split()):
        return
    install = f"apt-get install -y --no-install-recommends {tools}"
    if os.geteuid() != 0:
        sys.exit(f"This needs some packages. First run:\n  sudo {install}")
    run("apt-get", "update")
    run(*install.split())


def cached(name: str, sources: list[str], build: Callable[[Path], None]) -> Path:
    """A folder that `build` has filled. It is built again when any of the `sources` changes."""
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
            run("mv", draft, CACHE / f"{name}-draft")
        (CACHE / f"{name}-draft").rename(folder)
    return folder


def bootstrap(system: str, target: Path, *options: str) -> None:
    """Run mmdebstrap, with the mirror that this machine's apt uses, by way of its proxy."""
    mirrors = run("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian").split()
    settings = ("http", "https", "Check-Date", "Check-Valid-Until")
    proxy = run("apt-config", "dump", "--no-empty", *(f"Acquire::{name}" for name in settings))
    run(
        *("mmdebstrap", *options),
        *(f"--aptopt={setting}" for setting in proxy.splitlines()),
        *(system, str(target), *mirrors[:1]),
    )


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """Return a command's output. If it fails, show the end of that and exit."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout[-3000:]}{done.stderr[-3000:]}\n{command[0]} failed.")
    return done.stdout
