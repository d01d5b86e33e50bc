"""How long a table counts as in use. For that long, the laptop and the TV are kept awake."""

IDLE_AFTER = 30 * 60
"""Seconds with no change at the table: longer than any turn, or a break for food."""
