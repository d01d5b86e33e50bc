"""Each game's words."""

from appledial.wording import dearie, rotten
from appledial.wording.phrases import GameWords

WORDS: dict[str, GameWords] = {dearie.GAME: dearie.WORDS, rotten.GAME: rotten.WORDS}
