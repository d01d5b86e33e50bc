"""Fixed words of the host's lobby. The page imports them from `/constants.js`."""

LOBBY_WORDS: dict[str, str] = {}
