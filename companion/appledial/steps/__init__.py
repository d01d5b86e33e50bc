"""The prompt for each step of a game, whichever device shows it."""
