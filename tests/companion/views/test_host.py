"""The pages hold no rule, so they must be sent the right labels, limits and lists."""

import pytest

from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.dearie import rules as dearie
from appledial.games.house import House
from appledial.games.names import DEFAULT_NAMES
from appledial.games.rotten import dealt_moves
from tests.support.evening import mends


def test_the_house_form_has_every_rule_with_the_limits_that_are_enforced(evening):
    night = evening(dial=False)
    fields = [field for section in night.host_view().house_form for field in section.fields]
    assert sorted(field.name for field in fields) == sorted(House.__struct_fields__)
    for field in fields:
        assert field.value == getattr(House(), field.name)
        assert (field.limits is None) == isinstance(field.value, bool)
        for limit, beyond in zip(field.limits or (), (-1, 1), strict=False):
            night.host("set-house", house={field.name: limit})
            with pytest.raises(ValueError, match=field.name):
                night.host("set-house", house={field.name: limit + beyond})


def test_the_lobby_and_the_game_name_a_house_rule_alike(evening):
    night = evening(dial=False)
    night.host("set-house", house={"points_to_win": 6, "no_steve": True})
    lobby = [choice.house_rules for choice in night.host_view().games]
    assert lobby == [["First to 6"], ["First to 6"], ["No Steve"], ["No Steve"]]
    assert night.start().public().game.house_rules == lobby[0]


@pytest.mark.parametrize("place", range(4))
def test_each_game_in_the_lobby_starts_with_its_fewest_and_no_fewer(evening, place):
    night = evening(dial=False, lan=True)
    while (choice := night.host_view().games[place]).obstacle or choice.empty_seats:
        with pytest.raises(Refused, match=r"takes \d to 12"):
            night.host("start", game=choice.game, phones=choice.dealt, real_dials=choice.real_dials)
        assert choice.obstacle == ""
        name = night.host_view().default_name
        night.phone(name, "sit", name=name)
    assert len(night.table.roster.names) == (3, 3, 2, 2)[place]
    night.host("start", game=choice.game, phones=choice.dealt, real_dials=choice.real_dials)
    assert night.public().game.title == choice.title
    assert night.table.game.rules is rulebook.ALL[place]


def test_the_table_is_full_when_it_refuses_another(evening):
    night = evening(dial=False)
    while not night.host_view().no_room:
        night.host("add-player")
    with pytest.raises(Refused, match="full: 12"):
        night.host("add-player")


def test_the_page_and_the_dial_offer_the_same_scores(evening):
    night = evening().start()
    night.host("correct", name="Ben", poison=5)
    scores = night.host_view().mending[1].scores
    assert [(score.label, score.most) for score in scores] == [("Points", 11), ("Poison", 5)]
    for score, label in zip(scores, ("Points: 0", "Poison: 5"), strict=True):
        night.menu("Mend a mistake", "Correct a score", "Ben", label)
        assert night.dial.prompt.options[-1].label == str(score.most)


def test_eden_and_void_are_offered_only_while_the_rules_allow_them(evening):
    night = evening(dial=False).start("rotten-apples")
    night.host("claim-eden", name="Ben")
    view = night.host_view()
    assert [mends(player) for player in view.mending] == [
        ["claim-eden", "remove-player"],
        ["make-picker", "remove-player"],
        ["claim-eden", "make-picker", "remove-player"],
    ]
    assert mends(view) == ["stop"]
    night.host("answer", prompt=view.step.id, value=0)
    assert mends(night.host_view()) == ["void", "stop"]
    night.host("stop")
    view = night.host_view()
    assert not view.mends and not any(player.mends or player.scores for player in view.mending)


@pytest.mark.parametrize("game", ["apple-dearie", "rotten-apples"])
def test_eden_can_be_corrected_only_in_an_open_game_that_has_it(evening, game):
    night = evening(dial=False)
    night.start(game).host("remove-player", name="Ana")
    assert night.host_view().can_correct_eden == (game == "rotten-apples")
    night.host("stop")
    assert not night.host_view().can_correct_eden


def test_the_picker_and_whoever_is_awaited_can_be_skipped(evening):
    night = evening(dial=False).start("rotten-apples", phones=True)
    assert night.public().game.awaited == ["Ana"]
    night.table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))
    night.table.play(dealt_moves.HandIn("Ben", night.state.hands[1][: night.state.blanks]))
    assert night.public().game.awaited == ["Cy"]
    assert ["skip" in mends(player) for player in night.host_view().mending] == [True, False, True]


@pytest.mark.parametrize(
    ("passes", "roll", "text"),
    [
        (0, 1, "1 click"),
        (3, 6, "6 − 2 = 4 clicks"),
        (3, 2, "2 − 2 = 0 clicks"),
        (3, 1, "1 − 2 leaves 0 clicks"),
    ],
)
def test_a_roll_is_sent_with_arithmetic_that_is_true(evening, passes, roll, text):
    night = evening(dial=False).start(names=DEFAULT_NAMES[:5])
    night.table.play(dearie.Pick(0))
    for name in DEFAULT_NAMES[1 : passes + 1]:
        for move in (dearie.Roll(6), dearie.Spin("cw"), dearie.Offer(name), dearie.Pass()):
            night.table.play(move)
    assert night.host_view().step.button == "Roll"
    night.table.play(dearie.Roll(roll))
    assert night.public().game.roll.text == text
