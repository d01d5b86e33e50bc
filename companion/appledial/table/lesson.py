"""Teaching a game with its slides: who is offered them, and which one the table is looking at.

The TV, the dial and the phones all show the table's slide. The slides turn by themselves until
somebody turns one by hand. A lesson ends if play goes on, and at a restart: nothing here is stored.
"""

from appledial.errors import NotSaved
from appledial.games.names import name_key
from appledial.games.seats import seat_of
from appledial.table.table import Table
from appledial.wording.slides import Slide, slides

SLIDE_SECONDS = 11
"""Five slides then take under a minute."""
_GAMES_RECALLED = 50
"""Someone is new to a game unless it is among this many of their latest games."""


class Lesson:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.slides: tuple[Slide, ...] = ()
        """Empty unless a lesson is running."""
        self.place = 0
        self._turns_by_itself = False
        self._turn_at: float | None = None
        self._taught: set[tuple[str, str]] = set()
        """Each game and `name_key` of someone who has been taught it, or has said no."""
        self._has_played: dict[tuple[str, str], bool] = {}
        """What the history said of each game and name, since the game on the table last changed."""
        self._game_id: int | None = None
        self._step: object = None

    def follow_table(self) -> None:
        """Call this after each change."""
        game = self._table.game
        game_id = game.id if game else None
        if game_id != self._game_id:
            self._game_id = game_id
            self._has_played.clear()
        step = (game.round_key, game.state.phase) if game else None
        if step != self._step:
            self._step = step
            self.slides = ()
        if game and game.state.ending == "practice":
            self._note_taught(game.rules.game, game.present_names)

    # Who is offered the slides.

    def newcomers(self, game: str) -> list[str]:
        """The people who are seated, and have neither played this game nor been taught it."""
        return [name for name in self._table.roster.humans if self._is_new(game, name)]

    def is_offered_to(self, name: str) -> bool:
        """The offer stands for a game's first round, or for the one that a late arrival watches."""
        game = self._table.game
        if game is None or game.state.ending or self.slides:
            return False
        state = game.state
        if state.rounds and not state.is_watching(seat_of(state.players, name)):
            return False
        return self._is_new(game.rules.game, name)

    def offered_to(self) -> list[str]:
        """Whom the table's own screens offer the slides to, in a game's first round."""
        game = self._table.game
        if game is None or game.state.rounds:
            return []
        return [name for name in self._table.roster.humans if self.is_offered_to(name)]

    def _is_new(self, game: str, name: str) -> bool:
        key = (game, name_key(name))
        if key in self._taught:
            return False
        if key not in self._has_played:
            self._has_played[key] = self._look_up(game, name)
        return not self._has_played[key]

    def _look_up(self, game: str, name: str) -> bool:
        try:
            latest = self._table.history.games_with(name, _GAMES_RECALLED)
        except NotSaved:  # The disk has failed, but the game can still be shown.
            return True
        return any(played.summary.game == game for played in latest)

    def stop_offering(self, game: str, names: list[str]) -> None:
        self._note_taught(game, names)
        self._table.changed.send()

    def _note_taught(self, game: str, names: list[str]) -> None:
        self._taught.update((game, name_key(name)) for name in names)

    # The slide show.

    def slides_of(self, game: str) -> tuple[Slide, ...]:
        """The slides, with the house rules of the game in progress, or else of the next one."""
        table = self._table
        if table.playing:
            return slides(game, table.current().state.header.house)
        return slides(game, table.settings.preferences.house)

    def start(self, game: str) -> None:
        self.slides = self.slides_of(game)
        self.place = 0
        self._turns_by_itself = True
        self._turn_at = None
        self.stop_offering(game, self._table.roster.humans)

    def turn_to(self, place: int) -> None:
        """Turn to a slide by hand. Any place past the last slide ends the lesson."""
        self._turns_by_itself = False
        self._show(place)

    def end(self) -> None:
        self.turn_to(len(self.slides))

    def turn_if_due(self, now: float) -> None:
        if not (self.slides and self._turns_by_itself):
            return
        if self._turn_at is None:
            self._turn_at = now + SLIDE_SECONDS
        elif now >= self._turn_at:
            self._turn_at = now + SLIDE_SECONDS
            self._show(self.place + 1)

    def _show(self, place: int) -> None:
        self.place = place
        if place >= len(self.slides):
            self.slides = ()
        self._table.changed.send()
