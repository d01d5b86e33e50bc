"""A few seconds of the soak: each kind of game once, with each kind of mishap."""

import asyncio
import sys
from collections import Counter
from copy import deepcopy

import pytest

from scripts.soak import judge

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the soak needs Linux")

ONE_ROUND = {"points_to_win": 1, "poison_limit": 1, "brown_cards_to_win": 1}
TABLES = {
    "Apple Dearie on the dial": ("kill_companion", "kill_firmware"),
    "Rotten Apples with real cards": ("unplug",),
    "Rotten Apples on phones": ("kill_companion",),
}


def test_every_game_survives_and_doctored_evidence_does_not(tmp_path):
    from scripts.soak.troubled_table import TroubledTable

    counts = Counter()
    tables = [TroubledTable(tmp_path / str(n), n, counts, ONE_ROUND, 0.3, n == 1) for n in range(3)]

    async def play():
        plans = zip(tables, TABLES.items(), strict=True)
        return await asyncio.gather(*(t.play([game], mishaps) for t, (game, mishaps) in plans))

    assert asyncio.run(play()) == [[], [], []]
    assert counts["kills: companion"] and any(name.startswith("link: frame") for name in counts)

    def faults(table, doctor):
        record, game, events = table.evidence
        return {kind for kind, _ in judge.judge(record, game, doctor(events))}

    def views(events, who):
        return [e for e in events if e.who == who and e.kind == "view"]

    def first_view_again(events):
        return [*events, views(events, "TV")[0]._replace(life=99)]

    def unasked(events):
        return [e for e in events if e.kind not in ("answer", "deed")]

    def other_way(events):
        reel = next(e for e in events if e.kind == "prompt" and e.data["t"] == "reel")
        other = reel.data | {"id": "0-0", "direction": -reel.data["direction"]}
        at = events.index(reel)
        return [*events[:at], reel._replace(data=other), *events[at:]]

    def on_the_tv(events):
        return [e._replace(who="TV") if e.who == "Ana" else e for e in events if e.who != "TV"]

    def tall_story(events):
        last = deepcopy(views(events, "TV")[-1])
        story = last.data[0]["table"]["game"]["outcome"]["story"]
        story["moments"].append({"round": 99, "emblem": "skull"})
        return [*events, last]

    dearie, _, phones = tables
    for table in tables:
        assert judge.LOST in faults(table, first_view_again)
        assert judge.TWICE in faults(table, unasked)
    assert judge.SECOND_LOOK in faults(dearie, other_way)
    assert judge.LEAK in faults(dearie, tall_story)
    assert judge.LEAK in faults(phones, on_the_tv)
