"""Taking the dial's self-tests, as its builder would."""

from collections.abc import Iterator
from contextlib import contextmanager

from appledial_firmware.tools import selftest
from scripts.virtual_pi import play
from scripts.virtual_pi.checks import expect
from scripts.virtual_pi.dial import Dial, until
from scripts.virtual_pi.machine import Pi


def take_first_start(pi: Pi, settings_file: str) -> None:
    """The self-test that a dial with no settings takes on its own screen. It ends in the lobby."""
    dial = pi.dial
    _work_the_knob(dial)
    dial.see("Frame whole?")
    dial.turn(1)
    until("the wrong controller", lambda: dial.shows("Frame whole?") and not _frame_is_whole(dial))
    dial.turn(-1)
    until("the right controller", lambda: _frame_is_whole(dial))
    dial.rest(0.8)
    dial.press()
    dial.see(play.LOBBY)
    pi.run(f"""grep '^panel = "sh1106"' {settings_file}""")


def take_with_knob(pi: Pi) -> None:
    answers = "y\ny\nn\n"  # framed, upright, and no buzzer
    with _in_a_terminal(pi, answers, "Knob: full-step, 4 edges a click."):
        _work_the_knob(pi.dial)


def take_with_keys(pi: Pi) -> None:
    dial = pi.dial
    answers = "y\ny\n"  # framed and upright
    with _in_a_terminal(pi, answers, "SH1106 on SPI", "Keys: work."):
        dial.see(selftest.PRESS_CENTRE.caption)
        dial.press()
        dial.see(selftest.PUSH_KEYS.caption)
        dial.turn(1)
        dial.turn(-1)
        dial.press()


@contextmanager
def _in_a_terminal(pi: Pi, answers: str, *findings: str) -> Iterator[None]:
    """Run `appledial-selftest`, which must pass with these findings."""
    with pi.start("appledial-selftest") as terminal:
        assert terminal.stdin
        pi.dial.see("This way up")
        expect(_frame_is_whole(pi.dial), "The frame is broken.")
        terminal.stdin.write(answers)
        terminal.stdin.flush()
        yield
        said, _ = terminal.communicate()
    for line in (*findings, "the table answers", "self-test passed"):
        expect(line in said, f"The self-test said:\n{said}")


def _work_the_knob(dial: Dial) -> None:
    dial.see(selftest.PRESS.caption)
    dial.press()
    dial.see(selftest.TURN.caption)
    dial.turn(selftest.CLICKS)
    dial.press()


def _frame_is_whole(dial: Dial) -> bool:
    """Whether both outermost columns are lit. The wrong controller shifts one off the glass."""
    picture = dial.picture()
    edges = (0, picture.width - 1)
    return all(picture.getpixel((x, y)) for x in edges for y in range(picture.height))
