"""House rules: the changes that a table may make to either game's printed rules."""

from typing import Annotated

from msgspec import Meta, Struct, inspect
from msgspec.structs import replace


class House(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A game's house rules. The defaults are the printed rules.

    Do not rename a field, since records store the fields by name.
    """

    # Apple Dearie.
    points_to_win: Annotated[int, Meta(ge=1, le=30)] = 11
    poison_limit: Annotated[int, Meta(ge=1, le=9)] = 3
    hidden_colours: bool = False
    """An apple's colour and its number of skulls are secret."""
    offer_back: bool = False
    """With only two players in a round, the one who is asked may pass and offer the apple back."""

    # Rotten Apples.
    brown_cards_to_win: Annotated[int, Meta(ge=1, le=10)] = 3
    no_steve: bool = False
    """No answer is drawn from the deck."""
    steve_on_top: bool = False
    """With real cards, Steve takes the top cards of the deck, and no die is rolled."""
    blank_apples: Annotated[int, Meta(ge=0, le=3)] = 0
    """With dealt cards, how many blank Green Apples each player has to write on."""

    # Apple Dearie with real dials.
    dial_rolls: bool = False
    """The table rolls the die for the players, and counts the passes."""

    # Rotten Apples again. New fields go last, since records list them in this order.
    hands_of_five: bool = False
    answer_seconds: Annotated[int, Meta(ge=0, le=300)] = 0
    """With dealt cards, how long a player has to answer. 0 is no limit."""

    @property
    def hand_size(self) -> int:
        """How many Green Apples each player holds."""
        if self.hands_of_five:
            return 5
        return 10


PRINTED = House()
SHORT_GAME_CHANGES = {"points_to_win": 6, "poison_limit": 4, "brown_cards_to_win": 2}
"""The short game has about half the rounds. Its higher poison limit puts few players out early."""
SHORT_GAME = replace(PRINTED, **SHORT_GAME_CHANGES)
SUGGEST_SHORT_GAME_FROM = 6
"""The fewest players of Apple Dearie to whom the short game is suggested.

With this many, a third or more of games by the printed rules use up every apple in our box.
"""


def limits() -> dict[str, tuple[int | None, int | None]]:
    """The least and the greatest value of each house rule that is a number."""
    house_type = inspect.type_info(House)
    assert isinstance(house_type, inspect.StructType)
    found = {}
    for field in house_type.fields:
        if isinstance(field.type, inspect.IntType):
            found[field.name] = (field.type.ge, field.type.le)
    return found
