"""Apple Dearie: the screen for each step of a round."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS, Face
from appledial.games.seats import Player
from appledial.steps.screens import Choice, Entry, Screen, choose, score_rows, show
from appledial.table import bot_moves
from appledial.table.game import Game
from appledial.table.table import Table
from appledial.wording import dearie_steps as words
from appledial.wording.waiting import SKIP_HINT
from appledial_firmware import protocol
from appledial_firmware.protocol import (
    CCW,
    CW,
    Apple,
    Dice,
    Direction,
    Icon,
    Reel,
    Skull,
)
from appledial_languages import verbatim

_REEL_DIRECTIONS: dict[str | None, Literal[-1, 0, 1]] = {"cw": 1, "ccw": -1, None: 0}


def step(table: Table, game: Game, state: dearie.State) -> Screen:
    # The bite's screen names nobody, but it belongs to the next witch, who moves on from it.
    return replace(_screen(table, game, state), player_name=state.players[state.mover].name)


def _screen(table: Table, game: Game, state: dearie.State) -> Screen:
    if game.showing == "bite":
        return _bite(table, game, state)
    mover = state.players[state.mover]
    if mover.bot:
        return _bots_turn(table, game, state, mover.name)
    round = state.round
    if round is None:
        return _pick(table, state, mover.name)
    if state.phase == "roll":
        roll = partial(_roll, table)
        return show(roll, who=mover.name, picture=Icon("die"), **words.roll(round))
    if state.phase == "spin":
        return _direction(table, game, round.turn, mover.name)
    if game.showing == "reel":
        # With no steps to turn, the witch sees her roll first, and then asks to see the face.
        if not round.turn.steps and game.window_opened_at < state.event_count:
            return _direction(table, game, round.turn, mover.name)
        return _reel(table, state, round.turn, mover.name)
    if state.phase == "offer":
        return _offer(table, state, mover.name)
    return _eat_or_pass(table, state, round, mover.name)


def face_picture(face: Face, hide_colour: bool = False) -> protocol.Face:
    if face == "skull":
        return Skull()
    if hide_colour:
        return Apple(None)
    return Apple(POINTS[face])


def player_option(player: Player) -> Choice:
    return Choice(verbatim(player.name), words.score(player))


def _bots_turn(table: Table, game: Game, state: dearie.State, name: str) -> Screen:
    text = words.bot(state)
    if bot_moves.only_bots_are_left(table):
        text["hint"] = SKIP_HINT
    if state.round and state.round.turn.roll and state.phase != "decide":
        dice = Dice((state.round.turn.roll,))
        return show(None, game.event_key, who=name, picture=dice, sound="roll", **text)
    return show(None, who=name, picture=Icon("witch"), **text)


def _pick(table: Table, state: dearie.State, name: str) -> Screen:
    entries: list[Entry] = []
    for kind, apples in dearie.kinds_left(state):
        label, detail = words.apple_option(kind, len(apples))
        pick = partial(table.play, dearie.Pick(apples[0]))
        entries.append((Choice(label, detail, Apple(kind.points)), pick))
    return choose(entries, layout="cards", who=name, **words.PICK)


def _roll(table: Table) -> None:
    table.play(dearie.roll(table.rng))


def _direction(table: Table, game: Game, turn: dearie.Turn, name: str) -> Screen:
    def on_answer(way: int) -> None:
        if way == CW:
            table.play(dearie.Spin("cw"))
        elif way == CCW:
            table.play(dearie.Spin("ccw"))
        else:  # There are no steps to turn, and she has pressed to see the face.
            table.mark_window_opened()

    assert turn.roll is not None
    prompt = Direction(who=name, picture=Dice((turn.roll,)), sound="roll", steps=turn.steps)
    return Screen(prompt, on_answer, game.event_key, **words.direction(turn))


def _reel(table: Table, state: dearie.State, turn: dearie.Turn, name: str) -> Screen:
    """The faces that click past the window as the witch turns the knob."""
    prompt = Reel(
        who=name,
        faces=tuple(face_picture(face, state.header.house.hidden_colours) for face in turn.seen),
        direction=_REEL_DIRECTIONS[turn.direction],
    )
    title = words.direction(turn)["title"]
    return Screen(
        prompt, lambda _: table.mark_seen(), title=title, offer=_offer(table, state, name)
    )


def _offer(table: Table, state: dearie.State, name: str) -> Screen:
    entries: list[Entry] = []
    for seat in state.round_the_table(dearie.candidates(state)):
        player = state.players[seat]
        offer = partial(table.play, dearie.Offer(player.name))
        entries.append((player_option(player), offer))
    return choose(entries, who=name, **words.OFFER)


def _eat_or_pass(table: Table, state: dearie.State, round: dearie.Round, name: str) -> Screen:
    eat = partial(table.play, dearie.Eat())
    picture = Apple(round.kind.points)
    witch = state.players[state.witch].name
    if dearie.must_eat(state):
        return show(eat, who=name, picture=picture, **words.forced_bite(witch))
    entries: list[Entry] = [
        (Choice(words.EAT, browser_label=words.EAT_BUTTON), eat),
        (Choice(words.PASS, browser_label=words.PASS_BUTTON), partial(table.play, dearie.Pass())),
    ]
    text = words.decide(state.players[state.mover], witch, round.kind)
    return choose(entries, layout="strip", selected=None, who=name, picture=picture, **text)


def _bite(table: Table, game: Game, state: dearie.State) -> Screen:
    face = state.rounds[-1].eaten
    assert face is not None
    screen = show(
        table.mark_seen,
        game.event_key,
        reveal=face_picture(face),
        sound="bite",
        rows=score_rows(state),
        turn_answers=True,
        **words.reveal(state),
    )
    return replace(screen, also_on=("dial",))  # The eater may be holding the dial.
