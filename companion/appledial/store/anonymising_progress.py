"""How far the table has got in making people anonymous.

The progress is kept in `forgetting.json`, so that a table that is killed takes the work up again.
The file holds a person's names only until every copy of the database has been tried. It then holds
the paths of any copies that could not be rewritten, until the host says what to do with those.
Once there is nothing left to do or to ask, the file is deleted, and the outcome is only in memory.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.store import anonymising_copies
from appledial.store.anonymising import Mentions
from appledial.store.folder import draft_folder, explain_os_errors, make_private_and_sync
from appledial_firmware.files import sync_folder
from appledial_languages import msg

Stage = Literal[
    "idle",  # There is nothing to report.
    "working",  # The copies are being rewritten.
    "asking",  # The host must say whether to delete the copies that could not be rewritten.
    "given up",  # The table was killed during the work, and could not finish it on restarting.
    "nobody",  # No player had the name.
    "copies kept",  # Done, except in the copies that the host chose to keep.
    "on cards",  # Done, but the name is still written on a card or a pack.
    "forgotten",  # Done.
]


class _Progress(Struct, frozen=True):
    """The contents of the file."""

    requests: tuple[tuple[str, ...], ...] = ()
    failed_copies: tuple[str, ...] = field(default=(), name="left")
    mentions: Mentions | None = field(default=None, name="found")
    """Where the names in the latest requests were found. None until something was searched."""
    copies_kept: bool = False
    given_up: bool = False

    @property
    def is_unfinished(self) -> bool:
        return bool(self.requests or self.failed_copies)


class AnonymisingProgress:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = folder / "forgetting.json"
        self._progress = _Progress()
        with suppress(OSError, ValueError):
            self._progress = msgspec.json.decode(self._file.read_bytes(), type=_Progress)

    @property
    def requests(self) -> tuple[tuple[str, ...], ...]:
        """The unfinished requests, oldest first. Each is all the names of one person."""
        return self._progress.requests

    @property
    def failed_copies(self) -> tuple[str, ...]:
        """The copies that could not be rewritten, by their paths inside the data folder."""
        return self._progress.failed_copies

    @property
    def stage(self) -> Stage:
        progress = self._progress
        if progress.requests:
            return "working"
        if progress.failed_copies:
            return "asking"
        if progress.given_up:
            return "given up"
        if progress.copies_kept:
            return "copies kept"
        if progress.mentions is None:
            return "idle"
        if not progress.mentions.as_player:
            return "nobody"
        if progress.mentions.on_cards:
            return "on cards"
        return "forgotten"

    @contextmanager
    def new_request(self, names: tuple[str, ...]) -> Iterator[None]:
        """Save a new request, before the block in which the caller rewrites the table's database.

        If the block raises `Refused`, the request is taken back.
        """
        before = self._progress
        after = _Progress(requests=(*before.requests, names), failed_copies=before.failed_copies)
        if before.is_unfinished:  # One outcome is then reported for the old and new requests.
            after = replace(after, mentions=before.mentions)
        self._save(after)
        try:
            yield
        except Refused:
            self._save(before)
            raise

    def note_mentions(self, mentions: Mentions) -> None:
        """Remember where a name was found. This stays in memory until the next `_save`."""
        if self._progress.mentions is not None:
            mentions = mentions.combined_with(self._progress.mentions)
        self._progress = replace(self._progress, mentions=mentions)

    def finish_request(self, mentions: Mentions, failed_copies: Sequence[str]) -> None:
        """End the oldest request, now that every copy has been tried."""
        self.note_mentions(mentions)
        all_failed = tuple(sorted({*self._progress.failed_copies, *failed_copies}))
        self._save(replace(self._progress, requests=self.requests[1:], failed_copies=all_failed))

    def decide_about_copies(self, delete: bool) -> None:
        """Delete or keep the copies that could not be rewritten, as the host has chosen."""
        if self.stage != "asking":
            raise Refused(msg("That has been answered already."))
        if delete:
            for copy in self._progress.failed_copies:
                anonymising_copies.delete(self._folder, copy)
        self._save(replace(self._progress, failed_copies=(), copies_kept=not delete))

    def clear_outcome(self) -> None:
        """Stop reporting the last outcome, since a restore may bring the name back.

        Unfinished requests stay, and so does any question about failed copies.
        """
        self._save(_Progress(self.requests, self._progress.failed_copies))

    def give_up(self) -> None:
        """Drop the requests, so that a table can still start. Any question about copies stays.

        This is for when the requests cannot be finished, as on a full disk.
        """
        self._progress = _Progress(failed_copies=self.failed_copies, given_up=True)
        with explain_os_errors(msg("Cannot delete {file}", file=self._file.name)):
            self._file.unlink(missing_ok=True)
        with suppress(Refused):  # With no room even for this, the question is only in memory.
            self._save(self._progress)

    def _save(self, progress: _Progress) -> None:
        with explain_os_errors(msg("Cannot write {file}", file=self._file.name)):
            if progress.is_unfinished:
                self._replace_file(progress)
            else:
                self._file.unlink(missing_ok=True)
            sync_folder(self._folder)
        self._progress = progress

    def _replace_file(self, progress: _Progress) -> None:
        # The new file has names in it. If a kill leaves it among the drafts, the next start
        # deletes it.
        with draft_folder(self._folder) as work_folder:
            new_file = work_folder / self._file.name
            new_file.write_bytes(msgspec.json.encode(progress))
            make_private_and_sync(new_file, self._folder)
            new_file.replace(self._file)
