"""The history's leader boards: what each one counts, and what it is called."""

from msgspec import Struct


class Statistic(Struct, frozen=True):
    stat: str
    """Which count is shown: the `stat` of the tallies that `history/summary.py` makes."""
    title: str
    note: str
    out_of: str | None = None
    """The `stat` of the tallies that count the tries: the games, in "3 wins out of 8 games"."""
    by_share: bool = False
    """Whether players are ranked by their count divided by their tries, and not by their count."""
    verb: str = ""
    """For a statistic about pairs, the word between the two names."""


STATISTICS = (
    Statistic(
        "dearie-wins", "Apple Dearie wins", "Games won, of games played.", out_of="dearie-games"
    ),
    Statistic("poisoned", "Who poisons whom", "Skulls offered and eaten.", verb="poisoned"),
    Statistic(
        "offers-eaten",
        "Most tempting witch",
        "Offers eaten, of those that could be refused.",
        out_of="offers",
        by_share=True,
    ),
    Statistic(
        "skulls-eaten",
        "Worst taste in apples",
        "Skulls, of all bites.",
        out_of="bites",
        by_share=True,
    ),
    Statistic(
        "rotten-wins", "Rotten Apples wins", "Games won, of games played.", out_of="rotten-games"
    ),
    Statistic(
        "steve-found",
        "Finding Steve Jobs",
        "The random answer chosen, of rounds as Picker.",
        out_of="steve-hunts",
        by_share=True,
    ),
    Statistic(
        "favoured", "Who picks whom", "Rounds that a Picker gave to a player.", verb="picked"
    ),
)
