"""Playing by the knob, with nothing to go on but the screen."""

from collections.abc import Callable

from scripts.virtual_pi.dial import Dial, Failed

# Words by which each screen is known.
LOBBY = "Choose a game"
ENDING = "turn for more"
DEARIE = "Apple Dearie"
ROTTEN = "with real cards"
SPINNING = "to go"
OFFERING = "Offer it to"

_MOST_CLICKS = 6
_MOST_STEPS = 300


def begin(dial: Dial, game: str) -> None:
    """Start a game from the lobby, with as few players as the game allows."""
    dial.see(LOBBY)
    dial.find(lambda: dial.shows(game), game)
    dial.press()
    while dial.see("Start with", "Seat more") != "Start with":
        dial.do_and_wait(dial.press)
    dial.choose("Start with")
    dial.see("First")
    dial.choose("Let the die decide")


def go_on(dial: Dial, until: str = ENDING) -> None:
    """Take the first choice at every step. Each must be taken at the first try."""

    def after(clicks: int) -> Callable[[], None]:
        def turn_and_press() -> None:
            dial.turn(clicks)
            dial.press()

        return turn_and_press

    steps: dict[str, Callable[[], None]] = {
        "Blanks?": after(-1),
        "Who wins?": after(1),
        "Pick an apple": dial.press,
        "press to roll": dial.press,
        "shield & turn": lambda: dial.turn(1),
        "press to look": dial.press,
        SPINNING: after(_MOST_CLICKS),
        OFFERING: dial.press,
        "offers You:": after(-1),
        "press to bite": dial.press,
        "turn: next round": lambda: dial.turn(1),
        "turn: who won?": lambda: dial.turn(1),
    }
    for _ in range(_MOST_STEPS):
        step = dial.see(until, *steps)
        if step == until:
            return
        steps[step]()
        dial.see_go(step)
    raise Failed(f"The game never came to {until!r}.")


def leave(dial: Dial) -> None:
    """Go from a game's ending to the lobby."""
    dial.choose("Change game")
    dial.see(LOBBY)


def menu(dial: Dial, *path: str) -> None:
    dial.hold()
    dial.see("Menu")
    for label in path:
        dial.choose(label)
