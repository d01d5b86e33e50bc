"""The words that the pages and the dial use for a game. They hold no secret, and decide nothing."""
