"""Who the bot witches are. `wording/patter.py` has what each of them says."""

from msgspec import Struct

from appledial.games.names import BOT_NAMES, name_key


class Temperament(Struct, frozen=True, kw_only=True):
    """How a bot leans, at either skill."""

    appetite: float
    """How much of her chance of winning a sharp bot will give up to eat, and not pass."""
    nerve: float
    """The odds of a skull at which a gentle bot is as likely to eat as to pass."""
    holds_grudges: bool = False
    """Whether she saves her skulls for whoever last poisoned her."""


BOLD = Temperament(appetite=0.014, nerve=0.52)
WARY = Temperament(appetite=0.002, nerve=0.4)
SPITEFUL = Temperament(appetite=0.008, nerve=0.47, holds_grudges=True)

_TEMPERAMENTS = {
    "Circe": BOLD,
    "Hecate": WARY,
    "Morgana": SPITEFUL,
    "Baba Yaga": BOLD,
    "Medea": SPITEFUL,
    "Sycorax": WARY,
    "Louhi": BOLD,
    "Nimue": WARY,
    "Befana": BOLD,
    "Grimhild": SPITEFUL,
    "Alcina": SPITEFUL,
    "Ceridwen": WARY,
}
_CHARACTERS_BY_KEY = {name_key(name): name for name in BOT_NAMES}


def character_of(name: str) -> str:
    """Which of `BOT_NAMES` a bot with this name plays as. A name always gives the same one."""
    key = name_key(name)
    if key in _CHARACTERS_BY_KEY:
        return _CHARACTERS_BY_KEY[key]
    # Python's `hash` would give another character after a restart.
    number = sum(ord(letter) for letter in key)
    return BOT_NAMES[number % len(BOT_NAMES)]


def temperament_of(name: str) -> Temperament:
    return _TEMPERAMENTS[character_of(name)]
