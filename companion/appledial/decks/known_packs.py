"""The packs that appledial names itself: what each reader calls them, and who they suit.

Such a pack is stored under its English name, which is its key here. That name must never change.
"""

from functools import cache

from appledial_languages import ENGLISH, Message, codes, language, msg, verbatim

FAMILY = "Family (model-written)"
"""The built-in pack that suits children. The other built-in packs are for adults."""

_TITLES = {
    # Translators: The name of a pack of cards, which a language model wrote.
    "Everyday (model-written)": msg("Everyday (model-written)"),
    "Once Upon a Time (model-written)": msg("Once Upon a Time (model-written)"),
    "Big Ideas (model-written)": msg("Big Ideas (model-written)"),
    FAMILY: msg("Family (model-written)"),
    "Guests' cards": msg("Guests' cards"),
    "Kept answers": msg("Kept answers"),
    "Guests' waiting cards": msg("Guests' waiting cards"),
    "Banned cards": msg("Banned cards"),
}


def pack_title(name: str) -> Message:
    """What a reader calls the pack that is stored under this name. A host's name stays as typed."""
    return _TITLES.get(name, verbatim(name))


def who_it_suits(name: str) -> Message:
    """A line on who the built-in pack of this name is for."""
    if name == FAMILY:
        return msg("For children from about eight, and their parents")
    return msg("Adult British humour")


@cache
def family_translations() -> tuple[str, ...]:
    """The codes of the languages, other than English, that the Family pack is in."""
    others = (code for code in codes() if code != ENGLISH.code)
    # Only a catalogue that was found has a header.
    return tuple(code for code in others if language(code).family_pack.info())
