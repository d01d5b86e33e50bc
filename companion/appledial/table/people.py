"""Who is who. A person is known by their name, whatever its capitals or spacing.

Their birthday, waiting cards and past games are kept under that name. So a new name on a seat means
one of two things. Either it is the same person, and all that is theirs takes the new name, or it is
someone else, and nothing changes hands but the seat.
"""

from appledial.games.names import name_key
from appledial.games.seats import Rename
from appledial.store.finished_games import FinishedGames
from appledial.store.packs import PackStore
from appledial.store.roster import Roster


class People:
    """A look at what the table keeps about people. Make a new one after any change."""

    def __init__(
        self, roster: Roster, history: FinishedGames, packs: PackStore, game_on_table: int
    ) -> None:
        self._roster = roster
        self._history = history
        self._packs = packs
        self._game_on_table = game_on_table

    def with_waiting_cards(self, unless_on: str = "") -> list[str]:
        """Given a phone, it leaves out the cards that this phone is shown."""
        waiting = {added.author for added in self._packs.guests}
        authors = (author for token, author in self._roster.authors.items() if token in waiting)
        return list(dict.fromkeys(author.name for author in authors if author.phone != unless_on))

    def has_waiting_cards(self, name: str, unless_on: str = "") -> bool:
        return name_key(name) in map(name_key, self.with_waiting_cards(unless_on))

    def has_played_before(self, name: str) -> bool:
        return any(game != self._game_on_table for game, _ in self._history.finished_as(name))

    def has_belongings(self, name: str) -> bool:
        """Whether anything is kept under this name, apart from the game on the table."""
        if self._roster.birthday(name):
            return True
        return self.has_waiting_cards(name) or self.has_played_before(name)

    def can_take_name(self, old: str, new: str) -> bool:
        """Whether nothing else is kept under the new name, so that the change could be undone."""
        return name_key(old) == name_key(new) or not self.has_belongings(new)

    def have_played_together(self, one: str, other: str) -> bool:
        games = {game for game, _ in self._history.finished_as(one)}
        return any(game in games for game, _ in self._history.finished_as(other))

    def is_one_person(self, move: Rename) -> bool:
        return not move.someone_else and self.can_take_name(move.player, move.to)
