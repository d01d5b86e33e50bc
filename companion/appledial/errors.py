"""The exceptions whose messages are meant for the people at the table.

Refused             Something was not done: an illegal move, say, or a bad file.
    Obstructed      The cause is the table's disk, data folder or port.
        NotSaved    The store could not read or write.
    Repaired        The database had to be repaired. Asking again should work.
"""

from collections.abc import Callable
from functools import wraps
from typing import Literal, ParamSpec, TypeVar

from appledial_languages import NOTHING, Message, msg

Params = ParamSpec("Params")
Result = TypeVar("Result")

Obstacle = Literal[
    "damaged",  # The database is damaged or missing, or is another program's.
    "newer",  # A newer appledial wrote the database.
    "full",  # The disk is full or failing.
    "read-only",  # The data folder cannot be written to.
    "in use",  # Another program has the data folder or the database.
    "port",  # The web server cannot listen on its port.
    "fault",  # An unexpected exception.
]


class Refused(Exception):
    """Something was not done, and nothing changed. The message says why, and holds no secret.

    `str()` of it is that message in English.
    """

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Obstructed(Refused):
    """A problem with the table's disk, data folder or port, and not with what was asked for.

    A standalone dial reads `obstacle` to choose which remedies to offer.
    """

    def __init__(self, obstacle: Obstacle, message: Message) -> None:
        super().__init__(message)
        self.obstacle = obstacle


class NotSaved(Obstructed):
    """The store could not read or write. Only the host can fix that, so the whole table is told."""


class Repaired(Refused):
    """A read or a write met damage in the database, which has been repaired."""

    def __init__(self) -> None:
        super().__init__(msg("The table had to repair its database. Try that again."))


def retry_after_repair(call: Callable[Params, Result]) -> Callable[Params, Result]:
    """Wrap a function so that it runs once more if it raises `Repaired`.

    Nobody then has to ask twice because of a repair.
    """

    @wraps(call)
    def call_with_retry(*args: Params.args, **kwargs: Params.kwargs) -> Result:
        try:
            return call(*args, **kwargs)
        except Repaired:
            return call(*args, **kwargs)

    return call_with_retry


def why_refused(
    call: Callable[Params, object], *args: Params.args, **kwargs: Params.kwargs
) -> Message:
    """Make a call. Return the message of the `Refused` that it raises, or else `NOTHING`.

    Menus and views run an action's check through this, so that they offer only what is allowed.
    """
    try:
        call(*args, **kwargs)
    except Refused as refusal:
        return refusal.message
    return NOTHING


def is_accepted(
    call: Callable[Params, object], *args: Params.args, **kwargs: Params.kwargs
) -> bool:
    """Make a call, and say whether it ended without raising `Refused`."""
    return not why_refused(call, *args, **kwargs)
