"""The words for a table that is waiting: nudges, the answer clock, and pauses."""

from typing import Literal

from appledial.wording.game_words import StepWords
from appledial_languages import NOTHING, Message, msg, plural
from appledial_languages.grammar import listed

Pause = Literal["dial-menu", "host", "slides"]
"""What holds up the bots and the answer clock."""
ClockStop = Literal[Pause, "restart", "no-dial"]

BOT_WAITS: dict[Pause, Message] = {
    "dial-menu": msg("The bot is waiting for the dial's menu to close."),
    "host": msg("The bot is waiting for the host."),
    "slides": NOTHING,  # Every screen shows the slides, so there is nothing to explain.
}
CLOCK_WAITS: dict[ClockStop, Message] = {
    "dial-menu": msg("Paused until the dial's menu is closed."),
    "host": msg("Paused for the host."),
    "slides": msg("Paused for the slides."),
    "restart": msg("Paused, since the table has restarted."),
    "no-dial": msg("Paused until the dial is back."),
}

NUDGE = msg("Nudge")
NOBODY_TO_NUDGE = msg("The table is not waiting for anyone just now.")
SKIP_TO_END = msg("Skip to the end")
SKIP_HINT = msg("hold to skip")
CANNOT_SKIP = msg("A game can be skipped to its end once only bots are left in it.")
NOBODY_ANSWERED = msg("Time is up, and nobody has answered. The Picker plays another Brown Card.")


def nudge(names: list[str]) -> Message:
    return plural(
        "We are waiting for you, {names}!",
        "We are waiting for you, {names}!",
        len(names),
        names=listed(names),
    )


def seconds_left(seconds: int) -> Message:
    return plural("{count} second left", "{count} seconds left", seconds)


def pass_it_on(name: str) -> StepWords:
    return StepWords(title=msg("Time is up"), caption=msg("It is {name}'s turn next.", name=name))


def time_is_up(names: list[str]) -> Message:
    return msg("Time is up. The round goes on without {names}.", names=listed(names))
