"""A made-up language, which is added as any fifth language would be: as a folder of catalogues.

Each message is its English, between two marks, and 40% longer. So text outside the marks was never
translated. The marks and the padding are characters that Playwright ignores when it compares text,
so a journey that is written in English can be played in this language.

To look at it, make the padding visible:

    APPLEDIAL_LANGUAGES=$(python -m tests.support.made_up_language x) appledial play --language eo
"""

import hashlib
import math
import re
import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po
from filelock import FileLock

from appledial_languages import Language
from languages.compiling import compile_languages
from scripts import catalogues

CODE = "eo"  # Babel and the browser need a code that they know.
START = "\N{ZERO WIDTH SPACE}"
END = "\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}"  # Chromium keeps room for a hyphen that comes last.
_PLURAL_FORMS = "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"
_NOT_WORDS = re.compile(r"(<[^>]*>|\{\w+\})")
_INNERMOST_MESSAGE = re.compile(f"{START}[^{END}]*{END}")


def translate(english, padding="\N{NO-BREAK SPACE}"):
    """The padding goes before each space, which makes the words long and unbreakable."""
    pieces = _NOT_WORDS.split(english)
    words = "".join(pieces[::2])
    extra = 0.4 * len(words)
    if " " not in words:
        return f"{START}{padding * math.ceil(extra)}{english}{END}"
    gap = padding * math.ceil(extra / words.count(" ")) + " "
    pieces[::2] = [piece.replace(" ", gap) for piece in pieces[::2]]
    return f"{START}{''.join(pieces)}{END}"


def outside_messages(text):
    """What is left of a text when every translated message is taken out of it."""
    while _INNERMOST_MESSAGE.search(text):
        text = _INNERMOST_MESSAGE.sub("", text)
    return text


@cache
def folder(padding="\N{NO-BREAK SPACE}"):
    """The folder to give as APPLEDIAL_LANGUAGES. It is built again when any source has changed."""
    sources = [Path(__file__), *catalogues.source_files()]
    version = hashlib.sha256(repr([padding, *(p.stat().st_mtime_ns for p in sources)]).encode())
    root = catalogues.ROOT / ".pytest_cache/made-up" / version.hexdigest()[:16]
    messages = root / CODE / "LC_MESSAGES"
    messages.mkdir(parents=True, exist_ok=True)
    with FileLock(root / "lock"):
        if not (root / CODE / "own_name.txt").exists():
            with (messages / "messages.po").open("wb") as file:
                write_po(file, _catalogue(padding))
            compile_languages(root)
    return root


def language():
    return Language(CODE, folder())


def _catalogue(padding):
    catalogue = Catalog(CODE, fuzzy=False)
    catalogue.mime_headers = [("Plural-Forms", _PLURAL_FORMS)]
    for message in catalogues.extract():
        if message.pluralizable:
            one, many = (translate(english, padding) for english in message.id)
            translation = (one, many, many)
        else:
            translation = translate(message.id, padding)
        if message.id:
            catalogue.add(message.id, translation, message.locations, context=message.context)
    return catalogue


if __name__ == "__main__":
    print(folder(*sys.argv[1:]))
