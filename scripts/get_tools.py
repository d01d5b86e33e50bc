"""Get the programs that the tests run: Chromium (Debian's, else Playwright's) and strace."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
"""In order of choice. The headless shell builds no window round each page, and so is quicker."""
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
"""Flags that keep Chromium off the network."""


def find_chromium(playwrights: str) -> str | None:
    """A Chromium on PATH, or else the one at Playwright's own path."""
    return next(filter(None, map(shutil.which, (*NAMES, playwrights))), None)


def _has_chromium() -> bool:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return find_chromium(playwright.chromium.executable_path) is not None


def _run(*command: str) -> bool:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(command, env=environment, check=False).returncode == 0


def main() -> int:
    missing = [] if _has_chromium() else [NAMES[0], "fonts-liberation"]
    missing += [] if shutil.which("strace") else ["strace"]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        _run("apt-get", "update", "-qq")
        _run("apt-get", "install", "-qq", "--no-install-recommends", *missing)
    if _has_chromium() or _run(sys.executable, "-m", "playwright", "install", "chromium"):
        return 0
    print(f"{'!' * 72}\nNo Chromium could be had: THE BROWSER TESTS WILL BE SKIPPED.\n{'!' * 72}")
    return 1 if os.environ.get("CI") else 0


if __name__ == "__main__":
    sys.exit(main())
