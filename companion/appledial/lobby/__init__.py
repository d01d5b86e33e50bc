"""Getting a game started: who goes first, the box of dials, and advice on house rules."""
