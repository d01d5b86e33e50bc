"""The steps of each game, as screens. A step is the one thing that the game is waiting for.

The same screen serves the dial and any browser that stands in for the dial.
"""
