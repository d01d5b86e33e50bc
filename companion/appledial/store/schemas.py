"""The SQL tables of each format of the database. A file's `user_version` is its format.

The SQL of a released format must never change, even in its spacing, since a file is checked
against this very text. So the columns are explained here in Python comments, and not in SQL ones.
"""

APPLICATION_ID = int.from_bytes(b"APDL")
"""In the header of every appledial database, to tell it from other programs' SQLite files."""
VERSION = 3
"""The format that this release writes."""
FIRST_WITH_CHECKSUMS = 3

# games: one row for each game.
#   date       When the game began, as an ISO date, with or without a time.
#   header     The record's header, as JSON, without its deck.
#   deck       The `hash` of a row in `decks`, if the table dealt the cards.
#   opened     `records.SeenState.window_opened_at`.
#   settled    `records.SeenState.seen_at`.
#   exported   Whether the record has been given out, so that the game cannot be reopened.
#   summary    A `Summary`, as JSON. NULL unless the game is in the history.
# appearances: the finished games in which each name was used, by the name's `name_key`.
# tallies: each statistic's total over all finished games, for a player or for a pair.
_EVERY_FORMAT = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    header BLOB NOT NULL,
    deck TEXT,
    opened INTEGER NOT NULL DEFAULT 0,
    settled INTEGER NOT NULL DEFAULT 0,
    exported INTEGER NOT NULL DEFAULT 0,
    summary BLOB
);
CREATE INDEX games_by_deck ON games (deck) WHERE deck IS NOT NULL;
CREATE TABLE decks (hash TEXT PRIMARY KEY, cards BLOB NOT NULL);
CREATE TABLE appearances (
    player_key TEXT NOT NULL, game INTEGER NOT NULL, PRIMARY KEY (player_key, game)
) WITHOUT ROWID;
CREATE INDEX appearances_by_game ON appearances (game);
CREATE TABLE tallies (
    stat TEXT NOT NULL, player_key TEXT NOT NULL, other_key TEXT NOT NULL,
    player TEXT NOT NULL, other TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (stat, player_key, other_key)
) WITHOUT ROWID;
CREATE INDEX tallies_by_count ON tallies (stat, count DESC);
CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL);
"""

_FORMATS_1_AND_2 = """
CREATE TABLE moves (
    game INTEGER NOT NULL, number INTEGER NOT NULL, move BLOB NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE packs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, source TEXT NOT NULL,
    prompts INTEGER NOT NULL, answers INTEGER NOT NULL, chosen INTEGER NOT NULL,
    cards BLOB NOT NULL
);
"""

_FORMAT_2_ONLY = """
CREATE TABLE bans (card BLOB NOT NULL);
CREATE TABLE guest_cards (phone TEXT NOT NULL, card BLOB NOT NULL);
"""

# dealt: for each card's identity, the last game in which the card was dealt.
SINCE_FORMAT_2 = """
CREATE TABLE dealt (card BLOB PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX tallies_by_player ON tallies (stat, player_key, count DESC);
CREATE INDEX tallies_by_other ON tallies (stat, other_key, count DESC);
"""

# `moves` has rowids here on purpose. In the older formats it is WITHOUT ROWID, and so keeps rows in
# the inner pages of its b-tree too. One such page, if damaged, can cost every game a move.
#
# In `packs`, `chosen` says whether the pack is in play, which `choosing.py` works out from
# `ticked`, `for_children` and `language`. `english`, `prompts`, `answers` and `bytes` are worked
# out from the pack's cards. `cards.py` explains `cards`, and `records.py` `checksums`.
SINCE_FORMAT_3 = """
CREATE TABLE moves (
    game INTEGER NOT NULL, number INTEGER NOT NULL, move BLOB NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE TABLE checksums (
    game INTEGER PRIMARY KEY, record INTEGER NOT NULL, summary INTEGER NOT NULL
);
CREATE TABLE packs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, source TEXT NOT NULL,
    chosen INTEGER NOT NULL DEFAULT 0, ticked INTEGER, for_children INTEGER NOT NULL DEFAULT 0,
    language TEXT NOT NULL DEFAULT '', english INTEGER NOT NULL DEFAULT 1,
    prompts INTEGER NOT NULL DEFAULT 0, answers INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE cards (
    id INTEGER PRIMARY KEY, pack INTEGER NOT NULL, brown INTEGER NOT NULL, identity BLOB NOT NULL,
    text TEXT NOT NULL, blanks INTEGER NOT NULL, author TEXT NOT NULL, checksum INTEGER NOT NULL
);
CREATE INDEX cards_in_order ON cards (pack, brown);
CREATE INDEX cards_by_pack ON cards (pack, brown, identity);
CREATE INDEX cards_by_identity ON cards (brown, identity, pack);
"""

_TABLES_BY_VERSION = {
    1: _EVERY_FORMAT + _FORMATS_1_AND_2,
    2: _EVERY_FORMAT + _FORMATS_1_AND_2 + _FORMAT_2_ONLY + SINCE_FORMAT_2,
    3: _EVERY_FORMAT + SINCE_FORMAT_2 + SINCE_FORMAT_3,
}


def creation_script(version: int) -> str:
    """Return the SQL that makes an empty database of this format."""
    return f"""
        BEGIN;
        {_TABLES_BY_VERSION[version]}
        PRAGMA application_id = {APPLICATION_ID};
        PRAGMA user_version = {version};
        COMMIT;
    """
