"""What the table keeps under a person's name: their birthday, waiting cards and past games.

A person is known by their name, whatever its capitals or spacing. So a new name on a seat means one
of two things. Either it is the same person, and their belongings take the new name too, or it is
someone else, who gets nothing but the seat.
"""

from collections.abc import Iterator

from appledial.games.names import name_key
from appledial.games.seats import Rename
from appledial.store.finished_games import FinishedGames
from appledial.store.packs import PackStore
from appledial.store.roster import Roster
from appledial.table.game import Game


class Belongings:
    """A snapshot of what is kept under each name. After any change, ask the table for a new one."""

    def __init__(
        self, roster: Roster, history: FinishedGames, packs: PackStore, current_game: Game | None
    ) -> None:
        self._roster = roster
        self._history = history
        self._packs = packs
        self._current_game = current_game

    def names_with_waiting_cards(self, ignored_phone: str = "") -> list[str]:
        """The guests who have added cards that no game has read out yet.

        Cards that belong to `ignored_phone` do not count, so a phone can ask about other people's.
        """
        author_tokens = {guest_card.author for guest_card in self._packs.waiting_cards}
        names = []
        for token, author in self._roster.authors.items():
            if token in author_tokens and author.phone != ignored_phone:
                names.append(author.name)
        return list(dict.fromkeys(names))

    def has_waiting_cards(self, name: str, ignored_phone: str = "") -> bool:
        return name_key(name) in map(name_key, self.names_with_waiting_cards(ignored_phone))

    def has_played_before(self, name: str) -> bool:
        """Whether they have finished any game but the one on the table."""
        current_id = self._current_game.id if self._current_game else None
        return any(game_id != current_id for game_id in self._finished_games(name))

    def have_played_together(self, one: str, other: str) -> bool:
        return not set(self._finished_games(one)).isdisjoint(self._finished_games(other))

    def has_any(self, name: str) -> bool:
        """Whether anything is kept under this name, apart from the game on the table."""
        if self._roster.birthday(name):
            return True
        return self.has_waiting_cards(name) or self.has_played_before(name)

    def can_move_without_merging(self, old: str, new: str) -> bool:
        """Whether `old`'s belongings can take the name `new` without joining someone else's."""
        return name_key(old) == name_key(new) or not self.has_any(new)

    def move_with_rename(self, rename: Rename) -> bool:
        """Whether a `Rename` move takes the belongings along. It never merges two people's."""
        return not rename.someone_else and self.can_move_without_merging(rename.player, rename.to)

    def _finished_games(self, name: str) -> Iterator[int]:
        return (game_id for game_id, _ in self._history.finished_as(name))
