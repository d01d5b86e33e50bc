"""Setting up a game and starting it."""

from typing import Literal

from msgspec import field

from appledial.games import rulebook
from appledial.games.dearie.bots import Skill
from appledial.games.house import House
from appledial.lobby import starting
from appledial.shelf import audience
from appledial.web.actions.base import Host, HostAction, Text

GameName = Literal["apple-dearie", "rotten-apples"]


class Start(HostAction):
    """With no `first`, birthdays decide in Rotten Apples, and otherwise the die does."""

    game: GameName
    dealt: bool = field(default=False, name="phones")
    """True if appledial deals the cards. Pages send it as `phones`, even if no phone is used."""
    real_dials: bool = False
    first: Text | None = None
    practice: bool = False

    def for_host(self, host: Host) -> None:
        rules = rulebook.find(self.game, self.dealt, self.real_dials)
        starting.start(host.table, rules, self.first, self.practice)


class AgainstBots(HostAction):
    """Starts Apple Dearie at once, for the people who are seated and some bots."""

    practice: bool = False

    def for_host(self, host: Host) -> None:
        starting.start_against_bots(host.table, self.practice)


class Rematch(HostAction):
    """Starts the same game again with the present line-up. After practice, it is the real game."""

    def for_host(self, host: Host) -> None:
        starting.rematch(host.table)


class NewGame(HostAction):
    """Puts the finished game away, and goes back to the lobby."""

    def for_host(self, host: Host) -> None:
        host.table.clear()


class SetHouse(HostAction):
    house: House

    def for_host(self, host: Host) -> None:
        host.table.settings.prefer(house=self.house)


class SetSkill(HostAction):
    skill: Skill

    def for_host(self, host: Host) -> None:
        host.table.settings.prefer(bot_skill=self.skill)


class SetLanguage(HostAction):
    """Changes the table's language, at any time."""

    language: Text

    def for_host(self, host: Host) -> None:
        audience.set_language(host.table, self.language)


class SetChildren(HostAction):
    """Says whether children are playing."""

    on: bool

    def for_host(self, host: Host) -> None:
        audience.set_children(host.table, self.on)


class ResetBox(HostAction):
    """Goes back to the built-in box of apples for Apple Dearie."""

    def for_host(self, host: Host) -> None:
        host.table.settings.prefer(box=None, box_name=None)


class LetPhonesIn(HostAction):
    """Accepts connections from the local network until the program exits, as `--lan` does."""

    def for_host(self, host: Host) -> None:
        host.room.let_phones_in()
