"""Choosing an option on a simulated dial, with the turns and presses that a person would make."""

from collections.abc import Sequence

from appledial_firmware.protocol import CCW, CW, Choose, is_secret
from appledial_firmware.sim import SimulatedDial


def select(dial: SimulatedDial, choice: int | str) -> None:
    """Turn the knob to an option, given by its index or its label, and press."""
    dial.settle()
    prompt = dial.prompt
    if not isinstance(prompt, Choose):
        raise ValueError(f"The dial has no options to choose from. It shows: {dial.text()!r}")
    wanted = index_of(choice, [option.label for option in prompt.options])
    uncover(dial)
    if dial.selected is None:
        dial.turn(_first_click(prompt, wanted))
    assert dial.selected is not None
    dial.turn(wanted - dial.selected)
    dial.press()


def uncover(dial: SimulatedDial) -> None:
    """Wake the screen if it has gone blank, and lift the cover from a secret."""
    if not dial.text():
        dial.turn(CW)
    prompt = dial.prompt
    if prompt and is_secret(prompt) and not dial.secret:
        dial.press()


def index_of(choice: int | str, labels: Sequence[str]) -> int:
    """Find a choice among the labels. A negative index counts from the end, as in a list."""
    if isinstance(choice, str) and choice in labels:
        return labels.index(choice)
    if isinstance(choice, int) and -len(labels) <= choice < len(labels):
        return choice % len(labels)
    raise ValueError(
        f"{choice!r} is not an option. Use an index from 0 to {len(labels) - 1},"
        f" or one of {list(labels)}."
    )


def _first_click(prompt: Choose, wanted: int) -> int:
    """Which way to turn when no option is selected yet.

    That click selects the first option or the last. Clockwise selects the first in a list, but the
    last on a strip.
    """
    wants_last = wanted > 0 and wanted == len(prompt.options) - 1
    if prompt.layout == "strip":
        return CW if wants_last else CCW
    return CCW if wants_last else CW
