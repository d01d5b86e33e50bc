"""What every game answers for itself, so that nothing above `games` has to work it out."""

from abc import abstractmethod
from typing import Any, ClassVar, Literal

from msgspec import Struct

from appledial.games.seats import Ending, Opening, Player, Players

ScoreName = Literal["points", "poison"]
Showing = Literal["reel", "bite"] | None


class GameState(Struct, frozen=True, kw_only=True):
    """Each game's state also has a `phase`."""

    ROLE: ClassVar[str]
    """What a result calls the `leader`."""

    header: Opening
    players: Players
    rounds: tuple[Any, ...] = ()
    """Those that are finished. Each says whether it is `void`."""
    ending: Ending | None = None
    beat: int = 0
    """Counts rolls, bites and awards, so that each is staged once, and none again by an undo."""

    @property
    @abstractmethod
    def leader(self) -> int:
        """The witch, or the Picker."""

    @property
    @abstractmethod
    def in_round(self) -> bool: ...

    @property
    @abstractmethod
    def targets(self) -> dict[ScoreName, int]:
        """The scores that the game keeps, each with the value that wins or puts a player out."""

    @property
    @abstractmethod
    def first_in_rematch(self) -> str | None: ...

    @abstractmethod
    def scores(self, player: Player) -> dict[str, int]:
        """As a result lists them."""

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that play is waiting for."""
        return () if self.ending else (self.leader,)

    @property
    def to_be_seen(self) -> Showing:
        """What this beat has to show before play goes on."""
        return None

    def alive(self, player: Player) -> bool:
        return player.present and not self.is_out(player)

    def is_out(self, player: Player) -> bool:
        """Put out of the game, as someone who has only left the table is not."""
        return False

    def watching(self, seat: int) -> bool:
        """Whether a living player has no part in the round in play."""
        return False

    def score_limits(self, seat: int) -> dict[ScoreName, int]:
        """The highest that a correction is offered for each score. The lowest is 0."""
        player = self.players[seat]
        return {name: max(getattr(player, name), most) for name, most in self.targets.items()}

    @property
    def living(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if self.alive(player))

    @property
    def contenders(self) -> tuple[int, ...]:
        """Whose points can end the game just now."""
        return () if self.header.practice else self.living

    @property
    def has_begun(self) -> bool:
        """Whether a round has counted, or a score has been put in by a correction."""
        if any(not round.void for round in self.rounds):
            return True
        return any(player.points or player.poison for player in self.players)

    @property
    def decided(self) -> bool:
        """Over, and in a way that counts."""
        if self.ending in (None, "stopped") or self.header.practice:
            return False
        return self.has_begun

    def ending_by_score(self) -> Ending | None:
        """How the game ends, if its rounds and scores have ended it."""
        if self.header.practice and self.rounds and not self.rounds[-1].void:
            return "practice"
        if any(self.players[seat].points >= self.targets["points"] for seat in self.contenders):
            return "points"
        return "last-standing" if len(self.living) <= 1 else None

    @property
    def winners(self) -> tuple[int, ...]:
        living = self.living if self.decided else ()
        ranks = {seat: (self.players[seat].points, -self.players[seat].poison) for seat in living}
        return tuple(seat for seat, rank in ranks.items() if rank == max(ranks.values()))
