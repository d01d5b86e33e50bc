"""`GameState`: the questions that the state of every game can answer.

Code outside `games` asks these, so that it need not know which game is on. The rules that both
games share are here too: when the scores end a game, and who has won.
"""

from abc import abstractmethod
from typing import Any, ClassVar, Literal

from msgspec import Struct

from appledial.games.seats import BaseHeader, Ending, Player, Players

ScoreName = Literal["points", "poison"]
Reveal = Literal["reel", "bite"] | None
"""In Apple Dearie, what is shown: to the witch the faces of her spin, or to all the eaten face."""


class GameState(Struct, frozen=True, kw_only=True):
    """The base of each game's `State`, which also has a `phase`.

    A seat is an index into `players`.
    """

    LEADER_KEY: ClassVar[str]
    """The key under which `replay --json` prints the `leader`."""

    header: BaseHeader
    players: Players
    rounds: tuple[Any, ...] = ()
    """The finished rounds. Each has a `void` flag, which is set if the round does not count."""
    ending: Ending | None = None
    """How the game ended, or `None` while it goes on."""
    event_count: int = 0
    """How many rolls, bites and awards there have been.

    Screens show one of these only when the count rises, so an undo does not show an old one again.
    """

    @property
    @abstractmethod
    def leader(self) -> int:
        """The seat of the witch, or of the Picker."""

    @property
    @abstractmethod
    def in_round(self) -> bool:
        """Whether a round has begun and is not finished."""

    @property
    @abstractmethod
    def targets(self) -> dict[ScoreName, int]:
        """The scores that the game keeps, each with the value that wins or puts a player out."""

    @property
    @abstractmethod
    def first_in_rematch(self) -> str | None:
        """The name of the player who should begin a rematch, if this game shows who."""

    @abstractmethod
    def scores(self, player: Player) -> dict[str, int]:
        """A player's scores, under the keys that `replay --json` prints."""

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that play is waiting for."""
        if self.ending:
            return ()
        return (self.leader,)

    @property
    def current_reveal(self) -> Reveal:
        """What must be shown of the latest spin or bite before play goes on."""
        return None

    def alive(self, player: Player) -> bool:
        """Whether a player is still in the game: at the table, and not out."""
        return player.present and not self.is_out(player)

    def is_out(self, player: Player) -> bool:
        """Whether the rules have put a player out. Leaving the table is not being out."""
        return False

    def is_watching(self, seat: int) -> bool:
        """Whether a living player has no part in the round in play."""
        return False

    def score_limits(self, seat: int) -> dict[ScoreName, int]:
        """The highest value to offer for each score when correcting this seat. The lowest is 0."""
        player = self.players[seat]
        return {name: max(getattr(player, name), target) for name, target in self.targets.items()}

    @property
    def living(self) -> tuple[int, ...]:
        """The seats of the players who are alive."""
        return tuple(seat for seat, player in enumerate(self.players) if self.alive(player))

    @property
    def contenders(self) -> tuple[int, ...]:
        """The seats that can win on points now: the game ends if one of them has enough."""
        if self.header.practice:
            return ()
        return self.living

    @property
    def has_begun(self) -> bool:
        """Whether a round has counted, or a correction has given someone a score."""
        if any(not round.void for round in self.rounds):
            return True
        return any(player.points or player.poison for player in self.players)

    @property
    def decided(self) -> bool:
        """Whether the game is over, with a result that counts."""
        if self.ending in (None, "stopped") or self.header.practice:
            return False
        return self.has_begun

    def ending_by_score(self) -> Ending | None:
        """The ending that the rounds and scores call for, or `None` if they let play go on."""
        if self.header.practice and self.rounds and not self.rounds[-1].void:
            return "practice"
        points_to_win = self.targets["points"]
        if any(self.players[seat].points >= points_to_win for seat in self.contenders):
            return "points"
        if len(self.living) <= 1:
            return "last-standing"
        return None

    @property
    def winners(self) -> tuple[int, ...]:
        """The living seats with the most points, once the game is decided.

        Least poison breaks a tie, and players who are still tied share the win.
        """
        if not self.decided:
            return ()
        ranks = {}
        for seat in self.living:
            player = self.players[seat]
            ranks[seat] = (player.points, -player.poison)
        best = max(ranks.values(), default=None)
        return tuple(seat for seat, rank in ranks.items() if rank == best)
