"""Single cards, as people type them and as pages name them."""

from typing import Literal

from msgspec import Struct


class AnyCard(Struct, frozen=True):
    text: str
    blanks: Literal[0, 1, 2] = 0
    """0 for a Green Apple. In a Brown Card that is typed, any written blanks overrule it."""
