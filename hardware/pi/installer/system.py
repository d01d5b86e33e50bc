"""The Pi's files and programs, as the installer uses them.

Every change goes through `System`, which prints it first. So a dry run can list the changes and
make none, and a test can put a folder in the Pi's place.
"""

import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from string import Template

MAX_FILE = 1024 * 1024
_BACKUP_SUFFIX = ".before-appledial"
_TEMPLATES = Path(__file__).parents[1] / "files"


class InstallError(Exception):
    """The installer cannot go on. The message gives the cause and the cure."""


def http_status(port: int, path: str) -> int | None:
    """The status of a GET to a port on this machine, or None if nothing answers."""
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    with suppress(OSError, HTTPException), closing(connection):
        connection.request("GET", path)
        return connection.getresponse().status
    return None


@dataclass(frozen=True)
class System:
    """A Pi, whose files are under `root` and whose programs are run by `execute`.

    A `name` is an absolute path, as the Pi sees it. Text is Latin-1, which keeps every byte.
    """

    root: Path
    execute: Callable[..., "subprocess.CompletedProcess[str]"]
    sleep: Callable[[float], None] = time.sleep
    http_status: Callable[[int, str], int | None] = http_status
    dry_run: bool = False
    listed_changes: list[str] | None = None
    """During `list_changes`, collects the names of the files in place of printing them."""

    def list_changes(self, change: Callable[["System"], None]) -> list[str]:
        """The names of the files that `change` would write, link or remove. It changes none."""
        names: list[str] = []
        change(replace(self, dry_run=True, listed_changes=names))
        return names

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def glob(self, pattern: str) -> list[str]:
        found = self.root.glob(pattern.lstrip("/"))
        return sorted(f"/{path.relative_to(self.root).as_posix()}" for path in found)

    def read(self, name: str) -> str:
        """The file's text, or "" if there is no such file."""
        try:
            with self.path(name).open("rb") as file:
                data = file.read(MAX_FILE + 1)
        except FileNotFoundError:
            return ""
        if len(data) > MAX_FILE:
            raise InstallError(f"{name} is over 1 MB, which it never should be. Mend it first.")
        return data.decode("latin-1")

    def mode(self, name: str) -> int:
        return self.path(name).stat().st_mode & 0o777

    def link_target(self, name: str) -> str:
        """Where a link points, or "" if the name is not a link."""
        path = self.path(name)
        if not path.is_symlink():
            return ""
        return str(path.readlink())

    def write(self, name: str, text: str, mode: int = 0o644) -> None:
        """Replace a file, so that a power cut leaves the old text or the new."""
        path = self.path(name)
        is_file = path.exists() and not path.is_symlink()
        if is_file and self.read(name) == text and self.mode(name) == mode:
            return
        self._announce("write", name)
        if not self.dry_run:
            _replace_file(path, text.encode("latin-1"), mode)

    def write_template(self, name: str, mode: int = 0o644, /, **values: str) -> None:
        """Write a file from the template of the same name in `files/`, filling in its `$values`."""
        template = (_TEMPLATES / Path(name).name).read_text(encoding="ascii")
        self.write(name, Template(template).substitute(values), mode)

    def link(self, name: str, target: str) -> None:
        """Make or replace a symbolic link, in one step."""
        if self.link_target(name) == target:
            return
        self._announce("link", name)
        if self.dry_run:
            return
        path = self.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = _clear_draft(path)
        draft.symlink_to(target)
        draft.replace(path)

    def move(self, name: str, to: str) -> None:
        self._announce("move", f"{name} to {to}")
        if self.dry_run:
            return
        self.path(to).parent.mkdir(0o700, exist_ok=True)
        self.path(name).rename(self.path(to))

    def back_up(self, name: str) -> None:
        """Keep a copy beside the file, unless an earlier run has."""
        if not self.path(name + _BACKUP_SUFFIX).exists():
            self.write(name + _BACKUP_SUFFIX, self.read(name), self.mode(name))

    def edit(self, name: str, text: str) -> None:
        """Change one of Pi OS's own files, after backing it up."""
        if text != self.read(name):
            self.back_up(name)
            self.write(name, text, self.mode(name))

    def undo_edit(self, name: str, text: str) -> None:
        """Write a file's text without our edits, and remove its backup if the two are equal."""
        self.write(name, text, self.mode(name))
        if self.read(name + _BACKUP_SUFFIX) == text:
            self.remove(name + _BACKUP_SUFFIX)

    def remove(self, name: str) -> None:
        path = self.path(name)
        if not os.path.lexists(path):
            return
        self._announce("remove", name)
        if self.dry_run:
            return
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()

    def output_of(self, *command: str) -> str:
        """The output of a command that changes nothing, or "" if it fails. Dry runs run it too."""
        try:
            done = self.execute(command, capture_output=True, text=True, errors="replace")
        except FileNotFoundError:
            return ""
        if done.returncode != 0:
            return ""
        return done.stdout.strip()

    def try_to_run(self, *command: str) -> bool:
        """Run a command that changes something, and return whether it succeeded."""
        self._announce("run", shlex.join(command))
        if self.dry_run:
            return True
        return self.execute(command).returncode == 0

    def run(self, *command: str, cure: str = "Mend what it reported") -> None:
        """Run a command that must succeed. If it fails, `cure` tells the owner what to do."""
        if not self.try_to_run(*command):
            raise InstallError(
                f"`{shlex.join(command)}` failed. {cure}, then run the installer again."
            )

    def _announce(self, verb: str, what: str) -> None:
        if self.listed_changes is not None:
            self.listed_changes.append(what)
            return
        if self.dry_run:
            verb = f"would {verb}"
        with suppress(OSError):  # A terminal that has gone must not stop a change half-way.
            print(verb, what, flush=True)


def _replace_file(path: Path, data: bytes, mode: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _clear_draft(path)
    try:
        # The draft has its mode from the start, since it may hold the hotspot's password.
        with open(draft, "wb", opener=partial(os.open, mode=mode)) as file:
            os.fchmod(file.fileno(), mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _clear_draft(path: Path) -> Path:
    """Return the path at which to build a file's replacement, with nothing there."""
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)  # A power cut may have left one.
    return draft
