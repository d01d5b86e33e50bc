"""A seeded monkey works the knob, the host's page and seven phones, through every way to play."""

from random import Random

import msgspec
import pytest

from appledial.games import record
from appledial.games.dearie import rules as dearie
from appledial.games.names import name_key
from appledial.history.play_by_play import play_by_play
from appledial.history.statistics import boards
from appledial_firmware import frames
from tests.support.monkey import PHONES, begin, step


def check(night):
    table, room = night.table, night.room
    seats = {p: night.seat(p) for p in PHONES}
    hosts = [night.host_view(), night.host_view("other")]
    steps = [view.step for view in (*hosts, *seats.values())]
    msgspec.json.encode([night.public(), hosts, seats])
    prompt = room.link.prompt
    assert frames.dial_reader().feed(frames.encode(prompt)) == [prompt], (
        "the dial cannot read its prompt"
    )
    places = sum(bool(step and step.secret and step.prompt) for step in steps) + night.dial.secret
    assert places <= 1, "a secret is uncovered in two places"
    names = table.roster.names
    assert len(set(map(name_key, names))) == len(names), "a name is in the line-up twice"
    assert len(set(table.roster.phones.values())) == len(table.roster.phones), (
        "a seat has two phones"
    )
    if table.playing:
        state = night.state
        assert names == [p.name for p in state.players if p.present], "line-up is not the game's"
        if isinstance(state, dearie.State) and state.phase == "spin":
            assert table.game.seen_at < state.event_count, "the reel is shut before it was spun"


@pytest.mark.parametrize("seed", range(6, 12))
def test_nothing_but_a_refusal_escapes_and_every_view_can_be_built(evening, seed):
    night, rng = evening(seed=seed, lan=True, standalone=True), Random(seed)
    begin(night, rng, seed % 4)
    for number in range(1, 501):
        step(night, rng)
        check(night)
        if number % 100 == 0:
            history, game = night.table.history, night.table.game
            boards(history)
            for finished in history.games(limit=3):
                play_by_play(*history.load(finished.id))
            if game:
                written = record.write(game.state.header, game.moves)
                assert record.replay(written.decode()) == game.state
