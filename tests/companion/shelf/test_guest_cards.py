"""Guests' cards, and what they write on blanks: nobody learns of either before its time."""

import msgspec
import pytest

from appledial.decks.cards import BrownCard, Pack
from appledial.decks.sentence import plain
from appledial.decks.typed import AnyCard
from appledial.errors import Refused
from appledial.games import record
from appledial.history.play_by_play import play_by_play
from appledial.shelf.guest_cards import MAX_PER_GUEST
from appledial.web.actions.dealt_game import MAX_WRITINGS
from tests.support.evening import NAMES, labels
from tests.support.reading import as_read

JOKE = {"text": "Gerald's kayak"}


def seated(night, blanks=1):
    prompts = tuple(
        BrownCard(f"In room {n} I like {' and '.join(['____'] * blanks)}.", blanks)
        for n in range(20)
    )
    night.use_pack(Pack("Few", prompts, tuple(f"the thing {n}" for n in range(300))))
    for name in NAMES[:3]:
        night.phone(name, "sit", name=name)
    return night


def start(night, **house):
    night.host("set-house", house=house)
    night.host("start", game="rotten-apples", phones=True, first="Ana")
    return night


@pytest.fixture
def night(evening):
    return seated(evening(dial=False))


def texts(night, name):
    return [card.text for card in night.seat(name).hand]


def everyone_else(night):
    found = [night.host("find-cards", among=among) for among in ("all", "banned")]
    seats = [night.seat(name) for name in ("Ana", "Cy")]
    return msgspec.json.encode([night.public(), night.host_view(), *seats, *found])


def test_a_guests_card_is_unseen_until_dealt_and_then_joins_the_shelf(evening):
    one, two = seated(evening(dial=False)), seated(evening(dial=False))
    one.phone("Ben", "add-card", card=JOKE)
    two.phone("Ben", "add-card", card={"text": "Quite another thing!"})
    assert everyone_else(one) == everyone_else(two)
    one.restart()
    for name in NAMES[:3]:
        one.phone(name, "ping")
    assert one.seat("Ben").adding.cards == [AnyCard(JOKE["text"])]

    start(one, no_steve=True)
    assert JOKE["text"] in [card.text for name in NAMES[:3] for card in one.seat(name).hand]
    assert (
        one.seat("Ben").adding is None
        and one.host("find-cards", among="all", words="Gerald").total == 0
    )
    holder = next(name for name in NAMES[:3] if JOKE["text"] in texts(one, name))
    if holder == "Ana":
        one.host("make-picker", name="Ben")
    one.play_on(lambda: one.state.round)
    hand_in(one, holder, [texts(one, holder).index(JOKE["text"])])
    for name in one.public().game.awaited:
        hand_in(one, name, [0])
    one.play_on(lambda: one.state.phase == "judge")
    one.host("stop")
    one.host("new-game")
    (shelved,) = one.host("find-cards", among="all", words="Gerald").cards
    assert shelved.editable and one.host_view().packs[-1].name == "Guests' cards"
    assert one.seat("Ben").adding.cards == [] and one.host_view().guests_cards == 0


@pytest.mark.parametrize("finish", [False, True])
def test_a_game_shelves_only_the_cards_that_were_heard(night, finish):
    for number in range(MAX_PER_GUEST):
        night.phone("Ben", "add-card", card={"text": f"Gerald {number}"})
        night.phone("Cy", "add-card", card={"text": f"Gerald {number} met ____.", "blanks": 1})
    start(night).play_on(lambda: not finish and night.state.rounds and night.state.round)
    if not finish:
        night.host("stop")

    def shelved():
        return {each.card for each in night.host("find-cards", among="all", words="Gerald").cards}

    played = night.host("played-cards", game=night.table.game.id)
    heard = {each.card for each in played if "Gerald" in each.card.text}
    assert shelved() == heard != set()
    assert not any(
        "Gerald" in text for text in set(night.table.packs.deck().answers) - {c.text for c in heard}
    )
    night.restart()
    night.host("rematch")
    assert shelved() == heard
    assert len(shelved()) + night.host_view().guests_cards == 2 * MAX_PER_GUEST


def test_a_card_that_lay_unplayed_in_a_hand_is_dealt_again(night):
    night.phone("Ben", "add-card", card=JOKE)
    for _ in range(3):
        start(night, no_steve=True)
        assert any(JOKE["text"] in texts(night, name) for name in NAMES[:3])
        night.host("correct", name="Ana", points=3)
        assert night.seat("Ben").adding.cards == [AnyCard(JOKE["text"])]


def test_waiting_cards_can_be_left_out_of_one_game_and_a_false_start_is_not_that_game(night):
    night.phone("Ben", "add-card", card=JOKE)
    night.host("leave-guests-cards-out", on=True)
    night.restart()
    for end in (lambda: night.host("stop"), night.play_on):
        assert night.host_view().guests_left_out
        assert JOKE["text"] not in start(night).state.deck.answers
        end()
    assert not night.host_view().guests_left_out
    assert JOKE["text"] in start(night).state.deck.answers


def test_waiting_cards_are_their_authors_and_not_the_phones(night):
    night.phone("Ben", "add-card", card=JOKE)
    night.phone("Ben", "not-me")
    night.phone("Ben", "sit", name="Dee")
    night.phone("Ben", "take-back", card=JOKE)
    assert night.seat("Ben").adding.cards == []
    night.phone("other", "claim", name="Ben")
    assert night.seat("other").status == "asking"
    night.host("settle-claim", code=night.seat("other").code, grant=True)
    night.phone("other", "my-name", name="Benedict")
    night.restart()
    assert night.seat("other").adding.cards == [AnyCard(JOKE["text"])]


def test_an_author_who_comes_back_on_their_own_phone_just_sits_down(night):
    night.phone("Ben", "add-card", card=JOKE)
    night.phone("Ben", "leave")
    night.phone("Ben", "sit", name="Ben")
    assert night.seat("Ben").adding.cards == [AnyCard(JOKE["text"])]


def test_a_name_is_no_key_to_the_cards_of_someone_who_has_gone(night):
    night.phone("Ben", "add-card", card=JOKE)
    night.host("remove-player", name="Ben")
    with pytest.raises(Refused, match="already a player called"):
        night.phone("nosy", "sit", name="ben")
    night.phone("nosy", "claim", name="Ben")
    start(night).host("rename", name="Cy", to="Ben")
    night.host("stop")
    assert night.seat("Cy").name == "Ben"
    assert b"Gerald" not in msgspec.json.encode([night.seat("nosy"), night.seat("Cy")])


@pytest.mark.parametrize("by", ["host", "phone"])
def test_undoing_a_change_of_name_leaves_the_cards_with_their_author(night, by):
    start(night).host("stop")
    night.phone("Ben", "add-card", card=JOKE)
    night.host("start", game="rotten-apples")
    if by == "host":
        night.host("rename", name="Ben", to="Zed", same_person=True)
    else:
        night.phone("Ben", "my-name", name="Zed")
    night.host("undo", mark=night.table.revision)
    night.host("stop")
    assert night.seat("Ben").adding.cards == [AnyCard(JOKE["text"])]


def test_an_undo_does_not_show_the_cards_to_a_phone_that_came_meanwhile(night):
    night.phone("Ben", "add-card", card=JOKE)
    night.host("start", game="rotten-apples")
    night.host("rename", name="Ben", to="Zed", same_person=False)
    night.phone("Zed", "claim", name="Zed")
    night.host("settle-claim", code=night.seat("Zed").code, grant=True)
    night.host("undo", mark=night.table.revision)
    night.host("stop")
    assert (night.seat("Zed").name, night.seat("Zed").adding.cards) == ("Ben", [])


def test_two_guests_with_one_idea_are_not_told_and_it_is_dealt_once(night):
    for name in ("Ben", "Ben", "Cy"):
        night.phone(name, "add-card", card=JOKE)
    assert night.host_view().guests_cards == 2
    night.phone("Ana", "take-back", card=JOKE)
    night.phone("Cy", "take-back", card=JOKE)
    assert [len(night.seat(name).adding.cards) for name in NAMES[:3]] == [0, 1, 0]
    night.phone("Cy", "add-card", card=JOKE)
    assert list(start(night).state.deck.answers).count(JOKE["text"]) == 1


def test_a_card_is_refused_with_no_seat_in_mid_game_when_banned_and_past_the_limit(night):
    def refused(phone, why, card=JOKE):
        with pytest.raises(Refused, match=why):
            night.phone(phone, "add-card", card=card)

    refused("a stranger", "no seat")
    refused("Ben", "over 1,000 characters", {"text": "x" * 1_001})
    for number in range(MAX_PER_GUEST):
        night.phone("Ben", "add-card", card={"text": f"joke {number}"})
    refused("Ben", night.seat("Ben").adding.no_more)
    night.host("ban", card=JOKE, on=True)
    refused("Cy", "banned")
    start(night)
    refused("Cy", "A game has begun", {"text": "late"})


def test_the_host_turns_guests_cards_off_and_throws_those_that_wait_away(night):
    night.phone("Ben", "add-card", card=JOKE)
    night.host("let-guests-add", on=False)
    night.host("drop-guests-cards")
    night.restart()
    assert night.seat("Ben").adding is None and night.host_view().guests_cards == 0
    with pytest.raises(Refused, match="turned guests' cards off"):
        night.phone("Ben", "add-card", card=JOKE)


# Blank Green Apples.


def asked(night, **house):
    start(night, blank_apples=2, **house).play_on(lambda: night.state.round)
    return night


def hand_in(night, name, places, *written, do="hand-in"):
    cards = [night.seat(name).hand[place].id for place in places]
    key = {"round_key": night.public().game.round_key} if do == "hand-in" else {}
    return night.phone(name, do, cards=cards, written=written, **key)


def test_a_written_answer_is_shown_exactly_as_a_printed_one_is(evening):
    one, two = (asked(seated(evening(dial=False))) for _ in range(2))
    hand = one.seat("Ben").hand
    assert [card.text for card in hand].count("") == 2 and len(hand) == 10
    heard = []
    for night in (one, two):
        heard.append(views := [])
        night.table.changed.watch(
            lambda n=night, to=views: to.append(
                msgspec.json.encode([n.public(), n.seat("Ana"), n.seat("Cy")])
            )
        )
    hand_in(one, "Ben", [5])
    hand_in(two, "Ben", [0], f"  {hand[5].text.capitalize()}. ")
    for night in (one, two):
        hand_in(night, "Cy", [5])
        night.play_on(lambda n=night: n.state.rounds)
    assert heard[0] == heard[1] and len(heard[0]) > 5


@pytest.mark.parametrize(
    ("printed", "typed", "shown"),
    [
        ("A tiny horse {}.", "a wet dog", "A wet dog."),
        ("a tiny horse {}", "a wet dog.", "a wet dog"),
        ("a tiny horse {}", "Baker St.", "Baker St."),
        ("A tiny horse {}.", "run!", "Run!"),
        ("it's horse {}", "Gerald’s “kayak”… or—not", 'Gerald\'s "kayak"... or - not'),
        ("it’s “horse” {}", "Gerald's \"kayak\" 'x' y", "Gerald’s “kayak” ‘x’ y"),
        ("小马{}。", "一只鹅", "一只鹅。"),
    ],
)
def test_a_written_answer_takes_the_decks_capital_and_punctuation(night, printed, typed, shown):
    prompts = tuple(BrownCard(f"Coming soon {n}: ____", 1) for n in range(20))
    night.use_pack(Pack("Styled", prompts, tuple(map(printed.format, range(60)))))
    previewed = plain(hand_in(asked(night), "Ben", [0], typed, do="preview"))
    assert previewed.lower().endswith(f": {shown.lower()}")
    hand_in(night, "Ben", [0], typed)
    assert night.seat("Ben").written == (shown,)


def test_two_blanks_are_previewed_changed_resumed_and_replayed(evening):
    night = asked(seated(evening(dial=False), blanks=2))
    printed = night.seat("Ben").hand[5].text
    assert plain(hand_in(night, "Ben", [5, 0], "", do="preview")).endswith(f"{printed} and ____.")
    assert plain(hand_in(night, "Ben", [1, 0], "Bees", "<b>", do="preview")).endswith(
        "bees and <b>."
    )
    hand_in(night, "Ben", [5, 0], "wsaps")
    for _ in range(2):
        hand_in(night, "Ben", [1, 0], "bees", "wasps")
    night.restart()
    assert night.seat("Ben").written == ("bees", "wasps") and night.seat("Cy").written == ()
    night.play_on(lambda: night.state.rounds)
    assert all(card.text for card in night.seat("Ben").hand) and len(night.seat("Ben").hand) == 10
    night.host("stop")
    game = night.table.game.id
    assert record.replay(night.table.export(game).decode()) == night.state
    (first,) = as_read(play_by_play(*night.table.history.load(game))).rounds
    assert any(plain(a.sentence).endswith("bees and wasps.") for a in first.answers)


@pytest.mark.parametrize(
    ("places", "written", "why"),
    [
        ([0], [], "Each blank Green Apple takes words"),
        ([5], ["bees"], "no other card does"),
        ([0], [" "], "no text"),
        ([0], ["x" * 1_001], "over 1,000 characters"),
    ],
)
def test_words_go_on_blanks_and_only_there(night, places, written, why):
    with pytest.raises(Refused, match=why):
        hand_in(asked(night), "Ben", places, *written)


def test_rewriting_is_limited_so_that_a_record_stays_readable(night):
    asked(night)
    for number in range(MAX_WRITINGS):
        hand_in(night, "Ben", [0], f"draft {number}")
    with pytest.raises(Refused, match="enough rewriting"):
        hand_in(night, "Ben", [0], "one more")
    hand_in(night, "Ben", [5])


def test_a_written_answer_is_kept_by_its_author_or_the_host_and_dealt_next_time(night):
    asked(night)
    hand_in(night, "Ben", [0], "Gerald's kayak")
    hand_in(night, "Cy", [0], "Enid's canoe")
    night.play_on(lambda: night.state.rounds)
    night.host("stop")
    assert night.seat("Ben").adding.written == [AnyCard("Gerald's kayak")]
    night.phone("Ben", "add-card", card=JOKE)
    for _ in range(2):
        night.host("keep-card", card={"text": "Enid's canoe"})
    played = night.host("played-cards", game=night.table.game.id)
    assert {each.card.text: each.kept for each in played if each.written} == {
        "Gerald's kayak": False,
        "Enid's canoe": True,
    }
    assert night.seat("Ben").adding.written == night.seat("Cy").adding.written == []
    start(night, no_steve=True)
    hands = [card.text for name in NAMES[:3] for card in night.seat(name).hand]
    assert hands.count("Gerald's kayak") == hands.count("Enid's canoe") == 1


def test_a_late_arrival_gets_blanks_but_coming_back_is_no_way_to_more(night):
    asked(night)
    hand_in(night, "Ben", [0], "bees")
    night.play_on(lambda: night.state.rounds)
    night.phone("Dee", "sit", name="Dee")
    night.phone("Ben", "leave")
    night.phone("Ben", "sit", name="Ben")
    blanks = [[card.text for card in night.seat(name).hand].count("") for name in ("Dee", "Ben")]
    assert blanks == [2, 1]


def test_a_seat_on_the_dial_is_offered_no_blank_but_can_swap_it_in_eden(evening):
    night = asked(seated(evening()))
    night.host("flat-phone", name="Ben")
    night.dial.settle()
    assert sum(label.startswith("the thing") for label in labels(night.dial)) == 8
    assert not any("blank" in label for label in labels(night.dial))
    night.dial.press()
    night.choose("Garden of Eden")
    assert labels(night.dial)[:2] == ["A blank (needs a phone)"] * 2


def test_real_cards_have_no_blanks(night):
    night.host("set-house", house={"blank_apples": 2})
    night.host("start", game="rotten-apples")
    assert night.public().game.house_rules == []
