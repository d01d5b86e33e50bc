"""One reader for each format of deck file. A reader fills a `Draft`, and checks no card.

| Format | Reader | Helped by |
| --- | --- | --- |
| One card a line | `lines.py` | |
| CSV and TSV | `delimited.py` | |
| xlsx | `workbook.py` | `workbook_zip.py`, `sheets.py` |
| JSON and JSON5 | `json_decks.py` | `json_cards.py`, `json_text.py`, `json5.py` |

A CSV file, a sheet and a flat JSON list are all tables (`rows.py`), whose cards `grid.py` reads.
"""
