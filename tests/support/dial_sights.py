"""All that the dial can show, ready to be put into any language.

The games and menus are walked once, in English. Each `Screen` that the dial is given on the way is
kept, and its words are still messages.
"""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

from appledial.dial import controller, rescue, spelling
from appledial.steps.prompter import Prompter
from appledial_firmware import gallery
from appledial_firmware.logic.view import View
from appledial_firmware.logic.widget import cover_screen
from appledial_firmware.protocol import Choose, Dice, Option, Reel, Show, is_secret
from appledial_languages import ENGLISH, NOTHING, Language
from tests.support import game_screens, side_roads


class Sight(NamedTuple):
    name: str
    """The name of the walk's next stop, by which to find the place in the walk."""
    view_in: Callable[[Language], View]
    is_step: bool = False


def sights(folder):
    shown = []

    class Recorder(Prompter):
        def set_screen(self, screen, language, note=NOTHING):
            shown.append((screen, note))
            super().set_screen(screen, language, note)

    seen = set()
    found = []
    with patch.object(controller, "Prompter", Recorder), patch.object(rescue, "Prompter", Recorder):
        for name in _walk(folder):
            for screen, note in shown:
                prompt = screen.prompt_in(ENGLISH)
                if prompt not in seen:
                    found += _sights_of(name, screen)
                if note and note not in seen:
                    found.append(Sight(name, partial(_note_view, note)))
                seen |= {prompt, note}
            shown.clear()
    for name in gallery.notice_views(ENGLISH):
        found.append(Sight(name, partial(_notice_view, name)))
    return [*found, Sight("alphabet", _alphabet_view)]


def _walk(folder):
    for name, _ in game_screens.stops(folder):
        yield name
    for part in side_roads.PARTS:
        with closing(game_screens.standalone_evening(folder / part.__name__)) as evening:
            yield from part(evening)
    yield from side_roads.rescues(folder / "side-rescues")


def _sights_of(name, screen):
    """One screen in each state that shows other words."""
    prompt = screen.prompt_in(ENGLISH)
    is_step = bool(screen.player_name or screen.also_on)
    for state in _states(prompt):
        yield Sight(name, partial(_view, screen, state), is_step)
    if is_secret(prompt):
        for answered in (False, True):
            yield Sight(name, partial(_cover_view, screen, answered), is_step)


def _states(prompt):
    """Each is some fields of a `View`."""
    if isinstance(prompt.picture, Dice) and prompt.sound == "roll":
        yield {"tumble_frames_left": 1}
    if isinstance(prompt, Reel):
        yield {"selected": len(prompt.faces) - 1}
        if len(prompt.faces) > 1:
            yield {"selected": 0}
            yield {"selected": 0, "wrong_way": True}
    elif isinstance(prompt, Choose):
        if prompt.selected is None:
            yield {}
        # A page of a list has at least three options, and a page of keys at least twenty.
        stride = {"cards": 1, "list": 3, "strip": 20}[prompt.layout]
        if prompt.layout == "list" and prompt.caption and prompt.selected is not None:
            stride = 1
        for selected in range(0, len(prompt.options), stride):
            yield {"selected": selected}
        yield {"selected": len(prompt.options) - 1}
    else:
        yield {}
        if isinstance(prompt, Show) and prompt.rows:
            yield {"page": 1}


def _view(screen, state, language):
    return View(screen.prompt_in(language), **state)


def _cover_view(screen, answered, language):
    return View(cover_screen(screen.prompt_in(language), answered))


def _note_view(note, language):
    return View(Show(), note=note.in_language(language))


def _notice_view(name, language):
    return gallery.notice_views(language)[name]


def _alphabet_view(language):
    """The walk spells names at an English table, so it never sees another language's letters."""
    keys = tuple(Option(key) for key in spelling.keys(language))
    return View(Choose(layout="strip", options=keys), selected=0)
