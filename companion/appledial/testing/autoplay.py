"""Stand-ins for the players, who play on through the dial's pins and through the phones.

`appledial demo` is these players. Their choices come from the `Random` that they are given, so one
seed gives one game.
"""

from collections.abc import Callable, Iterable
from random import Random

from appledial.games.dearie import bots, real_dials
from appledial.games.dearie import rules as dearie
from appledial.games.rotten import dealt_state, real_cards
from appledial.room.room import Room
from appledial.table.game import Game
from appledial.testing.knob import select, uncover
from appledial.testing.phone import SimulatedPhone
from appledial.wording.rotten_steps import EDEN
from appledial_firmware.protocol import CCW, CW, Choose, Direction, Reel, Show
from appledial_firmware.sim import SimulatedDial
from appledial_languages import language

_CHANCE_OF_EDEN = 0.1
# Options are chosen by their places, which are the same in every language.
_EAT = 0
_PASS = 1
_YES = 1
_CHANCE_OF_TWO_BLANKS = 0.2
_CHANCE_OF_A_PASS = 0.4
_MAX_IDLE_STEPS = 20
"""Play is stuck if this many steps in a row leave the game as it was."""


def play_until(
    done: Callable[[], object],
    room: Room,
    dial: SimulatedDial,
    rng: Random,
    phones: Iterable[SimulatedPhone] = (),
) -> None:
    """Take steps until `done`. Raises `AssertionError` if the game ends first, or gets stuck."""
    idle_steps = 0
    while not done():
        if is_finished(room):
            raise AssertionError("The game ended before the condition was met.")
        before = room.table.current()
        _take_any_step(room, dial, rng, phones)
        if room.table.game is before:
            idle_steps += 1
        else:
            idle_steps = 0
        if idle_steps == _MAX_IDLE_STEPS:
            raise AssertionError(f"Play is stuck. The dial shows: {dial.text()!r}")


def is_finished(room: Room) -> bool:
    """Whether the game is over, and its last bite has been seen."""
    game = room.table.game
    return game is None or (game.state.ending is not None and not game.showing)


def _take_any_step(
    room: Room, dial: SimulatedDial, rng: Random, phones: Iterable[SimulatedPhone]
) -> None:
    dial.settle()
    game = room.table.current()
    awaited = set(game.awaited_names) & room.places.on_phones()
    phone = next((phone for phone in phones if phone.name in awaited), None)
    hand_choice = room.passing.hand_choice()
    prompt = dial.prompt
    if phone:
        _phone_step(phone, game, rng)
    elif not room.link.connected or (isinstance(prompt, Show) and prompt.passive):
        dial.wait(1)  # For the link to come up, or for a bot to move.
    elif room.dial.in_menu:
        dial.hold()
        select(dial, 0)  # The main menu's first entry goes back to the game.
    elif hand_choice and hand_choice.for_eden:
        select(dial, -1)  # Keep every card.
    else:
        take_step(dial, game, rng)


def take_step(dial: SimulatedDial, game: Game, rng: Random) -> None:
    """Answer the game's step on the dial, as its holder would."""
    match game.state:
        case dearie.State():
            _dearie_step(dial, game, game.state, rng)
        case real_dials.State():
            assert isinstance(dial.prompt, Choose)
            select(dial, _real_dials_choice(game, game.state, len(dial.prompt.options), rng))
        case real_cards.State():
            _real_cards_step(dial, game.state, rng)
        case dealt_state.State():
            _dealt_cards_step(dial, rng)


def _dearie_step(dial: SimulatedDial, game: Game, state: dearie.State, rng: Random) -> None:
    prompt = dial.prompt
    if game.showing == "bite":
        dial.turn(CW)  # A turn of the knob moves on from the eaten face.
    elif isinstance(prompt, Reel):
        uncover(dial)
        dial.turn(prompt.direction * (len(prompt.faces) - 1))
        dial.press()
    elif isinstance(prompt, Choose) or (isinstance(prompt, Direction) and prompt.steps):
        match bots.bot_move(state, rng):
            case dearie.Pick(apple):
                # The dial lists kinds of apple, so select the kind that has the bot's apple.
                kinds = enumerate(dearie.kinds_left(state))
                select(dial, next(place for place, (_, apples) in kinds if apple in apples))
            case dearie.Spin(direction):
                dial.turn(CW if direction == "cw" else CCW)
            case dearie.Offer(name):
                select(dial, name)
            case dearie.Eat():
                select(dial, _EAT)
            case _:
                select(dial, _PASS)
    else:
        dial.press()


def _real_dials_choice(game: Game, state: real_dials.State, options: int, rng: Random) -> int:
    """The index of an option that moves the round on. The apples never run out."""
    if game.half_bite.eater is not None:
        return rng.randrange(options - 1)  # Any face or offerer. The last option goes back.
    if not state.can_roll:
        return rng.randrange(len(state.eaters))
    if not state.in_round or rng.random() < _CHANCE_OF_A_PASS:
        return 0  # The first option rolls, and the eaters follow it.
    return 1 + rng.randrange(len(state.eaters))


def _real_cards_step(dial: SimulatedDial, state: real_cards.State, rng: Random) -> None:
    can_use_eden = [
        player.name for player in state.players if player.present and not player.eden_used
    ]
    if can_use_eden and rng.random() < _CHANCE_OF_EDEN:
        dial.hold()  # Opens the dial's menu.
        assert dial.prompt is not None
        eden, _ = EDEN
        select(dial, eden.in_language(language(dial.prompt.language)))
        select(dial, rng.choice(can_use_eden))
        select(dial, _YES)
    elif state.phase == "prompt":  # The dial asks how many blanks the Brown Card has.
        blanks = 2 if rng.random() < _CHANCE_OF_TWO_BLANKS else 1
        select(dial, blanks - 1)
    else:
        assert isinstance(dial.prompt, Choose)
        select(dial, rng.randrange(len(dial.prompt.options)))


def _dealt_cards_step(dial: SimulatedDial, rng: Random) -> None:
    prompt = dial.prompt
    if not isinstance(prompt, Choose):
        dial.press()  # Reads the next answer.
    elif prompt.secret:
        select(dial, 0)  # The first card of the hand, and then the option that hands it in.
    else:
        select(dial, rng.randrange(len(prompt.options)))


def _phone_step(phone: SimulatedPhone, game: Game, rng: Random) -> None:
    state = game.state
    options = phone.options
    if isinstance(state, real_dials.State):
        phone.choose(_real_dials_choice(game, state, len(options), rng))
    elif options:
        phone.choose(rng.randrange(len(options)))
    elif state.phase == "spin":
        phone.spin(bots.random_spin(rng).direction)
    elif isinstance(state, dealt_state.State) and state.phase == "answer":
        printed_cards = [index for index, text in enumerate(phone.hand) if text]
        phone.hand_in(*rng.sample(printed_cards, state.blanks))
    else:
        phone.press()
