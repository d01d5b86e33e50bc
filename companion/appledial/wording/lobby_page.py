"""Words of the host's lobby. The page imports `LOBBY_WORDS` from `/constants.js`."""

LOBBY_WORDS = {
    "against_bots": "Play against three bots",
    "skill": "How well the bots play",
    "open_settings": "Settings…",
    "settings": "Settings",
    "birthdays": "Birthdays…",
    "about_birthdays": "Let birthdays decide who picks first in Rotten Apples.",
    "box": "Box…",
    "about_box": "See the apples of Apple Dearie, or use a box file of your own.",
    "backups": "Backups…",
    "about_backups": "Save a copy of your games and cards, or put one back.",
}

NO_ROOM_FOR_BOTS = "The table has no room for {bots} bots: {most} players at most."


def against_bots(people: int, bots: int) -> str:
    """Who would play in a quick game against bots, under the dial's "Play at once"."""
    if people > 1:
        return f"{people} against {bots} bots"
    return f"against {bots} bots"
