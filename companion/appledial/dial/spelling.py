"""The dial's page for spelling a name with the knob."""

import string
from collections.abc import Callable

from appledial.dial.navigation import Navigation
from appledial.dial.words import BACK, TURN_THEN_PRESS
from appledial.games.names import MAX_TYPED
from appledial.steps.screens import Entry, OnPress, Screen, choose
from appledial_languages import Language, msg, msg_in, verbatim

# Translators: The letters that the dial offers first for spelling a name, in lower case and with no
# spaces. Give your whole alphabet, and then the accented letters that your language uses.
_OWN_LETTERS = msg_in("the alphabet", "abcdefghijklmnopqrstuvwxyz")
_OTHER_KEYS = "-'." + string.digits + string.ascii_lowercase + "áàâäåæçéèêëíîïñóôöøœúùûüÿß"
# Places on the strip, which begins with Done, Erase and Space.
_ERASE = 1
_FIRST_LETTER = 3


def keys(language: Language) -> list[str]:
    """Every character that can be spelt, once each, with this language's letters first."""
    own = [letter for letter in _OWN_LETTERS.in_language(language) if letter.isalpha()]
    return list(dict.fromkeys([*own, *_OTHER_KEYS]))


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
        (msg("Done"), done) if done else (BACK, back),
        # Translators: A key on the dial, which erases one letter. About 7 characters.
        (msg("Erase"), retype(typed[:-1], _ERASE)),
        (msg_in("in a name", "Space"), retype(f"{typed} ".lstrip(), _FIRST_LETTER)),
    ]
    starts_a_word = not typed or typed[-1] in " -'"
    for place, letter in enumerate(keys(nav.table.settings.language), start=_FIRST_LETTER):
        if starts_a_word and len(letter.upper()) == 1:  # The capital of ß is two letters.
            letter = letter.upper()
        entries.append((verbatim(letter), retype(typed + letter, place)))
    title = msg("Taken: add a letter") if typed and not done else msg("Name")
    return choose(
        entries,
        layout="strip",
        title=title,
        caption=verbatim(f"{typed}_"),
        selected=cursor,
        hint=TURN_THEN_PRESS,
    )
