"""The exceptions whose messages are meant for the people at the table."""

from collections.abc import Callable
from typing import ParamSpec

P = ParamSpec("P")


class Refused(Exception):
    """Something was not done, and nothing changed. The message says why, and holds no secret."""


class NotSaved(Refused):
    """The store's refusal. Only the host can mend it, so the whole table is told."""


def refusal(check: Callable[P, object], *args: P.args, **kw: P.kwargs) -> str:
    """What a check says against something, or nothing. Ask this before offering it."""
    try:
        check(*args, **kw)
    except Refused as why:
        return str(why)
    return ""
