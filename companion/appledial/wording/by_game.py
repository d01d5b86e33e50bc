"""Each game's `GameWords`, by the name that a header gives the game."""

from appledial.games.rulebook import DEARIE, REAL_CARDS
from appledial.wording import dearie, rotten

WORDS = {DEARIE.game: dearie.WORDS, REAL_CARDS.game: rotten.WORDS}
