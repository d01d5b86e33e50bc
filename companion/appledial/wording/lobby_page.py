"""Words about the quick game against bots."""

from appledial_languages import Message, plural


def no_room_for_bots(bots: int, most_players: int) -> Message:
    return plural(
        "The table has no room for {count} bot: {most} players at most.",
        "The table has no room for {count} bots: {most} players at most.",
        bots,
        most=most_players,
    )


def against_bots(people: int, bots: int) -> Message:
    """Who would play in a quick game against bots, under the dial's "Play at once"."""
    if people > 1:
        # Translators: {people} is a number, 2 or more. One short line on the dial.
        return plural(
            "{people} against {count} bot", "{people} against {count} bots", bots, people=people
        )
    return plural("against {count} bot", "against {count} bots", bots)
