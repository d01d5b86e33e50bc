"""What a player's page says of them."""

from appledial.games.names import STEVE
from appledial.wording.statistics import Statistic

WINS = (
    Statistic("dearie-wins", "Apple Dearie", "games won", "dearie-games"),
    Statistic("rotten-wins", "Rotten Apples", "games won", "rotten-games"),
)
HABITS = (
    Statistic("offers-eaten", "As a witch", "offers eaten", "offers", by_share=True),
    Statistic("skulls-eaten", "As a guest", "bites were skulls", "bites", by_share=True),
    Statistic("steve-found", "As Picker", f"picks were {STEVE}", "steve-hunts", by_share=True),
)

DONE_TO_THEM = (
    Statistic("poisoned", "Nemesis", "Whose skulls they ate."),
    Statistic("favoured", "Biggest fan", "Who picked their answers."),
)
DONE_BY_THEM = (
    Statistic("poisoned", "Favourite victim", "Who ate their skulls."),
    Statistic("favoured", "Favourite wit", "Whose answers they picked."),
)


def in_game(words: str, game: int) -> str:
    return f"{words}, in game\u00a0{game}"


def again(title: str, times: int) -> str:
    return {1: title, 2: f"{title}, twice"}.get(times, f"{title}, {times} times")
