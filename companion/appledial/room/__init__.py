"""A running table, with all that a restart may forget: the dial, the browsers and the bots."""
