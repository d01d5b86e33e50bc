"""The history's leader boards: what each one counts, and what it is called."""

from msgspec import Struct

from appledial_languages import Message, msg


class Statistic(Struct, frozen=True):
    stat: str
    """Which count is shown: the `stat` of the tallies that `history/summary.py` makes."""
    title: Message
    note: Message
    out_of: str | None = None
    """The `stat` of the tallies that count the tries: the games, in "3 wins out of 8 games"."""
    by_share: bool = False
    """Whether players are ranked by their count divided by their tries, and not by their count."""


STATISTICS = (
    Statistic(
        "dearie-wins",
        msg("Apple Dearie wins"),
        msg("Games won, of games played."),
        out_of="dearie-games",
    ),
    Statistic("poisoned", msg("Who poisons whom"), msg("Skulls offered and eaten.")),
    Statistic(
        "offers-eaten",
        msg("Most tempting witch"),
        msg("Offers eaten, of those that could be refused."),
        out_of="offers",
        by_share=True,
    ),
    Statistic(
        "skulls-eaten",
        msg("Worst taste in apples"),
        msg("Skulls, of all bites."),
        out_of="bites",
        by_share=True,
    ),
    Statistic(
        "rotten-wins",
        msg("Rotten Apples wins"),
        msg("Games won, of games played."),
        out_of="rotten-games",
    ),
    Statistic(
        "steve-found",
        msg("Finding Steve Jobs"),
        msg("The random answer chosen, of rounds as Picker."),
        out_of="steve-hunts",
        by_share=True,
    ),
    Statistic("favoured", msg("Who picks whom"), msg("Rounds that a Picker gave to a player.")),
)
