"""House rules. The defaults are the printed rules, and a field's name is stored in records."""

from typing import Annotated

from msgspec import Meta, Struct, inspect
from msgspec.structs import replace


class House(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    points_to_win: Annotated[int, Meta(ge=1, le=30)] = 11
    poison_limit: Annotated[int, Meta(ge=1, le=9)] = 3
    hidden_colours: bool = False
    offer_back: bool = False
    brown_cards_to_win: Annotated[int, Meta(ge=1, le=10)] = 3
    no_steve: bool = False
    steve_on_top: bool = False
    blank_apples: Annotated[int, Meta(ge=0, le=3)] = 0


PRINTED = House()
SHORT = {"points_to_win": 6, "poison_limit": 4, "brown_cards_to_win": 2}
"""Half the rounds, and the fourth life means that few games put anyone out before their end."""
SHORT_FROM = 6
"""From this many witches, a third or more of the printed games use up every apple of our box."""
SHORT_GAME = replace(PRINTED, **SHORT)


def limits() -> dict[str, tuple[int | None, int | None]]:
    """The least and the most of each house rule that is a number."""
    shape = inspect.type_info(House)
    assert isinstance(shape, inspect.StructType)
    return {
        f.name: (f.type.ge, f.type.le) for f in shape.fields if isinstance(f.type, inspect.IntType)
    }
