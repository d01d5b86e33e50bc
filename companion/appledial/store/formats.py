"""The tables of each format of the database.

A released format never changes, even in its spacing: a file is checked against this very text.
"""

APPLICATION_ID = int.from_bytes(b"APDL")
VERSION = 3
FIRST_WITH_CHECKSUMS = 3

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

SINCE_FORMAT_2 = """
CREATE TABLE dealt (card BLOB PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX tallies_by_player ON tallies (stat, player_key, count DESC);
CREATE INDEX tallies_by_other ON tallies (stat, other_key, count DESC);
"""

# A table WITHOUT ROWID keeps rows in its inner pages too, so one bad page of the older formats'
# `moves` can take a move from every game.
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
    chosen INTEGER NOT NULL, english INTEGER NOT NULL DEFAULT 1,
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

_TABLES = {
    1: _EVERY_FORMAT + _FORMATS_1_AND_2,
    2: _EVERY_FORMAT + _FORMATS_1_AND_2 + _FORMAT_2_ONLY + SINCE_FORMAT_2,
    3: _EVERY_FORMAT + SINCE_FORMAT_2 + SINCE_FORMAT_3,
}


def schema(version: int) -> str:
    """The script that makes an empty database of this format."""
    return f"""
        BEGIN;
        {_TABLES[version]}
        PRAGMA application_id = {APPLICATION_ID};
        PRAGMA user_version = {version};
        COMMIT;
    """
