"""What a standalone dial shows when its table cannot start: the cause, the cure and the ways on.

Like a room it has no clock. A cure may be slow, so its caller fetches it with `job`, runs it
wherever it likes, and reports to `finish`.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from msgspec import Struct
from msgspec.structs import replace

from appledial.dial.link import Link
from appledial.dial.main_menu import GOING_DARK
from appledial.dial.navigation import confirm, offered
from appledial.errors import Obstacle, Obstructed, Refused, refusal
from appledial.steps.prompts import Deed, Entry, Prompter, Screen, choose, show
from appledial.store.folder import explained
from appledial.store.recent_backups import Backup, RecentBackups
from appledial.upkeep import restoring
from appledial_firmware.protocol import Answer, Icon, Option

RETRY_EVERY = 5.0

_CAUSE_AND_CURE: dict[Obstacle, tuple[str, str]] = {
    "damaged": ("Games damaged", "Restore a backup, or start afresh. The damaged file is kept."),
    "newer": ("Games too new", "A newer appledial saved them. Update this dial from a laptop."),
    "full": ("SD card is full", "Or it is failing. Make room on it, or get a new one."),
    "read-only": ("SD card read-only", "Switch off and on. If it stays so, get a new card."),
    "in use": ("Games in use", "Another program has them. Stop it, or switch off and on."),
    "port": ("Port is in use", "Another program has port {port}. Stop it, or use another port."),
    "fault": ("Table has failed", "This is a fault in appledial. Update this dial from a laptop."),
}
_MAY_PASS = ("full", "read-only", "in use", "port")
_WORKING = show(None, title="Working", caption="Leave the power on.", picture=Icon("apple"))


class Site(Struct, frozen=True):
    """Where a table runs."""

    data: Path
    port: int
    lasting: bool = True


Outcome = Site | Refused


class Rescue:
    def __init__(self, site: Site, why: Obstructed, try_out: Callable[[Site], None]) -> None:
        """`try_out` raises `Obstructed` unless a table can start there."""
        self._site, self._obstacle, self._try_out = site, why.obstacle, try_out
        self._backups = RecentBackups(site.data)
        self._link, self._prompter = Link(), Prompter()
        self._page: Screen | None = None
        """What is open over the cause."""
        self._asked: Callable[[], Outcome] | None = None
        self._retry_at: float | None = None
        self.solved: Site | None = None

    def receive(self, data: bytes, now: float) -> None:
        for message in self._link.receive(data, now):
            if isinstance(message, Answer):
                self._refresh(refusal(self._prompter.answer, message.id, message.value))
            else:
                self._prompter.spend()
                self._page = None
                self._refresh()

    def poll(self, now: float) -> bytes:
        if not self._link.connected:
            self._page = None
        self._refresh()
        return self._link.poll(now)

    def lose_dial(self, trouble: str) -> None:
        self._link.lost(trouble)

    def _refresh(self, note: str = "") -> None:
        self._prompter.offer(_WORKING if self._asked else self._page or self._cause(), note)
        self._link.prompt = self._prompter.prompt

    def job(self, now: float) -> Callable[[], Outcome] | None:
        """The cure that was chosen, or now and then a plain new try."""
        self._retry_at = self._retry_at or now + RETRY_EVERY
        due = self._obstacle in _MAY_PASS and now >= self._retry_at
        return self._asked or (partial(self._attempt, lambda: None) if due else None)

    def finish(self, job: object, outcome: Outcome) -> None:
        self._retry_at = None
        if isinstance(outcome, Site):
            self.solved = outcome
            return
        note = str(outcome)
        if isinstance(outcome, Obstructed):
            self._obstacle, note = outcome.obstacle, "It still cannot start."
        if job is self._asked:
            self._asked = self._page = None
            self._refresh(note)

    def _attempt(self, cure: Deed) -> Outcome:
        try:
            cure()
            self._try_out(self._site)
        except Refused as why:
            return why
        return self._site

    def _doing(self, cure: Deed) -> Deed:
        return partial(setattr, self, "_asked", partial(self._attempt, cure))

    def _go(self, page: Screen | None) -> Deed:
        return partial(setattr, self, "_page", page)

    def _asking(self, title: str, question: str, yes: Deed) -> Deed:
        return self._go(confirm(title, question, yes, self._go(None)))

    def _cause(self) -> Screen:
        obstacle, site, kept = self._obstacle, self._site, self._backups.listing()
        # A failing card gives the same errors as a full one, and its backups are precious.
        crowded = kept and obstacle == "full" and not self._backups.has_room()
        afresh = self._asking(
            "Start afresh?",
            "The history begins empty. The old file stays on the card.",
            self._doing(partial(restoring.start_afresh, site.data)),
        )
        make_room = self._asking(
            "Delete backups?",
            "The table's own backups go. Its games stay.",
            self._doing(partial(self._backups.drop, kept)),
        )
        unsaved = self._asking(
            "Play unsaved?", "Tonight's games go when the power does.", self._doing(self._scratch)
        )
        entries = [
            ("Restore backup", self._which(kept) if kept and obstacle == "damaged" else None),
            ("Start afresh", afresh if obstacle in ("damaged", "newer") else None),
            ("Delete backups", make_room if crowded else None),
            ("Use another port", self._doing(self._any_port) if obstacle == "port" else None),
            ("Play unsaved", unsaved if obstacle != "port" and site.lasting else None),
            ("Try again", self._doing(lambda: None)),
            ("Shut down", self._shut_down() if self._link.can_power_off else None),
        ]
        title, cure = _CAUSE_AND_CURE[obstacle]
        if obstacle == "damaged" and not kept:
            cure = "There is no backup. Start afresh: the damaged file is kept."
        caption, hint = cure.format(port=site.port), "turn for choices"
        return choose(offered(entries), selected=None, title=title, caption=caption, hint=hint)

    def _which(self, kept: list[Backup]) -> Deed:
        def restore(backup: Backup) -> None:
            restoring.restore(self._backups.path(backup.file), self._site.data, "That backup")

        entries: list[Entry] = [
            (Option(f"Restore {backup.holds}", backup.when), self._doing(partial(restore, backup)))
            for backup in kept
        ]
        entries.append(("Go back", self._go(None)))
        return self._go(choose(entries, layout="cards", title="Backups", hint="turn & press"))

    def _shut_down(self) -> Deed:
        return self._asking("Shut down?", "Nothing is lost.", self._go(GOING_DARK))

    def _any_port(self) -> None:
        self._site = replace(self._site, port=0)

    def _scratch(self) -> None:
        """The installer's service keeps its temporary files in memory."""
        with explained("There is nowhere to play"):
            self._site = replace(self._site, data=Path(mkdtemp(prefix="appledial-")), lasting=False)
