"""The dial's page for spelling a name with the knob."""

import string
from collections.abc import Callable

from appledial.dial.navigation import Navigation
from appledial.games.names import MAX_TYPED
from appledial.steps.screens import Entry, OnPress, Screen, choose

_LETTERS = string.ascii_lowercase + "-'." + string.digits + "áàâäåçéèêëíïñóôöøúüß"
# Places on the strip, which begins with Done, Erase and Space.
_ERASE = 1
_FIRST_LETTER = 3


def spell(
    nav: Navigation,
    accept: Callable[[str], OnPress | None],
    back: OnPress,
    typed: str = "",
    cursor: int = _FIRST_LETTER,
) -> Screen:
    """The screen for entering a name, a letter at a time.

    `accept(name)` returns what "Done" does, or `None` if that name cannot be used.
    """

    def retype(text: str, cursor: int) -> OnPress:
        return nav.link_to(spell, accept, back, text[:MAX_TYPED], cursor)

    done = accept(typed) if typed else None
    entries: list[Entry] = [
        ("Done", done) if done else ("Back", back),
        ("Erase", retype(typed[:-1], _ERASE)),
        ("Space", retype(f"{typed} ".lstrip(), _FIRST_LETTER)),
    ]
    starts_a_word = not typed or typed[-1] in " -'"
    for place, letter in enumerate(_LETTERS, start=_FIRST_LETTER):
        if starts_a_word and letter != "ß":  # Its capital would be two letters.
            letter = letter.upper()
        entries.append((letter, retype(typed + letter, place)))
    title = "Taken: add a letter" if typed and not done else "Name"
    return choose(
        entries,
        layout="strip",
        title=title,
        caption=f"{typed}_",
        selected=cursor,
        hint="turn, then press",
    )
