"""Making someone anonymous: taking their names out of everything in the data folder.

It takes two steps. The database is rewritten at once. Its backups and other copies are rewritten
afterwards, on another thread, since there can be many. The request is kept on disk until both steps
are done, so a table that is killed half way finishes the job at its next start.
"""

from collections.abc import Collection, Sequence

from appledial.errors import Refused, retry_after_repair
from appledial.games.names import name_key
from appledial.players.claims import Claims
from appledial.store import anonymising, anonymising_copies, backup_files, record_names
from appledial.store.anonymising import Mentions
from appledial.store.anonymising_progress import AnonymisingProgress
from appledial.store.database_file import Damaged
from appledial.store.folder import FILE_NAME, draft_folder, explain_os_errors
from appledial.table.table import Table
from appledial.upkeep.other_names import other_names
from appledial_languages import msg


class Anonymiser:
    def __init__(self, table: Table, claims: Claims) -> None:
        self._table = table
        self._claims = claims
        self._folder = table.database.folder
        self.progress = AnonymisingProgress(self._folder)

    def check_allowed(self) -> None:
        """Refuse during a game, since the table does nothing else while it rewrites the history."""
        if self._table.playing:
            raise Refused(
                msg("Making someone anonymous waits until the game in progress has ended.")
            )

    def anonymise(self, name: str, also: Collection[str] | None = None) -> None:
        """Do the first step: take a person's names out of the table's own database.

        `also` says which of the person's `other_names` are taken out too. By default, they are the
        ones that seem to be that person's.
        """
        self.check_allowed()
        table = self._table
        others = other_names(table, name)
        if also is None:
            also = [other.name for other in others if other.theirs]
        names = (name, *(other.name for other in others if other.name in also))
        with table.changed.batch(), self.progress.new_request(names):
            if self._are_in_current_game(names):
                table.clear()  # Put the finished game away.
            self._rewrite_database(names)
            self._claims.withdraw_for(names)

    def _are_in_current_game(self, names: Sequence[str]) -> bool:
        game = self._table.game
        if game is None:
            return False
        in_game = set(map(name_key, record_names.names_in(game.state.header, game.moves)))
        return any(name_key(name) in in_game for name in names)

    def resume(self) -> None:
        """Do the first step again for each unfinished request.

        Call this when the table starts, since the last run may have been killed during that step.
        """
        for names in self.progress.requests:
            # Assume that a player had the name. If the database was rewritten before the kill, the
            # name will not be found there again.
            self.progress.note_mentions(Mentions(as_player=True))
            try:
                retry_after_repair(self._rewrite_database)(names)
            except Refused:
                self.progress.give_up()
                return

    def _rewrite_database(self, names: Sequence[str]) -> None:
        with (
            explain_os_errors(msg("Cannot rewrite the database")),
            draft_folder(self._folder) as work_folder,
        ):
            draft = work_folder / FILE_NAME
            try:
                backup_files.copy_database(self._folder, draft)
                mentions = anonymising.anonymise(draft, names, self._table.settings.language)
            except Damaged:
                raise self._table.database.handle_damage() from None
            self._table.replace_database(draft, keep_old=False)
        self.progress.note_mentions(mentions)

    def rewrite_copies(self, names: Sequence[str]) -> tuple[Mentions, list[str]]:
        """Do the second step, on any thread. Give the result to `progress.finish_request`."""
        with self._table.backups.write_lock:
            return anonymising_copies.anonymise_all(
                self._folder, names, self._table.settings.language
            )

    def decide_about_copies(self, delete: bool) -> None:
        """Delete or keep the copies that could not be rewritten, as the host has chosen."""
        with self._table.changed.batch():
            self.progress.decide_about_copies(delete)
