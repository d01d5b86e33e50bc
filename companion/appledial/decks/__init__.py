"""The cards of Rotten Apples: reading deck files, filling in blanks, and export.

A file is read in two steps, both started from `reading.py`:

1. A reader in `formats/` copies what the file says into a `Draft`, as one `Entry` for each card.
2. `checks.py` turns each entry into a playable card, or skips the entry with a reason.

Where a file could mean two things, either step adds a `Question` for the host (`questions.py`).
"""
