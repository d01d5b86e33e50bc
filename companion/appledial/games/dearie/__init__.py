"""Apple Dearie: its rules, its box of dials, and its bots."""
