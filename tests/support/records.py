"""Short ways to write records, for tests that read them as `appledial replay` does."""

import json

import pytest

from appledial.errors import Refused
from appledial.files import decode_text
from appledial.games import record

FIVE = ["Ana", "Ben", "Cy", "Dee", "Eli"]


def apple(*faces, start=0):
    return {"faces": list(faces), "start": start}


def only(face):
    """An apple that gives this face however it is turned."""
    return apple(face, face)


def dearie_header(*apples, players=3, **keys):
    apples = apples or [only("green")] * 3
    opening = {"format": 1, "game": "apple-dearie", "players": FIVE[:players], "first": "Ana"}
    return opening | {"apples": apples} | keys


def real_dials_header(players=3, **keys):
    return without(dearie_header(players=players, dials="table"), "apples") | keys


def rotten_header(players=3, **keys):
    opening = {"format": 1, "game": "rotten-apples", "cards": "table", "players": FIVE[:players]}
    return opening | {"first": "Ana"} | keys


def without(header, key):
    return {name: value for name, value in header.items() if name != key}


def move(name, **keys):
    return {"move": name, **keys}


PASS, EAT, VOID, STOP = map(move, ("pass", "eat", "void", "stop"))


def pick(number):
    return move("pick", apple=number)


def roll(value):
    return move("roll", value=value)


def spin(direction="cw"):
    return move("spin", direction=direction)


def offer(name):
    return move("offer", to=name)


def turn(name, value=6, direction="cw"):
    return [roll(value), spin(direction), offer(name)]


def bite(number, name):
    return [pick(number), *turn(name), EAT]


def join(name):
    return move("join", player=name)


def leave(name):
    return move("leave", player=name)


def correct(name, **keys):
    return move("correct", player=name, **keys)


def read(data):
    return record.replay(decode_text(data))


def play(*entries):
    """Replay a header and moves. Text stands as a line of its own."""
    lines = (entry if isinstance(entry, str) else json.dumps(entry) for entry in entries)
    return read("\n".join(lines).encode())


def refused(rule, *entries):
    """The last entry is refused, with its line number and these words of the rule."""
    with pytest.raises(Refused) as refusal:
        play(*entries)
    assert str(refusal.value).startswith(f"line {len(entries)}: ")
    assert rule in str(refusal.value)


def names(state, seats):
    return [state.players[seat].name for seat in seats]


def scores(state):
    return [(player.points, player.poison) for player in state.players]
