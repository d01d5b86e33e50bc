"""The clock on dealt answers, for the house rule `answer_seconds`.

Players who share the dial answer one after another, so the clock starts again as the dial passes to
each. At zero, everyone who could have answered is skipped.

The time left is not stored. After a restart the clock is full, and waits until somebody is back.
"""

from math import ceil

from appledial.dial.link import Link
from appledial.errors import Refused, retry_after_repair
from appledial.games.rotten.dealt_moves import Skip
from appledial.players.passing import Passing
from appledial.room.pauses import Pauses
from appledial.table.table import Table
from appledial.wording import waiting

_WARNING_SECONDS = 10
_HANDOVER_SECONDS = 6
"""A player who runs out of time may go on pressing, and must not uncover the next player's hand."""
_STEPS_ON_DIAL = 20
"""The dial's bar shrinks in this many steps, since each one sends the dial its prompt again."""


class AnswerClock:
    def __init__(self, table: Table, passing: Passing, pauses: Pauses, link: Link) -> None:
        self._table = table
        self._passing = passing
        self._pauses = pauses
        self._link = link
        self.limit = 0
        """The seconds allowed. 0 while no answers are being timed."""
        self._left = 0.0
        self._round_key = ""
        self._seat_on_device: int | None = None
        self._ticked_at: float | None = None
        self._handover_ends_at = 0.0
        self._game_at_restart = table.game

    def follow_table(self) -> None:
        """Call this after each change."""
        game = self._table.game
        if game is None or game.state.phase != "answer":
            self.limit = 0
            return
        choice = self._passing.hand_choice()
        device_has_passed = choice is not None and choice.seat != self._seat_on_device
        self.limit = game.state.header.house.answer_seconds
        if device_has_passed or game.round_key != self._round_key:
            self._left = self.limit
            self._ticked_at = None
        self._round_key = game.round_key
        self._seat_on_device = choice.seat if choice else None

    @property
    def seconds_left(self) -> int:
        return ceil(self._left)

    @property
    def percent_left(self) -> int | None:
        """For the dial's bar. `None` while no answers are being timed."""
        if not self.limit:
            return None
        steps = ceil(_STEPS_ON_DIAL * self.seconds_left / self.limit)
        return 100 * steps // _STEPS_ON_DIAL

    @property
    def why_stopped(self) -> waiting.ClockStop | None:
        if self._table.game is self._game_at_restart:
            return "restart"
        if self._pauses.reason:
            return self._pauses.reason
        uses_dial = self._passing.places.shared_device == "dial"
        if uses_dial and self._seat_on_device is not None and not self._link.connected:
            return "no-dial"
        return None

    def go_on_after_restart(self) -> None:
        """Any move does this too."""
        self._game_at_restart = None
        self._table.changed.send()

    def tick(self, now: float) -> None:
        if self._passing.changing_hands and now >= self._handover_ends_at:
            self._passing.changing_hands = False
            self._table.changed.send()
        if not self.limit or self.why_stopped or self._passing.changing_hands:
            self._ticked_at = None
            return
        shown = self.seconds_left
        if self._ticked_at is not None:
            self._left -= now - self._ticked_at
        self._ticked_at = now
        if self._left <= 0:
            self._left = self.limit  # If the skips cannot be saved, the players get more time.
            self._passing.changing_hands = len(self._passing.waiting_seats()) > 1
            self._handover_ends_at = now + _HANDOVER_SECONDS
            self._skip_slow_players()
        elif shown > _WARNING_SECONDS >= self.seconds_left:
            warning = waiting.seconds_left(self.seconds_left)
            self._table.announcer.say(warning, nudged=self._passing.able_to_move())
        elif shown != self.seconds_left:
            self._table.changed.send()

    def _skip_slow_players(self) -> None:
        table = self._table
        names = self._passing.able_to_move()
        with table.changed.batch():
            try:
                for name in names:
                    retry_after_repair(table.play)(Skip(name))
            except Refused as refusal:
                table.announcer.say(refusal.message)
                return
            if table.current().state.in_round:
                table.announcer.say(waiting.time_is_up(names), nudged=names)
            else:
                table.announcer.say(waiting.NOBODY_ANSWERED, nudged=names)
