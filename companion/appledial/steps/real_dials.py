"""Apple Dearie with real dials: the screens that ask who ate, and the face.

The players have seen the bite for themselves, so no screen stops to show it, and a round is two
presses. No name or face is selected at first, so one press too many tells the table nothing.
"""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from appledial.errors import is_accepted
from appledial.games.dearie import real_dials, scoring
from appledial.games.dearie.box import Face
from appledial.games.dearie.real_dials import State
from appledial.steps.dearie import face_picture, player_option
from appledial.steps.screens import ANYWHERE, Choice, Entry, OnPress, Screen, choose
from appledial.store.settings import HalfBite
from appledial.table.game import Game
from appledial.table.table import Table
from appledial.wording import real_dials as words
from appledial_firmware.protocol import Apple, Dice, Picture
from appledial_languages import verbatim


def step(table: Table, game: Game, state: State) -> Screen:
    told = game.half_bite
    if told.eater is None:
        screen = _who_ate(table, game, state)
    elif told.face is None:
        screen = _which_face(table, state, told.eater)
    else:
        screen = _who_offered(table, state, told.eater, told.face)
    return replace(screen, player_name=state.players[state.witch].name, also_on=ANYWHERE)


def _who_ate(table: Table, game: Game, state: State) -> Screen:
    entries: list[Entry] = []
    selected = None
    if state.can_roll:
        entries.append((words.roll_option(state), lambda: table.play(scoring.roll(table.rng))))
        selected = 0
    for seat in state.round_the_table(state.eaters):
        player = state.players[seat]
        # Scores would leave no room for the die.
        option = Choice(verbatim(player.name), words.ATE) if state.rolls else player_option(player)
        entries.append((option, _tell(table, HalfBite(seat))))
    if not state.in_round and is_accepted(game.preview, real_dials.NoApples()):
        entries.append((words.NO_APPLES, partial(table.play, real_dials.NoApples())))

    picture: Picture | None = None
    sound = None
    if state.rolls:
        picture = Dice(state.rolls[-1:])
        sound = "roll"
    elif state.last_bite:
        sound = "bite"
    text = words.who_ate(state)
    return choose(entries, game.event_key, selected=selected, picture=picture, sound=sound, **text)


def _which_face(table: Table, state: State, eater: int) -> Screen:
    name = state.players[eater].name
    entries: list[Entry] = []
    for face in get_args(Face):
        if state.must_ask_who_offered(eater, face):
            on_press = _tell(table, HalfBite(eater, face))
        else:
            on_press = partial(table.play, real_dials.Bite(name, face))
        entries.append((Choice(words.FACES[face], picture=face_picture(face)), on_press))
    entries.append((words.BACK, _tell(table, HalfBite())))
    return choose(entries, selected=None, who=name, picture=Apple(None), **words.WHICH_FACE)


def _who_offered(table: Table, state: State, eater: int, face: Face) -> Screen:
    name = state.players[eater].name
    entries: list[Entry] = []
    for seat in state.round_the_table(state.offerers(eater)):
        offerer = state.players[seat].name
        bite = partial(table.play, real_dials.Bite(name, face, offerer))
        entries.append((verbatim(offerer), bite))
    entries.append((words.BACK, _tell(table, HalfBite(eater))))
    return choose(entries, selected=None, who=name, **words.who_offered(name))


def _tell(table: Table, half_bite: HalfBite) -> OnPress:
    return partial(table.save_half_bite, half_bite)
