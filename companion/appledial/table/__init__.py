"""The game on the table, and the `Table` that saves every change to it."""
