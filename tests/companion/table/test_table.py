"""The table under random play with every kind of mending, and what it keeps."""

from contextlib import suppress
from random import Random

import pytest

from appledial.errors import Refused
from appledial.games import record, seats
from appledial.games.dearie import rules as dearie
from appledial.games.rotten import dealt_moves
from appledial.history.summary import summarise
from tests.support.finished_games import played_out, store
from tests.support.headers import dealt_header
from tests.support.random_play import KINDS, legal_move, mending_move, random_header, smallest_deck

LEARNED = (
    *(dearie.Roll, dearie.Spin, dearie.Eat),
    *(dealt_moves.DealerMove, dealt_moves.Read, dealt_moves.Favour, dealt_moves.Eden),
)


def finish(night, header, rng, mending=0.0):
    night.table.start(header)
    while night.table.playing:
        with suppress(Refused):
            if rng.random() < mending:
                night.table.play(mending_move(night.state, rng))
        if night.table.playing:
            night.table.play(legal_move(night.state, rng))
    return night.table.game


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(8))
def test_undo_and_mending_never_stall_play_or_give_a_second_decision(evening, kind, seed):
    night, rng = evening(seed=seed, dial=False), Random(seed)
    night.table.start(random_header(rng, kind))
    learned, has_seen = [], set()
    for turn in range(3_000):
        table, chance = night.table, rng.random() if turn < 150 else 1
        if chance < 0.3:
            before = table.game
            try:
                if chance < 0.2:
                    table.undo(table.revision)
                else:
                    table.play(mending_move(night.state, rng))
            except Refused:
                assert table.game is before
        elif chance < 0.32:
            before = table.game
            night.restart()
            assert night.table.game == before
        elif table.playing:
            assert night.host_view().step is not None
            table.play(legal_move(night.state, rng))
        elif turn >= 150:
            break

        state = night.state
        now = [move for move in night.table.game.moves if isinstance(move, LEARNED)]
        # With real dials a roll can be undone, since a press too many would count as a pass.
        assert now[: len(learned)] == learned or kind == "dials"
        learned = now
        if not state.ending:
            assert night.table.roster.names == [p.name for p in state.players if p.present]
        if kind == "dearie" and state.round:
            has_seen |= {(state.round.apple, t.witch) for t in state.round.turns if t.seen}
            if state.phase == "decide" and not dearie.must_eat(state):
                assert (state.round.apple, state.mover) not in has_seen

    assert state.ending
    written = record.write(state.header, night.table.game.moves)
    assert record.replay(written.decode()) == state
    kept = [game.summary for game in night.table.history.games()]
    assert kept == ([] if state.header.practice else [summarise(state)])
    assert len(night.table.history.totals()) == sum(len(summary.tallies) for summary in kept)


def test_an_undo_that_was_overtaken_does_nothing(evening):
    night = evening(dial=False).start()
    night.host("correct", name="Ben", points=1)
    night.host("correct", name="Cy", points=2)
    mark = night.host_view().undo.mark
    night.host("undo", mark=mark)
    with pytest.raises(Refused, match="moved on"):
        night.host("undo", mark=mark)
    assert [player.points for player in night.state.players] == [0, 1, 0]


def test_a_game_is_exported_only_when_finished_and_then_stays_finished(evening):
    night = evening(dial=False).start()
    history, game = night.table.history, night.table.game.id
    with pytest.raises(Refused, match="no finished game"):
        night.table.export(game)
    night.host("correct", name="Ben", points=11)
    night.host("correct", name="Ben", points=10)
    assert night.table.playing and history.games() == []
    night.host("correct", name="Ben", points=11)
    night.table.export(game)
    for action in (
        {"do": "undo", "mark": night.table.revision},
        {"do": "correct", "name": "Ben", "points": 3},
    ):
        with pytest.raises(Refused, match="exported"):
            night.host(**action)


def test_a_game_in_progress_cannot_be_replaced_deleted_or_anonymised(evening):
    night = evening(dial=False).start()
    night.host("stop")
    night.host("rematch")
    for action in (
        {"do": "start", "game": "rotten-apples"},
        {"do": "rematch"},
        {"do": "new-game"},
        {"do": "delete-game", "game": night.table.game.id},
        {"do": "anonymise", "name": "ana"},
    ):
        with pytest.raises(Refused, match=r"in progress|no finished game"):
            night.host(**action)
    assert night.table.playing


@pytest.mark.parametrize("kind", KINDS)
def test_an_anonymous_players_name_leaves_the_files_and_the_games_stay_whole(evening, kind):
    night, rng = evening(dial=False), Random(kind)
    for _ in range(4):
        finish(night, random_header(rng, kind), rng, mending=0.1)
        winner = next(p for p in night.state.players if p.present)
        night.table.play(seats.Rename(winner.name, "Wilhelmina"))
    history = night.table.history
    scores = [[p.points for p in game.summary.players] for game in history.games()]
    played = history.total("dearie-games", "Wilhelmina") + history.total(
        "rotten-games", "Wilhelmina"
    )
    night.host("anonymise", name=" WILHELMINA")
    night.finish_forgetting()
    assert [[p.points for p in game.summary.players] for game in history.games()] == scores
    assert (
        played
        == sum(
            t.count
            for t in history.totals()
            if t.stat.endswith("-games") and t.player == "Anonymous 1"
        )
        > 0
    )
    for game in history.games():
        assert summarise(record.replay(history.record_of(game.id).decode())) == game.summary
    for file in night.database.path.parent.iterdir():
        assert b"wilhelmina" not in file.read_bytes().lower()


def test_a_games_deck_goes_with_it_unless_another_game_shares_it(evening):
    night = evening(dial=False)
    store(night.database, [played_out(dealt_header(smallest_deck(3)), Random(1))] * 2)
    for left, game in zip((1, 0), night.table.history.games(), strict=True):
        assert len(night.database.run("SELECT * FROM decks")) == 1
        night.host("delete-game", game=game.id)
        assert len(night.database.run("SELECT * FROM decks")) == left
    assert night.table.game is None and night.table.history.totals() == []


def test_an_ambiguous_birthday_is_asked_about(evening):
    night = evening(dial=False)
    night.host("add-player", name="Ana")
    assert night.host("set-birthday", name="Ana", text="3/4") == ["3 April", "4 March"]
    assert night.host_view().birthdays == {}
    assert night.host("set-birthday", name="Ana", text="4 March") is None
    night.restart()
    assert night.host_view().birthdays == {"Ana": "4 March"}


def test_the_die_breaks_a_tie_of_birthdays(evening):
    night, firsts = evening(dial=False), set()
    for name, day in (("Ana", "30/12"), ("Ben", "Jan 9"), ("Cy", "10 January")):
        night.host("add-player", name=name)
        night.host("set-birthday", name=name, text=day)
    for _ in range(12):
        night.host("start", game="rotten-apples")
        firsts.add(night.public().game.picker)
        night.host("stop")
    assert firsts == {"Ana", "Ben"}
