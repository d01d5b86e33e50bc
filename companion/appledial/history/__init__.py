"""What is told of finished games. It is all worked out from their records, with no I/O.

- `summary`: a game's result and tallies, which are stored beside its record.
- `story`: a game's highlights and awards, which the table is shown when the game ends.
- `play_by_play`: a game round by round, for its page in the history.
- `statistics` and `player`: the leader boards and one player's page, from the tallies.
- `sheets`: the same facts as rows for a spreadsheet.
"""
