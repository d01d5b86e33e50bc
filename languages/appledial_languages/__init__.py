"""Messages, and the languages that they are put into. Both the table and the dial use this package.

    turn = msg("{name} rolls", name="Ana")
    turn.in_language(language("de"))  # "Ana würfelt"

Each folder here is a language, with its gettext catalogues. `grammar` is imported separately,
because it loads Babel's data, which the firmware has no use or memory for.
"""

from appledial_languages.catalogues import ENGLISH, Language, codes, language, system_language
from appledial_languages.messages import (
    NOTHING,
    Message,
    Translatable,
    in_a_row,
    msg,
    msg_in,
    plural,
    verbatim,
)

__all__ = [
    "ENGLISH",
    "NOTHING",
    "Language",
    "Message",
    "Translatable",
    "codes",
    "in_a_row",
    "language",
    "msg",
    "msg_in",
    "plural",
    "system_language",
    "verbatim",
]
