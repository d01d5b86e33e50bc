"""The words on a player's page in the history."""

from appledial.games.names import STEVE
from appledial.wording.statistics import Statistic

WINS = (
    Statistic("dearie-wins", "Apple Dearie", "games won", out_of="dearie-games"),
    Statistic("rotten-wins", "Rotten Apples", "games won", out_of="rotten-games"),
)
HABITS = (
    Statistic("offers-eaten", "As a witch", "offers eaten", out_of="offers", by_share=True),
    Statistic("skulls-eaten", "As a guest", "bites were skulls", out_of="bites", by_share=True),
    Statistic(
        "steve-found", "As Picker", f"picks were {STEVE}", out_of="steve-hunts", by_share=True
    ),
)

# The statistics about pairs: what others did to this player, and what this player did to others.
# The two lists must be in the same order.
DONE_TO_THEM = (
    Statistic("poisoned", "Nemesis", "Whose skulls they ate."),
    Statistic("favoured", "Biggest fan", "Who picked their answers."),
)
DONE_BY_THEM = (
    Statistic("poisoned", "Favourite victim", "Who ate their skulls."),
    Statistic("favoured", "Favourite wit", "Whose answers they picked."),
)


def with_game_number(words: str, game_id: int) -> str:
    """Add to a note which game it is about: "picked by Ana, in game 7"."""
    return f"{words}, in game\N{NO-BREAK SPACE}{game_id}"


def title_with_times(title: str, times: int) -> str:
    """The title of an award that the player has won this many times."""
    if times == 1:
        return title
    if times == 2:
        return f"{title}, twice"
    return f"{title}, {times} times"
