"""A few seconds of the soak, whose evidence is then doctored so that each check is seen to fail.

Each kind of game is played once. Its errands are run while the players wait and before any mishap,
so that every one of them takes effect.
"""

import asyncio
import pickle
import sys
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from types import SimpleNamespace

import pytest

if sys.platform != "linux":
    pytest.skip("the soak needs Linux", allow_module_level=True)

import fcntl

from scripts.soak import sights, tally
from scripts.soak.__main__ import shortfalls
from scripts.soak.cards import cards_in
from scripts.soak.evidence import (
    BAD_UNDO,
    LEAK,
    LOST,
    OFF_THE_SHELF,
    ON_THE_SHELF,
    SECOND_LOOK,
    TWICE,
    Event,
    Request,
)
from scripts.soak.judge import judge
from scripts.soak.plans import Plan
from scripts.soak.shelf_judge import Deck, Edit, Item, Reading, judge_shelf
from scripts.soak.troubled_table import TroubledTable

ONE_ROUND = {"points_to_win": 1, "poison_limit": 1, "brown_cards_to_win": 1, "dial_rolls": True}
MENDS = ("arrive", "leave", "return", "eden", "correct", "correct-to-win", "undo")
EDITS = ("rename-pack", "change-card", "ban", "unban", "delete-card", "type-card", "ban")
TABLES = {
    "dearie": (
        # With two witches left the first offer must be eaten, and any bite ends the game.
        Plan("Apple Dearie on the dial", "Ana", opening=(*MENDS, "leave", "leave", "leave")),
        ("kill_companion", "kill_firmware"),
    ),
    "dials": (
        Plan("Apple Dearie with real dials", "Ana", opening=(*MENDS, "leave"), ending=("undo",)),
        ("kill_companion",),
    ),
    "real": (
        Plan(
            "Rotten Apples with real cards",
            "Ana",
            lobby=("guest-adds", "make-pack", "type-card"),
            opening=(*MENDS, *EDITS, "guest-adds"),
            ending=("undo",),
        ),
        ("unplug",),
    ),
    "dealt": (
        Plan("Rotten Apples on phones", "Ana", lobby=("guest-adds",), opening=MENDS),
        ("kill_companion",),
    ),
}


def play(folder):
    counts = Counter()
    tables = {
        name: TroubledTable(folder / name, seed, counts, ONE_ROUND, 0.3, name == "real")
        for seed, name in enumerate(TABLES)
    }

    async def side_by_side():
        games = (tables[name].play([plan], mishaps) for name, (plan, mishaps) in TABLES.items())
        return await asyncio.gather(*games)

    assert asyncio.run(side_by_side()) == [[]] * len(TABLES)
    games = {name: table.evidence for name, table in tables.items()}
    return SimpleNamespace(counts=counts, games=games, shelf=tables["real"].editor.entries)


@pytest.fixture(scope="module")
def soak(tmp_path_factory, worker_id):
    """Played once, however many of pytest's workers are given tests from this file."""
    shared = tmp_path_factory.getbasetemp()
    if worker_id != "master":
        shared = shared.parent
    kept = shared / "soak.pickle"
    with (shared / "soak.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kept.exists():
            kept.write_bytes(pickle.dumps(play(tmp_path_factory.mktemp("soak"))))
    return pickle.loads(kept.read_bytes())


def evidence(soak, table):
    record, game, events = soak.games[table]
    return SimpleNamespace(record=list(record), game=game, events=list(events))


def found(case, kind, words=""):
    """Whether the judge finds a fault of this kind, with these words in its evidence."""
    faults = judge(case.record, case.game, case.events).faults
    return any(each == kind and words in why for each, why in faults)


def place_of(case, kind, fits):
    return next(at for at, e in enumerate(case.events) if e.kind == kind and fits(e))


def editable(case, kind, fits):
    """The data of the first such event, which is now the case's own to change."""
    at = place_of(case, kind, fits)
    case.events[at] = deepcopy(case.events[at])
    return case.events[at].data


def in_phase(phase):
    return lambda event: (event.data[0]["table"]["game"] or {}).get("phase") == phase


def asking(step):
    return lambda event: (sights.asks(event.data, []) or (None,))[0] == step


def requesting(move):
    return lambda event: event.data.move["move"] == move


def undo_from(case, phase):
    """An acknowledged undo that nobody made, asked for in the first view of this phase."""
    view, _ = case.events[place_of(case, "view", in_phase(phase))].data
    undo = {"move": "undo", "game": view["table"]["game"]}
    return Event(1, "host", "request", Request(undo, "done"))


def test_everything_is_played_and_counted(soak):
    # These depend on when a mishap strikes.
    assert set(tally.missing(soak.counts)) <= {
        "cards: edits left with no reply",
        "played: bites of real dials",  # The hand may say that no apples are left.
        "played: undos and mends left with no reply",
        "played: undos of a round's move",
    }
    assert any(name.startswith("link: frame") for name in soak.counts)


def test_a_run_falls_short_if_one_kind_never_happened():
    counts = Counter(tally.REQUIRED)
    assert shortfalls(counts, kills=0, faults=0) == []
    del counts["played: returns"]
    assert shortfalls(counts, kills=0, faults=0) == ["played: returns"]


@pytest.mark.parametrize("table", TABLES)
class TestEveryGame:
    def test_going_back_after_a_restart(self, soak, table):
        case = evidence(soak, table)
        first = place_of(case, "view", lambda event: event.data[0]["table"]["game"])
        case.events.append(case.events[first]._replace(life=99))
        assert found(case, LOST, "from moment")

    def test_moves_that_nobody_asked_for(self, soak, table):
        case = evidence(soak, table)
        case.events = [e for e in case.events if e.kind not in ("answer", "deed")]
        assert found(case, TWICE)

    def test_an_undo_that_nobody_asked_for(self, soak, table):
        case = evidence(soak, table)
        del case.events[place_of(case, "request", requesting("undo"))]
        assert found(case, LOST, "is not in the record")

    def test_an_undo_that_was_refused_but_made(self, soak, table):
        case = evidence(soak, table)
        editable(case, "request", requesting("undo")).outcome = "refused"
        assert found(case, LOST, "is not in the record")

    def test_an_undo_that_was_acknowledged_but_left_its_move(self, soak, table):
        case = evidence(soak, table)
        at = place_of(case, "request", requesting("undo"))
        case.events.insert(at, case.events[at])
        assert found(case, TWICE)

    def test_requests_whose_replies_never_came_are_no_fault(self, soak, table):
        case = evidence(soak, table)
        for at, event in enumerate(case.events):
            if event.kind == "request":
                case.events[at] = event._replace(data=replace(event.data, outcome="unknown"))
        assert judge(case.record, case.game, case.events).faults == []


@pytest.mark.parametrize("move", ["join", "leave", "correct", "eden"])
@pytest.mark.parametrize("table", ["real", "dealt"])
class TestEveryMend:
    def test_refused_but_made(self, soak, table, move):
        case = evidence(soak, table)
        editable(case, "request", requesting(move)).outcome = "refused"
        assert found(case, TWICE, move)

    def test_acknowledged_but_not_made(self, soak, table, move):
        case = evidence(soak, table)
        case.events.append(case.events[place_of(case, "request", requesting(move))])
        assert found(case, LOST, move)


def test_a_record_with_one_eden_twice(soak):
    case = evidence(soak, "real")
    eden = next(move for move in case.record[1:] if move["move"] == "eden")
    case.record.insert(case.record.index(eden), eden)
    assert found(case, TWICE, "Eden twice")


def test_a_fresh_hand_for_someone_who_came_back(soak):
    case = evidence(soak, "dealt")
    _, back = (move for move in case.record[1:] if move["move"] == "join")
    cards = range(len(case.record[0]["deck"]["answers"]))
    moves = case.record[1:]
    used = {card for move in moves for card in (*move.get("cards", ()), *move.get("drawn", ()))}
    deal = {"move": "deal", "player": back["player"], "cards": [min(set(cards) - used)]}
    case.record.insert(case.record.index(back) + 1, deal)
    assert found(case, TWICE, "a hand of 10")


def test_a_look_the_other_way(soak):
    case = evidence(soak, "dearie")
    at = place_of(case, "prompt", asking("reel"))
    reel = case.events[at]
    other = reel.data | {"id": "0-0", "direction": -reel.data["direction"]}
    case.events.insert(at, reel._replace(data=other))
    assert found(case, SECOND_LOOK)


def test_a_reel_shown_again_once_an_offer_is_undone(soak):
    case = evidence(soak, "dearie")
    case.events.append(undo_from(case, "decide"))
    reel = case.events[place_of(case, "prompt", asking("reel"))]
    at = place_of(case, "prompt", asking("decide"))
    case.events.insert(at + 1, case.events[at]._replace(data=reel.data | {"id": "0-0"}))
    assert found(case, SECOND_LOOK, "put away")


def test_an_undo_of_a_roll(soak):
    case = evidence(soak, "dearie")
    case.events.insert(0, undo_from(case, "spin"))
    assert found(case, BAD_UNDO)


def test_an_undo_of_a_half_bite_takes_back_no_move(soak):
    case = evidence(soak, "dials")
    undo = deepcopy(undo_from(case, "eat"))
    case.events.insert(0, undo)
    assert found(case, BAD_UNDO)
    undo.data.move["game"]["eater"] = "Ben"
    assert not judge(case.record, case.game, case.events).faults


def test_a_story_that_tells_too_much(soak):
    case = evidence(soak, "dearie")
    view, _ = editable(case, "view", in_phase("over"))
    view["table"]["game"]["outcome"]["story"]["moments"].append({"round": 99, "emblem": "skull"})
    assert found(case, LEAK, "was told")


def test_a_hand_on_the_tv(soak):
    case = evidence(soak, "dealt")
    case.events = [e._replace(who="TV") if e.who == "Ben" else e for e in case.events]
    assert found(case, LEAK, "was sent ['green")


def test_a_hand_that_lacks_a_card(soak):
    case = evidence(soak, "dealt")
    view, _ = editable(case, "view", lambda event: event.data[0].get("seat", {}).get("hand"))
    view["seat"]["hand"].pop()
    assert found(case, LOST, "the hand")


def test_a_guests_card_on_the_tv_before_the_game(soak):
    case = evidence(soak, "dealt")
    at = place_of(case, "view", lambda event: cards_in(event.data[0].get("seat", {}).get("adding")))
    case.events[at] = case.events[at]._replace(who="TV")
    assert found(case, LEAK, "before the game")


class TestAHandOnTheDial:
    @pytest.mark.parametrize("move", ["hand-in", "eden"])
    def test_a_move_that_was_not_asked_for(self, soak, move):
        case = evidence(soak, "dealt")
        case.events = [e for e in case.events if (e.who, e.kind) != ("dial", "answer")]
        assert found(case, TWICE, f"'{move}', 'Dee'")

    def test_a_card_that_is_not_its_owners(self, soak):
        case = evidence(soak, "dealt")
        editable(case, "prompt", asking("hand"))["options"][0]["label"] = "green999"
        assert found(case, LEAK, "Dee's to see")

    def test_shown_under_another_name(self, soak):
        case = evidence(soak, "dealt")
        frame = editable(case, "frame", lambda event: "> green" in event.data["text"])
        frame["text"] = frame["text"].replace("Dee", "Ana")
        assert found(case, LEAK, "not the secret that is due")

    def test_shown_before_the_knob_is_touched(self, soak):
        case = evidence(soak, "dealt")
        case.events = [event for event in case.events if event.kind != "touch"]
        assert found(case, LEAK, "someone else may hold the dial")


class TestTheShelf:
    @pytest.fixture
    def entries(self, soak):
        return deepcopy(soak.shelf)

    def kinds(self, entries):
        return {kind for kind, _ in judge_shelf(entries)}

    def edits(self, entries):
        return [entry for entry in entries if isinstance(entry, Edit)]

    @pytest.mark.parametrize("kind", ["pack", "card", "ban", "guest's card"])
    def test_something_gone_after_the_last_kill(self, entries, kind):
        items = entries[-1].items
        items.remove(next(item for item in items if item.kind == kind))
        assert self.kinds(entries) == {OFF_THE_SHELF}

    def test_something_there_twice(self, entries):
        entries[-1].items.append(entries[-1].items[0])
        assert self.kinds(entries) == {ON_THE_SHELF}

    def test_a_deleted_card_or_a_refused_one_turns_up(self, entries):
        edits = self.edits(entries)
        deleted = [edit.removes[0] for edit in edits if not edit.adds]
        (refused,) = (edit.adds[0] for edit in edits if edit.outcome == "refused")
        for item in (*deleted, refused):
            assert self.kinds([*entries, Reading([*entries[-1].items, item])]) == {ON_THE_SHELF}

    def test_an_edit_with_no_reply_is_whole_or_absent_and_stays_so(self, entries):
        old, *rest = entries[-1].items
        new = Item("card", "green999", 100)
        entries.append(Edit(adds=(new,), removes=(old,)))
        without = Reading([old, *rest])
        whole = Reading([new, *rest])
        assert not self.kinds([*entries, without])
        assert not self.kinds([*entries, whole])
        assert self.kinds([*entries, Reading(rest)])
        assert self.kinds([*entries, whole, without])

    def test_a_deck_with_a_banned_card_or_an_unknown_one(self, entries):
        banned = cards_in([item.text for item in entries[-1].items if item.kind == "ban"])
        assert not self.kinds([*entries, Deck(("green1",))])
        assert self.kinds([*entries, Deck(banned)]) == {ON_THE_SHELF}
        assert self.kinds([*entries, Deck(("green999",))]) == {ON_THE_SHELF}
