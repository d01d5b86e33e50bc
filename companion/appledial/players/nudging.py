"""Nudging whoever the game is waiting for. Every screen names them, and their phones buzz."""

from appledial.errors import Refused
from appledial.players.passing import Passing
from appledial.table.table import Table
from appledial.wording import waiting


def nudge(table: Table, passing: Passing) -> None:
    names = passing.able_to_move()
    if not names:
        raise Refused(waiting.NOBODY_TO_NUDGE)
    table.announcer.say(waiting.nudge(names), nudged=names)
