"""The words for every award that a story can give. `history/` chooses among them."""

from collections.abc import Callable

from msgspec import Struct

from appledial.wording.story import Emblem
from appledial_languages import Message, msg, plural


class AwardWords(Struct, frozen=True):
    emblem: Emblem
    title: Message
    why: Callable[[int], Message]
    """From the holder's count: what earned the award. It stands under the holder's name."""


AWARDS = {
    "poisoner": AwardWords(
        "witch",
        msg("Wickedest witch"),
        # Translators: why a player, or two, won an award. These are skulls that others ate.
        lambda count: plural(
            "Talked people into {count} skull", "Talked people into {count} skulls", count
        ),
    ),
    "dodger": AwardWords(
        "skull",
        msg("Best nose"),
        lambda count: plural("Dodged {count} skull", "Dodged {count} skulls", count),
    ),
    "fussy": AwardWords(
        "apple",
        msg("Fussiest eater"),
        lambda count: plural("Passed up {count} point", "Passed up {count} points", count),
    ),
    "trusting": AwardWords(
        "skull",
        msg("Most trusting"),
        lambda count: plural("Chose to eat {count} skull", "Chose to eat {count} skulls", count),
    ),
    "generous": AwardWords(
        "apple",
        msg("Kindest witch"),
        lambda count: plural("Gave away {count} point", "Gave away {count} points", count),
    ),
    "cornered": AwardWords(
        "apple",
        msg("Last in line"),
        lambda count: plural(
            "Was made to eat {count} apple", "Was made to eat {count} apples", count
        ),
    ),
    "sweet-tooth": AwardWords(
        "apple",
        msg("Sweet tooth"),
        lambda count: plural("Ate {count} good apple", "Ate {count} good apples", count),
    ),
    "unlucky": AwardWords(
        "skull",
        msg("Rotten luck"),
        lambda count: plural("Bit into {count} skull", "Bit into {count} skulls", count),
    ),
    "charmed": AwardWords(
        "crown",
        msg("Charmed life"),
        lambda count: plural(
            "Took {count} bite and found no skull", "Took {count} bites and found no skull", count
        ),
    ),
    "spotter": AwardWords(
        "steve",
        msg("Steve's biggest fan"),
        # Translators: "him" is Steve.
        lambda count: plural("Picked him in {count} round", "Picked him in {count} rounds", count),
    ),
    "pet": AwardWords(
        "card",
        msg("Picker's pet"),
        lambda count: plural(
            "Won {count} card from one Picker", "Won {count} cards from one Picker", count
        ),
    ),
    "comeback": AwardWords(
        "crown",
        msg("The comeback"),
        lambda count: plural(
            "Won from {count} card behind", "Won from {count} cards behind", count
        ),
    ),
    "reborn": AwardWords("eden", msg("Born again"), lambda _: msg("Scored straight after Eden")),
    "kingmaker": AwardWords(
        "crown", msg("Kingmaker"), lambda _: msg("Handed over the winning card")
    ),
    "so-near": AwardWords("card", msg("So near"), lambda _: msg("Ended one card short")),
    "darling": AwardWords(
        "seed",
        msg("People's choice"),
        lambda count: plural(
            "Got {count} “Pick this!” seed", "Got {count} “Pick this!” seeds", count
        ),
    ),
    "mistaken": AwardWords(
        "steve",
        msg("Most like Steve"),
        lambda count: plural(
            "Got {count} “That's Steve!” seed", "Got {count} “That's Steve!” seeds", count
        ),
    ),
    "detective": AwardWords(
        "steve",
        msg("Steve detector"),
        # Translators: "him" is Steve.
        lambda count: plural(
            "Unmasked him in {count} round", "Unmasked him in {count} rounds", count
        ),
    ),
    "shameless": AwardWords(
        "seed",
        msg("Shameless"),
        lambda count: plural(
            "Talked up their own answer in {count} round",
            "Talked up their own answer in {count} rounds",
            count,
        ),
    ),
}
