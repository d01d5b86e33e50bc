"""Everything that is kept between runs: one SQLite file in the data folder, and its backups.

The database file
    database.py               Opens the table's own file, upgrades it, and repairs it. Start here.
    database_file.py          Runs SQL on any file, and turns SQLite's errors into messages.
    schemas.py                Defines the SQL tables of each format.
    folder.py                 Locks the data folder, and replaces its database safely.

Games
    records.py                Each game's header and moves, with their checksums.
    finished_games.py         The history: summaries, and totals over all games.
    renaming.py               Gives someone another name in stored games.
    record_names.py           Finds and replaces the names in one game's record.

Cards
    packs.py                  The shelf of packs. Changes to cards start here.
    cards.py                  Reads and writes single rows of cards.
    choosing.py               Which packs are in play, for the table's language and for children.
    deck_in_play.py           Counts and samples the cards that the next game can deal.

Settings
    settings.py               The name and type of each setting.
    roster.py                 The setting that holds the line-up, regulars and phones.

Backups
    backup_files.py           Writes and unpacks one backup.
    recent_backups.py         The backups that a table makes by itself.

Repairs and upgrades
    integrity.py              Looks for damage.
    row_recovery.py           Copies the readable rows out of a damaged file.
    salvage.py                Makes an undamaged database out of those rows.
    upgrade.py                Converts an older format.

Making someone anonymous
    anonymising.py            Takes a person's names out of one database.
    anonymising_copies.py     Does the same to every backup and replaced database.
    anonymising_progress.py   Remembers how far that work has got.

A change to the file as a whole (an upgrade, a repair, a restore, making someone anonymous) never
edits the file in place. It builds a *draft*, which is a new database in a temporary folder, and
`folder.replace_database` then puts the draft in place.

The *log* is SQLite's write-ahead log, `appledial.sqlite3-wal`, which holds the latest changes.

*Table* has two senses here. "The table" is the running program, as everywhere in appledial. One of
the database's tables is called an "SQL table" wherever the two could be confused.
"""
