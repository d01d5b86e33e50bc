"""How far the table has got in making people anonymous, kept in a file so that a kill loses none.

The file holds the names only until every copy has been tried. It then holds the paths of the copies
that could not be rewritten, until the host says what to do with those.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.store import copies
from appledial.store.anonymising import Mentions
from appledial.store.folder import drafts, explained, seal
from appledial_firmware.files import sync_folder

Stage = Literal[
    "idle", "working", "asking", "given up", "nobody", "copies kept", "on cards", "forgotten"
]


class _Progress(Struct, frozen=True):
    requests: tuple[tuple[str, ...], ...] = ()
    """Each is all the names of one person."""
    left: tuple[str, ...] = ()
    found: Mentions | None = None
    """What the latest requests came across."""
    copies_kept: bool = False
    given_up: bool = False


class ForgettingProgress:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder / "forgetting.json"
        self._progress = _Progress()
        with suppress(OSError, ValueError):
            self._progress = msgspec.json.decode(self._file.read_bytes(), type=_Progress)

    @property
    def requests(self) -> tuple[tuple[str, ...], ...]:
        return self._progress.requests

    @property
    def left(self) -> tuple[str, ...]:
        """The copies that could not be rewritten, by their paths in the data folder."""
        return self._progress.left

    @property
    def stage(self) -> Stage:
        found = self._progress.found
        if self.requests:
            return "working"
        if self.left:
            return "asking"
        if self._progress.given_up:
            return "given up"
        if self._progress.copies_kept:
            return "copies kept"
        if found is None:
            return "idle"
        if not found.as_player:
            return "nobody"
        return "on cards" if found.on_cards else "forgotten"

    @contextmanager
    def beginning(self, names: tuple[str, ...]) -> Iterator[None]:
        """Round the rewriting of the database. If that is refused, the request is taken back."""
        before = self._progress
        found = before.found if before.requests or before.left else None
        self._save(_Progress((*before.requests, names), before.left, found))
        try:
            yield
        except Refused:
            self._save(before)
            raise

    def note(self, found: Mentions) -> None:
        """What the database held. It reaches the file with the next change."""
        self._progress = replace(self._progress, found=found | (self._progress.found or Mentions()))

    def finish(self, found: Mentions, left: Sequence[str]) -> None:
        """The first request has been through every copy."""
        self.note(found)
        all_left = tuple(sorted({*self.left, *left}))
        self._save(replace(self._progress, requests=self.requests[1:], left=all_left))

    def answer(self, delete: bool) -> None:
        """The host's choice for the copies that were left."""
        if self.stage != "asking":
            raise Refused("That has been answered already.")
        if delete:
            for copy in self.left:
                copies.delete(self._folder, copy)
        self._save(replace(self._progress, left=(), copies_kept=not delete))

    def drop_outcome(self) -> None:
        """For a restore, which may bring a name back. Any question about copies stays open."""
        self._save(_Progress(self.requests, self.left))

    def give_up(self) -> None:
        """Drop the requests, so that a table with no room to finish them can still start."""
        self._progress = _Progress(given_up=True)
        with explained(f"Cannot delete {self._file.name}"):
            self._file.unlink(missing_ok=True)

    def _save(self, progress: _Progress) -> None:
        with explained(f"Cannot write {self._file.name}"):
            if not (progress.requests or progress.left):
                self._file.unlink(missing_ok=True)
            else:
                # In a draft folder, so that what a kill leaves of it is cleared at the next start.
                with drafts(self._folder) as draft:
                    new = draft / self._file.name
                    new.write_bytes(msgspec.json.encode(progress))
                    seal(new, self._folder)
                    new.replace(self._file)
            sync_folder(self._folder)
        self._progress = progress
