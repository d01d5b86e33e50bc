"""When the bot witches move. `games/dearie/bots.py` decides what they do.

A bot takes its time, so that the table can follow. It also waits while a menu hides the game.
"""

from random import Random

from appledial.errors import Refused
from appledial.room.pauses import Pauses
from appledial.table import bot_moves
from appledial.table.game import Game
from appledial.table.table import Table
from appledial.wording import patter
from appledial.wording.waiting import BOT_WAITS
from appledial_languages import NOTHING, Message

# Seconds that a bot waits before it moves:
BOT_PAUSE = 1.5
BOT_PAUSE_AFTER_REMARK = 2.5
BOT_PAUSE_WHEN_ASKED = 4.5
"""Time to hear what the witch says, and to guess at the face."""
BOT_PAUSE_AFTER_BITE = 6.0


class Bots:
    def __init__(self, table: Table, pauses: Pauses) -> None:
        self._table = table
        self._pauses = pauses
        self._rng = Random(table.rng.getrandbits(64))
        self._timed_game: Game | None = None
        """The game as it stood when `_move_due_at` was set. Any change starts the wait again."""
        self._move_due_at = 0.0

    @property
    def why_waiting(self) -> Message:
        """Empty unless it is a bot's turn and the bot is being held up."""
        pause = self._pauses.reason
        if pause and self._is_bots_turn():
            return BOT_WAITS[pause]
        return NOTHING

    def move_if_due(self, now: float) -> None:
        if not self._is_bots_turn() or self._pauses.reason:
            self._timed_game = None
            return
        game = self._table.current()
        if self._timed_game is not game:
            self._timed_game = game
            self._move_due_at = now + _seconds_to_wait(game)
        if now >= self._move_due_at:
            self._timed_game = None
            try:
                bot_moves.make_move(self._table, self._rng)
            except Refused as refusal:
                self._table.announcer.say(refusal.message)

    def _is_bots_turn(self) -> bool:
        game = self._table.game
        if game is None:
            return False
        return any(game.state.players[seat].bot for seat in game.state.awaited)


def _seconds_to_wait(game: Game) -> float:
    if game.showing == "bite":
        return BOT_PAUSE_AFTER_BITE
    if game.state.phase == "decide":
        return BOT_PAUSE_WHEN_ASKED
    if patter.remark(game.state):
        return BOT_PAUSE_AFTER_REMARK
    return BOT_PAUSE
