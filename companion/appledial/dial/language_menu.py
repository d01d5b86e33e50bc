"""The dial's page for the table's language.

Each way to it shows a globe, so that someone who cannot read the current language can find it.
"""

from functools import partial

from appledial.dial.navigation import Navigation
from appledial.dial.words import BACK, TURN_THEN_PRESS
from appledial.shelf import audience
from appledial.steps.screens import Choice, Entry, OnPress, Screen, choose
from appledial_firmware.protocol import GLOBE, Icon
from appledial_languages import codes, language, msg, verbatim

_LANGUAGE = msg("Language")


def list_entry(nav: Navigation, back: OnPress) -> Entry:
    return Choice(_LANGUAGE, verbatim(GLOBE)), nav.link_to(_languages, back)


def card_entry(nav: Navigation) -> Entry:
    current = verbatim(nav.table.settings.language.own_name)
    return Choice(_LANGUAGE, current, Icon("globe")), nav.link_to(_languages, nav.close)


def _languages(nav: Navigation, back: OnPress) -> Screen:
    entries: list[Entry] = []
    for code in codes():
        name = verbatim(language(code).own_name)
        entries.append((name, nav.action(partial(audience.set_language, nav.table, code))))
    entries.append((BACK, back))
    current = codes().index(nav.table.settings.language.code)
    return choose(entries, selected=current, title=_LANGUAGE, hint=TURN_THEN_PRESS)
