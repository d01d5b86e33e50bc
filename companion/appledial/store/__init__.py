"""Everything that is kept between runs: one SQLite file, and the copies of it beside it.

Everyday reads and writes go through `records`, `finished_games`, `packs` and `settings`. Anything
that changes the file as a whole (an upgrade, a repair, a restore, making someone anonymous) builds
a new file in a draft folder, and `folder.replace_database` then puts it in place.
"""
