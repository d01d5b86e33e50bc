"""Two games that differ only in their secrets send a viewer the same bytes."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from appledial.decks.sentence import plain
from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import Apple
from appledial.games.rotten import dealt_cards
from appledial.games.rotten import dealt_moves as moves
from appledial.games.seats import Correct, Stop, Void
from appledial.views.public import table_view
from appledial_languages import verbatim
from tests.support.evening import NAMES, labels
from tests.support.finished_games import offer
from tests.support.headers import dearie_header, showing
from tests.support.random_play import legal_move, random_header
from tests.support.reading import as_read

encode = msgspec.json.encode


def listen(night, *viewers):
    """Everything that each viewer is sent, change by change."""
    heard = []
    night.table.changed.watch(lambda: heard.append([encode(viewer(night)) for viewer in viewers]))
    return heard


def public(night):
    return night.public()


def host(night):
    view = night.host_view()
    # A prompt's id starts with a value that is random for each start of the companion.
    if step := view.step:
        step.id = step.id.partition("-")[2]
        step.prompt = step.prompt and replace(step.prompt, id=step.id)
    return view


@pytest.mark.parametrize("seed", range(30))
def test_apple_dearie_tells_nothing_until_the_bite(evening, seed):
    rng = Random(seed)
    header = random_header(rng, "dearie")
    rings = [tuple(rng.sample(apple.faces, len(apple.faces))) for apple in header.apples]
    other = replace(header, apples=tuple(Apple(ring, rng.randrange(len(ring))) for ring in rings))
    one, two = evening(dial=False), evening(dial=False)
    heard = [listen(night, public, host) for night in (one, two)]
    one.table.start(header)
    two.table.start(other)
    while one.table.playing:
        move = legal_move(one.state, rng)
        if isinstance(move, dearie.Eat):
            assert heard[0] == heard[1] and len(heard[0]) >= 4
            if one.state.round.turn.seen[-1] != two.state.round.turn.seen[-1]:
                break
        one.table.play(move)
        two.table.play(legal_move(two.state, rng) if isinstance(move, dearie.Spin) else move)
        if one.table.game.showing and rng.random() < 0.5:
            one.table.mark_seen()
            two.table.mark_seen()


def answered(night, rng, swap):
    """A round up to the choice. With `swap`, Cy and Dee have each other's hands and answers."""
    state = rulebook.start(night.state.header)
    cards = iter(rng.sample(range(len(state.deck.answers)), 60))
    hands = [tuple(next(cards) for _ in range(10)) for _ in range(4)]
    hands[2:] = hands[:1:-1] if swap else hands[2:]
    browns = tuple(rng.sample(range(len(state.deck.prompts)), 2))
    blanks = state.deck.prompts[browns[0]].blanks
    order = rng.sample(range(4), 4)
    script = [
        *(moves.Deal(name, hand) for name, hand in zip(NAMES, hands, strict=False)),
        moves.TurnUp(browns),
        moves.PlayBrown(browns[0]),
        moves.DrawSteve(tuple(next(cards) for _ in range(blanks))),
        moves.Eden(
            "Cy", hands[2][-1 - 4 * swap :], tuple(next(cards) for _ in range(1 + 4 * swap))
        ),
        *(moves.HandIn(NAMES[seat], hands[seat][:blanks]) for seat in (3, 1, 2)),
        moves.Shuffle(tuple({1: 2, 2: 1}.get(at, at) if swap else at for at in order)),
        *(moves.Read() for _ in order),
        moves.Seed("Cy", "steve", 0),
        moves.Favour(0),
    ]
    for move in script:
        state = rulebook.apply(state, move)
        if not dealt_cards.dealer_task(state) or isinstance(move, moves.Favour):
            yield state


@pytest.mark.parametrize("seed", range(12))
def test_phones_tell_nothing_of_other_hands_or_of_authors_before_the_choice(evening, seed):
    seen = []
    for swap in (False, True):
        night = evening().start("rotten-apples", NAMES[:4], phones=True)
        views = []
        for state in answered(night, Random(seed), swap):
            night.table.game = replace(night.table.game, state=state)
            night.table.changed.send()
            dial = replace(night.room.link.prompt, id="", updates="")
            viewers = (night.public(), host(night), dial, night.seat("Ana"), night.seat("Ben"))
            views.append((encode(viewers), encode(night.seat("Cy"))))
        seen.append(views)
    *before, after = zip(*seen, strict=True)
    assert len(before) >= 10
    for (others_one, own_one), (others_two, own_two) in before:
        assert others_one == others_two and own_one != own_two
    assert after[0][0] != after[1][0]


def test_the_two_brown_cards_lie_face_up_until_one_is_played(evening):
    night = evening().start("rotten-apples", phones=True)
    texts = [card.text for card in night.seat("Ana").brown_cards]
    assert len(texts) == 2 and labels(night.dial) == texts and not night.dial.secret
    assert [plain(card) for card in night.public().game.dealt.face_up] == texts
    night.choose(1)
    assert night.public().game.dealt.face_up == []


def test_the_ending_tells_nothing_of_an_apple_that_was_not_eaten(evening):
    sent = []
    for ring in (("skull", "purple"), ("purple", "skull")):
        night = evening(dial=False)
        night.table.start(dearie_header((*showing("skull"), *[Apple(ring, 0)] * 4)))
        script = [dearie.Pick(1), *offer("Ben"), dearie.Pass(), Void()]
        script += [dearie.Pick(0), *offer("Ben"), dearie.Eat()]
        script += [dearie.Pick(2), *offer("Cy"), dearie.Pass(), Stop()]
        for move in script:
            night.table.play(move)
        assert [moment.round for moment in night.public().game.outcome.story.moments] == [2]
        sent.append(encode((public(night), host(night))))
    assert sent[0] == sent[1]


@pytest.mark.parametrize("reopen", ["undo", "correct"])
def test_a_reopened_game_has_no_story_anywhere_and_a_finished_one_is_told_once(evening, reopen):
    night = evening().start(phones=True)
    night.play_on(until=lambda: len(night.state.rounds) == 3)
    night.table.mark_seen()
    night.table.play(Correct("Ana", points=11, poison=0))
    story = table_view(night.room).game.outcome.story
    night.table.announcer.say(verbatim("Any change at all."))
    assert story.moments and table_view(night.room).game.outcome.story is story
    night.choose("The story")
    if reopen == "undo":
        night.table.undo(night.table.revision)
    else:
        night.table.play(Correct("Ana", points=0))
    sent = encode((public(night), host(night), night.seat("Ben"), night.room.link.prompt))
    for moment in as_read(story.moments):
        assert encode(moment.text) not in sent and encode(moment.short_text) not in sent
    with pytest.raises(Refused):
        night.table.history.load(night.table.game.id)
