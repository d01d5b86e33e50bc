"""What a standalone dial shows when its table cannot start: the cause, and a choice of cures.

A `Rescue` takes the `Room`'s place at the host's end of the link, and like a room it has no clock.
A cure may be slow, so the rescue does not run one itself. Its caller takes the cure from
`next_job`, runs it on a thread, and gives the outcome to `finish_job`.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from msgspec import Struct
from msgspec.structs import replace

from appledial.dial.link import Link
from appledial.dial.main_menu import SHUTTING_DOWN
from appledial.dial.navigation import confirm
from appledial.dial.words import TURN_AND_PRESS
from appledial.errors import Obstacle, Obstructed, Refused, why_refused
from appledial.steps.prompter import Prompter
from appledial.steps.screens import Choice, Entry, OnPress, Screen, choose, show
from appledial.store.folder import explain_os_errors
from appledial.store.recent_backups import Backup, RecentBackups
from appledial.upkeep import restoring
from appledial_firmware.protocol import Answer, Icon
from appledial_languages import ENGLISH, NOTHING, Language, Message, language, msg, plural, verbatim

RETRY_EVERY = 5.0
"""Seconds between automatic tries at starting."""

_CAUSES: dict[Obstacle, Message] = {
    # Translators: The title of a screen on the dial. Every such title has about 22 characters.
    "damaged": msg("Games damaged"),
    "newer": msg("Games too new"),
    "full": msg("SD card is full"),
    "read-only": msg("SD card read-only"),
    "in use": msg("Games in use"),
    "port": msg("Port is in use"),
    "fault": msg("Table has failed"),
}
_MAY_GO_AWAY = ("full", "read-only", "in use", "port")
"""With these obstacles, starting is tried again every few seconds."""
_WORKING = show(
    None, title=msg("Working"), caption=msg("Leave the power on."), picture=Icon("apple")
)


class Site(Struct, frozen=True):
    """Where a table runs: its data folder and its port."""

    data: Path
    port: int
    temporary: bool = False
    """The folder is lost when the power goes."""


Job = Callable[[], Site | Refused]
"""Tries a cure. Returns a site at which the table can start, or else why it still cannot."""


class Rescue:
    def __init__(self, site: Site, why: Obstructed, try_start: Callable[[Site], None]) -> None:
        """`try_start` must raise `Obstructed` unless a table can start at the site."""
        self._site = site
        self._obstacle = why.obstacle
        self._try_start = try_start
        self._backups = RecentBackups(site.data)
        self._link = Link()
        self._prompter = Prompter()
        self._page: Screen | None = None
        """A question or a list that is open over the first screen."""
        self._chosen_job: Job | None = None
        self._retry_at: float | None = None
        self.working_site: Site | None = None
        """The site at which the table can start, once a job has found one."""

    def receive(self, data: bytes, now: float) -> None:
        for message in self._link.receive(data, now):
            note = NOTHING
            if isinstance(message, Answer):
                note = why_refused(self._prompter.answer, message.id, message.value)
            else:  # A hold goes back to the first screen.
                self._prompter.close_question()
                self._page = None
            self._refresh(note)

    def poll(self, now: float) -> bytes:
        if not self._link.connected:
            self._page = None
        self._refresh()
        return self._link.poll(now)

    def lose_dial(self, trouble: Message) -> None:
        self._link.lose_dial(trouble)

    def next_job(self, now: float) -> Job | None:
        """The cure that was chosen on the dial or, now and then, a plain new try."""
        if self._retry_at is None:
            self._retry_at = now + RETRY_EVERY
        if self._chosen_job:
            return self._chosen_job
        if self._obstacle in _MAY_GO_AWAY and now >= self._retry_at:
            return partial(self._attempt, _no_cure)
        return None

    def finish_job(self, job: Job, outcome: Site | Refused) -> None:
        self._retry_at = None
        if isinstance(outcome, Site):
            self.working_site = outcome
            return
        note = outcome.message
        if isinstance(outcome, Obstructed):
            self._obstacle = outcome.obstacle
            note = msg("It still cannot start.")
        if job is self._chosen_job:
            self._chosen_job = None
            self._page = None
            self._refresh(note)

    def _attempt(self, cure: Callable[[], object]) -> Site | Refused:
        try:
            cure()
            self._try_start(self._site)
        except Refused as why:
            return why
        return self._site

    def _refresh(self, note: Message = NOTHING) -> None:
        if self._chosen_job:
            screen = _WORKING
        else:
            screen = self._page or self._first_screen()
        self._prompter.set_screen(screen, self._language(), note)
        self._link.prompt = self._prompter.prompt

    def _language(self) -> Language:
        """The database, which has the table's language, may be unreadable. The dial remembers."""
        dial = self._link.dial
        return language(dial.language) if dial else ENGLISH

    def _first_screen(self) -> Screen:
        backups = self._backups.listing()
        return choose(
            self._cures(backups),
            selected=None,
            title=_CAUSES[self._obstacle],
            caption=self._advice(backups),
            hint=msg("turn for choices"),
        )

    def _advice(self, backups: list[Backup]) -> Message:
        match self._obstacle:
            case "damaged" if backups:
                return msg("Restore a backup, or start afresh. The damaged file is kept.")
            case "damaged":
                return msg("There is no backup. Start afresh: the damaged file is kept.")
            case "newer":
                return msg("A newer appledial saved them. Update this dial from a laptop.")
            case "full":
                return msg("Or it is failing. Make room on it, or get a new one.")
            case "read-only":
                return msg("Switch off and on. If it stays so, get a new card.")
            case "in use":
                return msg("Another program has them. Stop it, or switch off and on.")
            case "port":
                return msg(
                    "Another program has port {port}. Stop it, or use another port.",
                    port=self._site.port,
                )
            case "fault":
                return msg("This is a fault in appledial. Update this dial from a laptop.")

    def _cures(self, backups: list[Backup]) -> list[Entry]:
        obstacle = self._obstacle
        entries: list[Entry] = []
        if obstacle == "damaged" and backups:
            entries.append((msg("Restore backup"), self._go(self._which_backup(backups))))
        if obstacle in ("damaged", "newer"):
            warning = msg("The history begins empty. The old file stays on the card.")
            yes = self._run(partial(restoring.start_afresh, self._site.data))
            entries.append((msg("Start afresh"), self._ask(msg("Start afresh?"), warning, yes)))
        # A failing SD card also reports "full". Offer to delete backups only if space is short.
        if obstacle == "full" and backups and not self._backups.has_room():
            warning = msg("The table's own backups go. Its games stay.")
            yes = self._run(partial(self._backups.delete, backups))
            entries.append((msg("Delete backups"), self._ask(msg("Delete backups?"), warning, yes)))
        if obstacle == "port":
            entries.append((msg("Use another port"), self._run(self._use_any_port)))
        elif not self._site.temporary:
            warning = msg("Tonight's games go when the power does.")
            yes = self._run(self._use_temporary_folder)
            entries.append((msg("Play unsaved"), self._ask(msg("Play unsaved?"), warning, yes)))
        entries.append((msg("Try again"), self._run(_no_cure)))
        if self._link.can_power_off:
            yes = self._go(SHUTTING_DOWN)
            entries.append(
                (msg("Shut down"), self._ask(msg("Shut down?"), msg("Nothing is lost."), yes))
            )
        return entries

    def _which_backup(self, backups: list[Backup]) -> Screen:
        entries: list[Entry] = []
        for backup in backups:
            label = plural("Restore {count} game", "Restore {count} games", backup.games)
            entries.append(
                (Choice(label, verbatim(backup.when)), self._run(partial(self._restore, backup)))
            )
        entries.append((msg("Go back"), self._go(None)))
        return choose(entries, layout="cards", title=msg("Backups"), hint=TURN_AND_PRESS)

    def _go(self, page: Screen | None) -> OnPress:
        """A press that opens a page or, with `None`, goes back to the first screen."""

        def open_page() -> None:
            self._page = page

        return open_page

    def _ask(self, title: Message, question: Message, yes: OnPress) -> OnPress:
        return self._go(confirm(title, question, yes, no=self._go(None)))

    def _run(self, cure: Callable[[], object]) -> OnPress:
        """A press that makes this cure the next job."""

        def choose_cure() -> None:
            self._chosen_job = partial(self._attempt, cure)

        return choose_cure

    def _restore(self, backup: Backup) -> None:
        restoring.restore(self._backups.path(backup.file), self._site.data, backup.file)

    def _use_any_port(self) -> None:
        self._site = replace(self._site, port=0)

    def _use_temporary_folder(self) -> None:
        """This works on a full SD card, as the installed service has temporary files in memory."""
        with explain_os_errors(msg("There is nowhere to play")):
            folder = Path(mkdtemp(prefix="appledial-"))
        self._site = replace(self._site, data=folder, temporary=True)


def _no_cure() -> None:
    """For trying to start again with nothing changed."""
