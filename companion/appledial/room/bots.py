"""When the bot witches move. `games/dearie/bots.py` decides what they do.

A bot takes its time, so that the table can follow. It also waits while a menu hides the game.
"""

from random import Random

from appledial.dial.controller import DialController
from appledial.errors import Refused, retry_after_repair
from appledial.table.game import Game
from appledial.table.table import Table

# Seconds that a bot waits before it moves:
BOT_PAUSE = 1.5
BOT_PAUSE_AFTER_BITE = 6.0


class Bots:
    def __init__(self, table: Table, dial: DialController) -> None:
        self._table = table
        self._dial = dial
        self._rng = Random(table.rng.getrandbits(64))
        """For the bots' decisions. Their rolls come from the table's own die."""
        self._pausing_pages: set[object] = set()
        self._timed_game: Game | None = None
        """The game as it stood when `_move_due_at` was set. Any change starts the wait again."""
        self._move_due_at = 0.0

    def pause(self, page: object, on: bool) -> None:
        """Hold the bots, or let them go, as a host's page hides the game or shows it again."""
        if on and page not in self._pausing_pages:
            self._pausing_pages.add(page)
            self._table.changed.send()
        elif not on and page in self._pausing_pages:
            self._pausing_pages.remove(page)
            self._table.changed.send()

    @property
    def why_waiting(self) -> str:
        """Empty unless it is a bot's turn and the bot is being held up."""
        if not self._is_bots_turn():
            return ""
        if self._dial.in_menu:
            return "The bot is waiting for the dial's menu to close."
        if self._pausing_pages:
            return "The bot is waiting for the host."
        return ""

    def move_if_due(self, now: float) -> None:
        if not self._is_bots_turn() or self.why_waiting:
            self._timed_game = None
            return
        game = self._table.current()
        if self._timed_game is not game:
            self._timed_game = game
            pause = BOT_PAUSE_AFTER_BITE if game.showing == "bite" else BOT_PAUSE
            self._move_due_at = now + pause
        if now >= self._move_due_at:
            self._timed_game = None
            self._move(game)

    def _move(self, game: Game) -> None:
        assert game.rules.bot_move is not None
        try:
            move = game.rules.bot_move(game.state, self._rng, self._table.rng)
            retry_after_repair(self._table.play)(move)
        except Refused as refusal:
            self._table.announcer.say(str(refusal))

    def _is_bots_turn(self) -> bool:
        game = self._table.game
        if game is None:
            return False
        return any(game.state.players[seat].bot for seat in game.state.awaited)
