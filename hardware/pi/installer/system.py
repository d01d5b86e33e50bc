"""The system that is being set up. Every change goes through here, so a dry run makes none."""

import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from string import Template

MAX_FILE = 1024 * 1024
_BACKUP = ".before-appledial"
_TEMPLATES = Path(__file__).parents[1] / "files"


class Stopped(Exception):
    """The installer cannot go on. The message gives the cause and the cure."""


def http_status(port: int, path: str) -> int | None:
    """What this machine answers to a GET, if it does."""
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    with suppress(OSError, HTTPException), closing(connection):
        connection.request("GET", path)
        return connection.getresponse().status
    return None


@dataclass(frozen=True)
class System:
    """Paths are absolute, as the Pi sees them. Text is Latin-1, which keeps every byte as it is."""

    root: Path
    execute: Callable[..., "subprocess.CompletedProcess[str]"]
    sleep: Callable[[float], None] = time.sleep
    http_status: Callable[[int, str], int | None] = http_status
    dry_run: bool = False
    noted: list[str] | None = None
    """In a rehearsal, the names of the files that would change."""

    def rehearse(self, change: Callable[["System"], None]) -> list[str]:
        noted: list[str] = []
        change(replace(self, dry_run=True, noted=noted))
        return noted

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def glob(self, pattern: str) -> list[str]:
        found = self.root.glob(pattern.lstrip("/"))
        return sorted(f"/{path.relative_to(self.root).as_posix()}" for path in found)

    def read(self, name: str) -> str:
        """The file's text, or nothing if there is no such file."""
        try:
            with self.path(name).open("rb") as file:
                data = file.read(MAX_FILE + 1)
        except FileNotFoundError:
            return ""
        if len(data) > MAX_FILE:
            raise Stopped(f"{name} is over 1 MB, which it never should be. Mend it first.")
        return data.decode("latin-1")

    def mode(self, name: str) -> int:
        return self.path(name).stat().st_mode & 0o777

    def target(self, name: str) -> str:
        """Where a link points, or nothing if it is no link."""
        return str(self.path(name).readlink()) if self.path(name).is_symlink() else ""

    def write(self, name: str, text: str, mode: int = 0o644) -> None:
        """Replace a file, so that a power cut leaves the old text or the new."""
        path = self.path(name)
        is_file = path.exists() and not path.is_symlink()
        if is_file and (self.read(name), self.mode(name)) == (text, mode):
            return
        if not self._announce("write", name):
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = _draft(path)
        try:
            with open(draft, "wb", opener=lambda at, flags: os.open(at, flags, mode)) as file:
                os.fchmod(file.fileno(), mode)
                file.write(text.encode("latin-1"))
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

    def place(self, name: str, mode: int = 0o644, /, **values: str) -> None:
        """Write the template that has the file's own name."""
        template = (_TEMPLATES / Path(name).name).read_text(encoding="ascii")
        self.write(name, Template(template).substitute(values), mode)

    def link(self, name: str, target: str) -> None:
        if self.target(name) != target and self._announce("link", name):
            self.path(name).parent.mkdir(parents=True, exist_ok=True)
            draft = _draft(self.path(name))
            draft.symlink_to(target)
            draft.replace(self.path(name))

    def move(self, name: str, to: str) -> None:
        if self._announce("move", f"{name} to {to}"):
            self.path(to).parent.mkdir(0o700, exist_ok=True)
            self.path(name).rename(self.path(to))

    def back_up(self, name: str) -> None:
        """Keep a copy beside the file, unless an earlier run has."""
        if not self.path(name + _BACKUP).exists():
            self.write(name + _BACKUP, self.read(name), self.mode(name))

    def edit(self, name: str, text: str) -> None:
        """Change a file that is not ours."""
        if text != self.read(name):
            self.back_up(name)
            self.write(name, text, self.mode(name))

    def restore(self, name: str, text: str) -> None:
        """Take our edits back. The backup goes too, if it then holds nothing different."""
        self.write(name, text, self.mode(name))
        if self.read(name + _BACKUP) == text:
            self.remove(name + _BACKUP)

    def remove(self, name: str) -> None:
        path = self.path(name)
        if os.path.lexists(path) and self._announce("remove", name):
            if not path.is_symlink() and path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()

    def ask(self, *command: str) -> str:
        """The output of a command that changes nothing, or nothing if it fails."""
        try:
            done = self.execute(command, capture_output=True, text=True, errors="replace")
        except FileNotFoundError:
            return ""
        return done.stdout.strip() if done.returncode == 0 else ""

    def attempt(self, *command: str) -> bool:
        return not (self._announce("run", shlex.join(command)) and self.execute(command).returncode)

    def run(self, *command: str, cure: str = "Mend what it reported") -> None:
        if not self.attempt(*command):
            raise Stopped(f"`{shlex.join(command)}` failed. {cure}, then run the installer again.")

    def _announce(self, verb: str, what: str) -> bool:
        if self.noted is not None:
            self.noted.append(what)
        else:
            with suppress(OSError):  # A terminal that has gone must not stop a change half-way.
                print(f"would {verb}" if self.dry_run else verb, what, flush=True)
        return not self.dry_run


def _draft(path: Path) -> Path:
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)  # A power cut may have left one.
    return draft
