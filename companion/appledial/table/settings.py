"""The table's stored settings, held in memory. Each change is saved before it is taken up."""

from msgspec.structs import replace

from appledial.network.host_key import new_host_key
from appledial.store.database import Database
from appledial.store.settings import Guesses, Losses, Preferences
from appledial.table.announcer import Announcer
from appledial_languages import NOTHING, Message


class Settings:
    def __init__(self, database: Database, announcer: Announcer) -> None:
        self._database = database
        self._announcer = announcer
        self.host_key = database.setting("host_key", "")
        if not self.host_key:
            self.host_key = new_host_key()
            self._save("host_key", self.host_key)
        self.reload()

    def reload(self) -> None:
        self.preferences = self._database.setting("preferences", Preferences())
        self.language = self.preferences.table_language()
        """The table's language, which the dial and the TV use."""
        self.losses = self._database.setting("losses", Losses())
        """What was lost when a damaged database was repaired, until the notice is dismissed."""
        self.guesses = self._database.setting("guesses", Guesses())

    @property
    def has_losses_to_report(self) -> bool:
        return self.losses != Losses()

    def prefer(self, announcement: Message = NOTHING, **changes: object) -> None:
        """Change some fields of the preferences. Nothing is announced unless one differs."""
        preferences = replace(self.preferences, **changes)
        if preferences != self.preferences:
            self._save("preferences", preferences)
            self.preferences = preferences
            self.language = preferences.table_language()
            self._announcer.say(announcement)

    def save_guesses(self, guesses: Guesses) -> None:
        self._save("guesses", guesses)
        self.guesses = guesses
        self._announcer.say(NOTHING)  # Signals the change, with no news.

    def acknowledge_losses(self) -> None:
        self._save("losses", Losses())
        self.losses = Losses()
        self._announcer.say(NOTHING)  # Signals the change, with no news.

    def _save(self, name: str, value: object) -> None:
        with self._database.transaction():
            self._database.save_setting(name, value)
