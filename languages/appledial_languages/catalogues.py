"""Finding the installed languages, and looking words up in their compiled catalogues."""

import gettext
import locale
import os
import sys
from functools import cache, cached_property
from operator import methodcaller
from pathlib import Path

import msgspec
from babel import default_locale

MORE_LANGUAGES = "APPLEDIAL_LANGUAGES"
"""The environment variable that names a second folder of compiled languages."""
_BUILT_IN = Path(__file__).parent


class Language:
    """One language. Get it from `language`. Whatever a catalogue lacks is given in English."""

    def __init__(self, code: str, folder: Path) -> None:
        self.code = code
        self._folder = folder
        self._encoder = msgspec.json.Encoder(enc_hook=methodcaller("in_language", self))

    def __repr__(self) -> str:
        return f"language({self.code!r})"

    @cached_property
    def messages(self) -> gettext.NullTranslations:
        return gettext.translation("messages", self._folder, [self.code], fallback=True)

    @cached_property
    def deck_labels(self) -> gettext.NullTranslations:
        """The few messages that reading a deck needs of every language, without all the rest."""
        return gettext.translation("deck_labels", self._folder, [self.code], fallback=True)

    @cached_property
    def family_pack(self) -> gettext.NullTranslations:
        return gettext.translation("family", self._folder, [self.code], fallback=True)

    @cached_property
    def own_name(self) -> str:
        """What the language calls itself, as in a menu: "Français"."""
        if self is ENGLISH:
            return "English"
        return (self._folder / self.code / "own_name.txt").read_text("utf-8")

    @property
    def pages_script(self) -> Path:
        """The part of the catalogue that the pages' scripts use. English has none."""
        return self._folder / self.code / "pages.js"

    def encode(self, value: object) -> bytes:
        """A value as JSON, with every message in it put into this language."""
        return self._encoder.encode(value)


ENGLISH = Language("en", _BUILT_IN)


@cache
def _installed() -> dict[str, Language]:
    folders = [_BUILT_IN]
    if more := os.environ.get(MORE_LANGUAGES):
        folders.append(Path(more))
    installed = {ENGLISH.code: ENGLISH}
    for folder in folders:
        for compiled_last in sorted(folder.glob("*/own_name.txt")):
            code = compiled_last.parent.name
            installed[code] = Language(code, folder)
    return installed


def codes() -> tuple[str, ...]:
    """The code of each installed language, with English first."""
    return tuple(_installed())


def language(code: str) -> Language:
    """The language with this code, or English if it is not installed."""
    return _installed().get(code, ENGLISH)


def system_language() -> Language:
    """The language that this computer is set to, or English if that one is not installed."""
    if sys.platform == "win32":
        from ctypes import windll

        name = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage())
    else:
        name = default_locale(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))  # gettext's order
    return language((name or "").partition("_")[0])
