"""The words on a player's page in the history."""

from appledial.games.rulebook import DEARIE, REAL_CARDS
from appledial.wording.by_game import WORDS
from appledial.wording.statistics import Statistic
from appledial_languages import Message, msg, plural, verbatim

# Translators: a label under a figure such as "3 of 8".
_GAMES_WON = msg("games won")

WINS = (
    Statistic("dearie-wins", verbatim(WORDS[DEARIE.game].title), _GAMES_WON, out_of="dearie-games"),
    Statistic(
        "rotten-wins", verbatim(WORDS[REAL_CARDS.game].title), _GAMES_WON, out_of="rotten-games"
    ),
)
HABITS = (
    Statistic(
        "offers-eaten", msg("As a witch"), msg("Offers eaten"), out_of="offers", by_share=True
    ),
    Statistic(
        "skulls-eaten",
        msg("As a guest"),
        msg("Bites that were skulls"),
        out_of="bites",
        by_share=True,
    ),
    Statistic(
        "steve-found",
        msg("As Picker"),
        msg("Picks that were Steve Jobs"),
        out_of="steve-hunts",
        by_share=True,
    ),
)

# The statistics about pairs: what others did to this player, and what this player did to others.
# The two lists must be in the same order.
DONE_TO_THEM = (
    # Translators: here and in the next three notes, "they" is the one player whose page this is.
    Statistic("poisoned", msg("Nemesis"), msg("Whose skulls they ate.")),
    Statistic("favoured", msg("Biggest fan"), msg("Who picked their answers.")),
)
DONE_BY_THEM = (
    Statistic("poisoned", msg("Favourite victim"), msg("Who ate their skulls.")),
    Statistic("favoured", msg("Favourite wit"), msg("Whose answers they picked.")),
)


def with_game_number(note: Message, game_id: int) -> Message:
    """Add to a note which game it is about: "picked by Ana (game 7)"."""
    return msg("{note} (game\u00a0{number})", note=note, number=game_id)


def title_with_times(title: Message, times: int) -> Message:
    """The title of an award that the player has won this many times."""
    if times == 1:
        return title
    if times == 2:
        # Translators: {award} is the title of an award that a player has won twice.
        return msg("{award}, twice", award=title)
    return plural("{award}, {count} time", "{award}, {count} times", times, award=title)
