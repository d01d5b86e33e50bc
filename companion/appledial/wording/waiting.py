"""The words for a table that is waiting: nudges, the answer clock, and pauses."""

from typing import Literal

from appledial.wording.game_words import StepWords
from appledial.wording.phrases import counted, listed

Pause = Literal["dial-menu", "host", "slides"]
"""What holds up the bots and the answer clock."""
ClockStop = Literal[Pause, "restart", "no-dial"]

BOT_WAITS: dict[Pause, str] = {
    "dial-menu": "The bot is waiting for the dial's menu to close.",
    "host": "The bot is waiting for the host.",
    "slides": "",  # Every screen shows the slides, so there is nothing to explain.
}
CLOCK_WAITS: dict[ClockStop, str] = {
    "dial-menu": "Paused until the dial's menu is closed.",
    "host": "Paused for the host.",
    "slides": "Paused for the slides.",
    "restart": "Paused, since the table has restarted.",
    "no-dial": "Paused until the dial is back.",
}

NUDGE = "Nudge"
NOBODY_TO_NUDGE = "The table is not waiting for anyone just now."
SKIP_TO_END = "Skip to the end"
SKIP_HINT = "hold to skip"
CANNOT_SKIP = "A game can be skipped to its end once only bots are left in it."
NOBODY_ANSWERED = "Time is up, and nobody has answered. The Picker plays another Brown Card."


def nudge(names: list[str]) -> str:
    return f"We are waiting for you, {listed(names)}!"


def seconds_left(seconds: int) -> str:
    return f"{counted(seconds, 'second')} left"


def pass_it_on(name: str) -> StepWords:
    return StepWords(title="Time is up", caption=f"It is {name}'s turn next.")


def time_is_up(names: list[str]) -> str:
    return f"Time is up. The round goes on without {listed(names)}."
