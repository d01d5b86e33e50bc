"""Apple Dearie on the dial: the screen for each step of a round."""

from functools import partial

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS, Face, Kind
from appledial.games.rulebook import State
from appledial.steps.prompts import Entry, Screen, choose, show
from appledial.table.table import Game, Table
from appledial.wording import announcements as narration
from appledial_firmware import protocol
from appledial_firmware.protocol import CW, Apple, Dice, Icon, Option, Row, Show, Skull


def score_rows(state: State) -> tuple[Row, ...]:
    return tuple(
        Row(p.name, p.points, p.poison, out=isinstance(state, dearie.State) and not state.alive(p))
        for p in state.players
        if p.present
    )


def step(table: Table, game: Game, state: dearie.State) -> Screen | None:
    if game.showing == "bite":
        return _reveal(table, game, state)
    if state.ending:
        return None
    mover = state.players[state.mover]
    if mover.bot:
        return _bot(game, state)
    round = state.round
    if round is None:
        return _pick(table, state, mover.name)
    if state.phase == "roll":
        return _roll(table, state, round, mover.name)
    if state.phase == "spin" or (
        game.showing == "reel" and not round.turn.steps and game.opened < state.beat
    ):
        return _direction(table, game, state, round.turn)
    if game.showing == "reel":
        return _reel(table, state, round.turn)
    if state.phase == "offer":
        return _offer(table, state, mover.name)
    return _decide(table, state, round, mover.name)


def _picture(face: Face, hide_colour: bool = False) -> protocol.Face:
    return Skull() if face == "skull" else Apple(None if hide_colour else POINTS[face])


def _bot(game: Game, state: dearie.State) -> Screen:
    name = state.players[state.mover].name
    if state.round and state.round.turn.roll and state.phase != "decide":
        turn = state.round.turn
        dice, caption = Dice((turn.roll or 1,)), f"Rolled {narration.sum_of(turn)}"
        prompt = Show(
            who=name, title="Spinning", caption=caption, picture=dice, sound="roll", passive=True
        )
        return Screen(prompt, cue=(game.id, state.beat))
    title = {"pick": "Picking", "roll": "Rolling", "decide": "Eat or pass?"}[state.phase]
    caption = "The bot witch is thinking."
    return Screen(Show(who=name, title=title, caption=caption, picture=Icon("witch"), passive=True))


def _pick(table: Table, state: dearie.State, name: str) -> Screen:
    def option(kind: Kind, count: int) -> Option:
        odds = "" if kind.skulls is None else f"{kind.skulls} of {kind.faces} skulls\n"
        return Option((kind.colour or "mystery").title(), f"{odds}{count} left", Apple(kind.points))

    entries: list[Entry] = [
        (option(kind, len(apples)), partial(table.play, dearie.Pick(apples[0])))
        for kind, apples in dearie.kinds_left(state)
    ]
    return choose(entries, layout="cards", who=name, title="Pick an apple", hint="turn, then press")


def _roll(table: Table, state: dearie.State, round: dearie.Round, name: str) -> Screen:
    reduction = dearie.reduction(round)
    caption = "You are the witch now." if len(round.turns) > 1 else "How far will it turn?"
    return show(
        table.roll,
        who=name,
        title="Roll",
        caption=f"The passes take {reduction} off." if reduction else caption,
        picture=Icon("die"),
        hint="press to roll",
    )


def _direction(table: Table, game: Game, state: dearie.State, turn: dearie.Turn) -> Screen:
    def act(way: int) -> None:
        if way:
            table.play(dearie.Spin("cw" if way == CW else "ccw"))
        else:
            table.open_window()

    assert turn.roll is not None
    prompt = protocol.Direction(
        who=state.players[turn.witch].name,
        title=narration.sum_of(turn) if turn.reduction else narration.counted(turn.steps, "click"),
        picture=Dice((turn.roll,)),
        sound="roll",
        steps=turn.steps,
        hint="shield it and turn" if turn.steps else "shield it, press to look",
    )
    return Screen(prompt, act, (game.id, state.beat))


def _reel(table: Table, state: dearie.State, turn: dearie.Turn) -> Screen:
    prompt = protocol.Reel(
        who=state.players[turn.witch].name,
        faces=tuple(_picture(face, state.header.house.hidden_colours) for face in turn.seen),
        direction=0 if turn.direction is None else 1 if turn.direction == "cw" else -1,
    )
    return Screen(prompt, lambda _: table.settle())


def _offer(table: Table, state: dearie.State, name: str) -> Screen:
    # The list starts from the witch's neighbour, as a table would go round.
    seats = sorted(dearie.candidates(state), key=lambda s: (s - state.witch) % len(state.players))
    entries: list[Entry] = [
        (
            Option(p.name, narration.counted(p.points, "pt")),
            partial(table.play, dearie.Offer(p.name)),
        )
        for p in (state.players[seat] for seat in seats)
    ]
    return choose(entries, who=name, title="Offer it to", hint='ask: "Apple Dearie?"')


def _decide(table: Table, state: dearie.State, round: dearie.Round, name: str) -> Screen:
    eat, picture = partial(table.play, dearie.Eat()), Apple(round.kind.points)
    if dearie.must_eat(state):
        caption = f"Last one, {name}: you must eat."
        return show(
            eat, who=name, title="Last one", caption=caption, picture=picture, hint="press to bite"
        )
    return choose(
        [("Eat", eat), ("Pass", partial(table.play, dearie.Pass()))],
        selected=None,
        who=name,
        title="Apple Dearie?",
        caption=f"Hand to {name}",
        picture=picture,
        hint="turn: eat or pass",
    )


def _reveal(table: Table, game: Game, state: dearie.State) -> Screen:
    round = state.rounds[-1]
    assert round.eaten is not None
    return show(
        table.settle,
        (game.id, state.beat),
        title=narration.bite(state, round),
        reveal=_picture(round.eaten),
        sound="bite",
        rows=score_rows(state),
        turn_answers=True,
        hint="turn: who won?" if state.ending else "turn: next round",
    )
