"""The boards of the history's statistics: what each counts, and what it is called."""

from msgspec import Struct


class Statistic(Struct, frozen=True):
    stat: str
    title: str
    note: str
    out_of: str | None = None
    by_share: bool = False
    """Ranked by its count over that of `out_of`, and not by its count."""
    verb: str = ""
    """What joins the two names of a pair."""


STATISTICS = (
    Statistic("dearie-wins", "Apple Dearie wins", "Games won, of games played.", "dearie-games"),
    Statistic("poisoned", "Who poisons whom", "Skulls offered and eaten.", verb="poisoned"),
    Statistic(
        "offers-eaten",
        "Most tempting witch",
        "Offers eaten, of those that could be refused.",
        "offers",
        by_share=True,
    ),
    Statistic(
        "skulls-eaten", "Worst taste in apples", "Skulls, of all bites.", "bites", by_share=True
    ),
    Statistic("rotten-wins", "Rotten Apples wins", "Games won, of games played.", "rotten-games"),
    Statistic(
        "steve-found",
        "Finding Steve Jobs",
        "The random answer chosen, of rounds as Picker.",
        "steve-hunts",
        by_share=True,
    ),
    Statistic(
        "favoured", "Who picks whom", "Rounds that a Picker gave to a player.", verb="picked"
    ),
)
