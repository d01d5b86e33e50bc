"""The cards of Rotten Apples: reading deck files, filling in blanks, and export.

A file is read in two steps, both started from `reading.py`:

1. A reader in `formats/` copies what the file says into a `Draft`, as one `Entry` for each card.
2. `checks.py` turns each entry into a playable card, or skips the entry with a reason.

Where a file could mean two things, either step adds a `Question` for the host (`questions.py`).

In this package, a card's *kind* is prompt (a Brown Card) or answer (a Green Apple). A *pick* is the
number of answers that a prompt takes. A *table* is rows and columns, as in a spreadsheet, and the
*host* is the person who imports the file.
"""
