"""The exceptions whose messages are meant for the people at the table."""

from collections.abc import Callable
from functools import wraps
from typing import Literal, ParamSpec, TypeVar

P = ParamSpec("P")
Result = TypeVar("Result")
Obstacle = Literal["damaged", "newer", "full", "read-only", "in use", "port", "fault"]


class Refused(Exception):
    """Something was not done, and nothing changed. The message says why, and holds no secret."""


class Obstructed(Refused):
    """The table's disk or port has failed it. A standalone dial chooses its cures by `obstacle`."""

    def __init__(self, obstacle: Obstacle, why: str) -> None:
        super().__init__(why)
        self.obstacle = obstacle


class NotSaved(Obstructed):
    """The store's refusal. Only the host can mend it, so the whole table is told."""


class Repaired(Refused):
    """A read or a write met damage in the database, which has now been repaired."""

    def __init__(self) -> None:
        super().__init__("The table had to repair its database. Try that again.")


def again_after_repair(call: Callable[P, Result]) -> Callable[P, Result]:
    """Make the call once more if a repair cut it short, so that nobody has to ask twice."""

    @wraps(call)
    def retrying(*args: P.args, **kw: P.kwargs) -> Result:
        try:
            return call(*args, **kw)
        except Repaired:
            return call(*args, **kw)

    return retrying


def refusal(check: Callable[P, object], *args: P.args, **kw: P.kwargs) -> str:
    """What a check says against something, or nothing. Ask this before offering it."""
    try:
        check(*args, **kw)
    except Refused as why:
        return str(why)
    return ""
