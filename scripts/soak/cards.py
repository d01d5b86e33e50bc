"""The soak's cards. Each holds a mark, such as `green12`, that is found wherever it turns up."""

import re

Cards = tuple[str, ...]

# Six hands, Steve's cards and a Garden of Eden take 72, so a leaver's hand is never discarded.
GREENS = [f"green{number}" for number in range(80)]


def brown(number: int) -> str:
    if number % 3 == 0:
        return f"Brown{number} has ____ and ____."
    return f"Brown{number} has ____."


BROWNS = [brown(number) for number in range(30)]
DECK = "\n".join(["[prompts]", *BROWNS, "[answers]", *GREENS])


def guests_card(number: int, guest: str) -> str:
    return f"green{number} from {guest}"


def is_from(guest: str, text: str) -> bool:
    return text.endswith(f" from {guest}")


def cards_in(value: object) -> Cards:
    """The marks in a text, or in any value that holds texts, in order."""
    return tuple(re.findall(r"(?:brown|green)\d+", str(value).lower()))
