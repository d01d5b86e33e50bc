"""A player's phone. It knows only the views that its page is sent, and sends its actions."""

from collections.abc import Callable, Sequence
from typing import Literal, get_args

from appledial.decks.sentence import plain
from appledial.errors import Refused
from appledial.games.rotten.dealt_moves import SeedKind
from appledial.room.room import Room
from appledial.testing.arguments import as_list, check_one_of
from appledial.testing.knob import index_of
from appledial.views.public import table_view
from appledial.views.seat import seat_view
from appledial.views.shapes import RottenView, SeatView
from appledial.web.actions import dealt_game, step
from appledial.web.actions.base import Phone, PhoneAction
from appledial_firmware.protocol import CCW, CW, Choose, Direction, Prompt, Reel, Show
from appledial_languages import Language

_DIRECTIONS = {"cw": CW, "ccw": CCW}


class SimulatedPhone:
    """A move that the page does not offer now, or that the table refuses, raises `ValueError`."""

    def __init__(self, name: str, current_room: Callable[[], Room]) -> None:
        """The name also serves as the phone's id. The room is a new one after each restart."""
        self.name = name
        self._current_room = current_room

    # What the phone shows.

    @property
    def prompt(self) -> Prompt | None:
        """This player's step, as a dial would get it. `None` if there is none, or it is covered."""
        view = self._seat.step
        if view is None or view.prompt is None:
            return None
        return view.prompt.in_language(self._language)

    @property
    def options(self) -> list[str]:
        """The labels that `choose` takes now."""
        prompt = self.prompt
        if isinstance(prompt, Choose):
            return [option.label for option in prompt.options]
        game = self._game_as_picker
        if game and game.dealt and game.phase == "judge":
            return [
                plain(answer.sentence.in_language(self._language)) for answer in game.dealt.answers
            ]
        return [card.text for card in self._seat.brown_cards.in_language(self._language)]

    @property
    def hand(self) -> list[str]:
        """The text of each Green Apple in the hand. A blank one has none."""
        return [card.text for card in self._seat.hand.in_language(self._language)]

    # Taking a step.

    def lift_cover(self) -> None:
        """Uncover a secret step. The moves below do this for themselves."""
        self._send(step.Lift())

    def choose(self, choice: int | str) -> None:
        """Tap one of the `options`, given by its index or its label."""
        options = self.options
        if not options:
            raise ValueError(f"{self.name}'s phone has no options to choose from now.")
        index = index_of(choice, options)
        seat = self._seat
        if seat.step:
            self._send(step.Answer(seat.step.id, index))
        elif browns := seat.brown_cards.ids:
            self._send(dealt_game.PlayBrown(self._round_key, browns[index]))
        else:
            self._send(dealt_game.Favour(self._round_key, index))

    def press(self) -> None:
        """Tap the step's only button, such as the one that rolls or that reads the next answer."""
        game = self._game_as_picker
        if game and game.dealt and game.phase == "read":
            self._send(dealt_game.Read(game.round_key, len(game.dealt.answers)))
            return
        match self._uncovered_prompt():
            case Show(passive=False) | Direction(steps=0) | Reel() as prompt:
                self._send(step.Answer(prompt.id, 0))
            case _:
                raise ValueError(f"{self.name}'s phone has no single button to press now.")

    def spin(self, direction: Literal["cw", "ccw"]) -> None:
        """Spin the apple's dial. The `prompt` is then the reel of the faces that went past."""
        check_one_of(_DIRECTIONS, direction, "a direction")
        prompt = self._uncovered_prompt()
        if not (isinstance(prompt, Direction) and prompt.steps):
            raise ValueError(f"{self.name}'s phone has nothing to spin now.")
        self._send(step.Answer(prompt.id, _DIRECTIONS[direction]))

    # Playing dealt cards.

    def hand_in(self, *cards: int | str, written: Sequence[str] = ()) -> None:
        """Answer with these cards from the `hand`. `written` has the words for each blank one."""
        words = tuple(as_list(written, "written", '["a goose"]'))
        self._send(dealt_game.HandIn(self._round_key, self._card_ids(cards), words))

    def use_eden(self, *cards: int | str) -> None:
        """Throw these cards away in the Garden of Eden, and draw others."""
        self._send(dealt_game.Eden(self._card_ids(cards)))

    def plant_seed(self, answer: int, kind: SeedKind = "pick") -> None:
        """Mark an answer that has been read out, counting from 0."""
        check_one_of(get_args(SeedKind), kind, "a kind of seed")
        self._send(dealt_game.Seed(self._round_key, kind, answer))

    def _card_ids(self, choices: Sequence[int | str]) -> tuple[int, ...]:
        hand = self._seat.hand.ids
        if not hand:
            raise ValueError(f"{self.name}'s phone holds no cards.")
        return tuple(hand[index_of(choice, self.hand)] for choice in choices)

    def _uncovered_prompt(self) -> Prompt | None:
        if self._seat.step and self.prompt is None:
            self.lift_cover()
        return self.prompt

    # The socket.

    @property
    def _language(self) -> Language:
        return self._current_room().table.settings.language

    @property
    def _seat(self) -> SeatView:
        return seat_view(self._current_room(), self.name, viewer=self)

    @property
    def _game_as_picker(self) -> RottenView | None:
        """The public view of the game, if this phone's player is its Picker."""
        game = table_view(self._current_room()).game
        if isinstance(game, RottenView) and game.picker == self._seat.name:
            return game
        return None

    @property
    def _round_key(self) -> str:
        game = table_view(self._current_room()).game
        return game.round_key if game else ""

    def _send(self, action: PhoneAction) -> None:
        try:
            Phone(self._current_room(), self.name, viewer=self).perform(action)
        except Refused as refusal:
            raise ValueError(f"The table refused {self.name}'s phone: {refusal}") from None
