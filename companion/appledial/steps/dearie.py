"""Apple Dearie: the screen for each step of a round."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS, Face
from appledial.steps.prompts import Entry, Screen, choose, score_rows, show
from appledial.table.game import Game
from appledial.table.table import Table
from appledial.wording import dearie as words
from appledial_firmware import protocol
from appledial_firmware.protocol import CW, Apple, Dice, Direction, Icon, Option, Reel, Skull


def step(table: Table, game: Game, state: dearie.State) -> Screen:
    # A bite's reveal names nobody, but it is the next witch who moves on from it.
    return replace(_step(table, game, state), seat=state.players[state.mover].name)


def _step(table: Table, game: Game, state: dearie.State) -> Screen:
    if game.showing == "bite":
        return _reveal(table, game, state)
    mover = state.players[state.mover]
    if mover.bot:
        return _bot(game, state, mover.name)
    round = state.round
    if round is None:
        return _pick(table, state, mover.name)
    if state.phase == "roll":
        roll = partial(_roll, table)
        return show(roll, who=mover.name, picture=Icon("die"), **words.roll(round))
    if state.phase == "spin" or (
        game.showing == "reel" and not round.turn.steps and game.opened < state.beat
    ):
        return _direction(table, game, round.turn, mover.name)
    if game.showing == "reel":
        return _reel(table, state, round.turn, mover.name)
    if state.phase == "offer":
        return _offer(table, state, mover.name)
    return _decide(table, state, round, mover.name)


def _picture(face: Face, hide_colour: bool = False) -> protocol.Face:
    return Skull() if face == "skull" else Apple(None if hide_colour else POINTS[face])


def _bot(game: Game, state: dearie.State, name: str) -> Screen:
    if state.round and state.round.turn.roll and state.phase != "decide":
        dice = Dice((state.round.turn.roll,))
        return show(None, game.cue, who=name, picture=dice, sound="roll", **words.bot(state))
    return show(None, who=name, picture=Icon("witch"), **words.bot(state))


def _pick(table: Table, state: dearie.State, name: str) -> Screen:
    entries: list[Entry] = [
        (
            Option(*words.apple_option(kind, len(apples)), Apple(kind.points)),
            partial(table.play, dearie.Pick(apples[0])),
        )
        for kind, apples in dearie.kinds_left(state)
    ]
    return choose(entries, layout="cards", who=name, **words.PICK)


def _roll(table: Table) -> None:
    table.play(dearie.roll(table.rng))


def _direction(table: Table, game: Game, turn: dearie.Turn, name: str) -> Screen:
    def act(way: int) -> None:
        if way:
            table.play(dearie.Spin("cw" if way == CW else "ccw"))
        else:
            table.open_window()

    assert turn.roll is not None
    said: dict[str, Any] = {**words.direction(turn)}
    prompt = Direction(who=name, picture=Dice((turn.roll,)), sound="roll", steps=turn.steps, **said)
    return Screen(prompt, act, game.cue)


def _reel(table: Table, state: dearie.State, turn: dearie.Turn, name: str) -> Screen:
    prompt = Reel(
        who=name,
        title=words.direction(turn)["title"],
        faces=tuple(_picture(face, state.header.house.hidden_colours) for face in turn.seen),
        direction=0 if turn.direction is None else 1 if turn.direction == "cw" else -1,
    )
    return Screen(prompt, lambda _: table.settle())


def _offer(table: Table, state: dearie.State, name: str) -> Screen:
    # The list starts from the witch's neighbour, as a table would go round.
    seats = sorted(dearie.candidates(state), key=lambda s: (s - state.witch) % len(state.players))
    entries: list[Entry] = [
        (Option(p.name, words.score(p)), partial(table.play, dearie.Offer(p.name)))
        for p in (state.players[seat] for seat in seats)
    ]
    return choose(entries, who=name, **words.OFFER)


def _decide(table: Table, state: dearie.State, round: dearie.Round, name: str) -> Screen:
    eat, picture = partial(table.play, dearie.Eat()), Apple(round.kind.points)
    eater, witch = state.players[state.mover], state.players[state.witch].name
    if dearie.must_eat(state):
        return show(eat, who=name, picture=picture, **words.forced_bite(witch))
    entries: list[Entry] = [(words.EAT, eat), (words.PASS, partial(table.play, dearie.Pass()))]
    said = words.decide(eater, witch, round.kind)
    return choose(entries, layout="strip", selected=None, who=name, picture=picture, **said)


def _reveal(table: Table, game: Game, state: dearie.State) -> Screen:
    face = state.rounds[-1].eaten
    assert face is not None
    screen = show(
        table.settle,
        game.cue,
        reveal=_picture(face),
        sound="bite",
        rows=score_rows(state),
        turn_answers=True,
        **words.reveal(state),
    )
    return replace(screen, also=("dial",))  # The eater may be holding it.
