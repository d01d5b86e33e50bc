"""On any screen that the monkey can reach, every option of the dial and the pages is accepted."""

import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from functools import partial
from random import Random

import msgspec
import pytest

from appledial.dial.main_menu import ending, main_menu, resume
from appledial.dial.navigation import Navigation
from appledial.dial.setup_menu import choose_game
from appledial.steps.by_game import current_step
from appledial_firmware.protocol import CCW, CW, Choose, Direction
from appledial_languages import ENGLISH
from tests.support import monkey
from tests.support.evening import labels


@contextmanager
def put_back(night):
    """Whatever is done inside is taken back, in memory and on disk."""
    table, connection = night.table, night.database._sqlite
    room = night.room
    parts = (table, table.settings, table.announcer, table.packs, room.passing, room.lesson)
    kept = [(part, dict(vars(part))) for part in parts]
    claims = dict(room.claims.by_phone)
    with closing(sqlite3.connect(":memory:")) as copy:
        connection.backup(copy)
        changes = connection.total_changes
        yield
        if connection.total_changes != changes:
            copy.backup(connection)
    for part, attributes in kept:
        vars(part).update(attributes)
    room.claims.by_phone = claims
    table.changed.send()


def answers(prompt):
    if isinstance(prompt, Choose):
        return range(len(prompt.options))
    if isinstance(prompt, Direction) and prompt.steps:
        return CW, CCW
    return () if getattr(prompt, "passive", False) else (0,)


def try_the_dial(night, tried):
    """Every option of every menu page that can be reached without changing the table."""
    table, room = night.table, night.room

    def game_step(nav):
        return current_step(table, room.passing)

    parts = (room.places, room.passing, room.claims, room.address, room.link, room.recap)
    nav = Navigation(table, *parts, room.lesson, temporary=False)
    first = resume if table.playing else ending if table.game else choose_game
    waiting, seen = [nav.link_to(main_menu), nav.link_to(first)], set()
    if game_step(nav):
        waiting.append(nav.link_to(game_step))
    while waiting:
        go = waiting.pop()
        go()
        page, screen = nav.page, nav.page()
        prompt = screen.prompt_in(ENGLISH)
        # Spelling has a page for every name, and one of each shape is enough.
        options = getattr(prompt, "options", ())
        if (shape := (prompt.title, prompt.who, options, page.func)) in seen:
            continue
        seen.add(shape)
        for value in answers(prompt):
            nav.page, before = page, monkey.stored(night)
            with put_back(night):
                screen.on_answer(value)
                if monkey.stored(night) != before:
                    tried[page.func.__name__] += 1
                elif (opened := nav.page) is not None:
                    waiting.append(partial(setattr, nav, "page", opened))


def step_buttons(step):
    for value in answers(step.prompt) if step and step.prompt else ():
        yield [("answer", {"value": value})]
    for option in step.offer.options if step and step.offer else ():
        yield [("offer-to", {"name": option.label})]


def host_buttons(night):
    """Each is the messages that the page sends for it."""
    view, game = night.host_view(), night.public().game
    key = {"round_key": game.round_key} if game else {}
    yield from step_buttons(view.step)
    if night.public().can_nudge:
        yield [("nudge", {})]
    if game and game.can_skip_to_end:
        yield [("skip-to-end", {})]
    if night.public().lesson_offer:
        yield from ([("teach", {"game": night.state.header.game})], [("decline-slides", {})])
    if view.undo:
        yield [("undo", {"mark": view.undo.mark})]
    yield from ([(mend.do, key)] for mend in view.mends)
    for player in view.mending:
        name = {"name": player.name}
        yield from ([(mend.do, key | name)] for mend in player.mends)
        for score in player.scores:
            yield from ([("correct", name | {score.name: to})] for to in (0, score.most))
        if view.can_correct_eden:
            yield [("correct", name | {"eden_used": True})]
    for won in view.won_rounds:
        for giving in night.host("weigh-giving", round=won.round):
            yield [("give", {"round": won.round, "to": giving.to})]
    if not view.no_room:
        yield from ([("add-player", {"name": name})] for name in ("", *view.regulars))
    for claim in view.claims:
        yield from ([("settle-claim", {"code": claim.code, "grant": yes})] for yes in (True, False))
    if game and not view.no_rematch:
        yield [("rematch", {})]
    if not night.table.playing:
        yield from ([("remove-player", {"name": name})] for name in night.table.roster.names)
    yield from ([("flat-phone", {"name": name})] for name in view.on_phones)
    for choice in view.games:
        if choice.against_bots != "unwanted":
            yield [("against-bots", {})]
        if choice.suggestion:
            yield [("set-house", {"house": msgspec.to_builtins(choice.suggestion.house)})]
        if not choice.obstacle:
            start = (
                "start",
                {"game": choice.game, "phones": choice.dealt, "real_dials": choice.real_dials},
            )
            yield [("add-player", {})] * choice.empty_seats + [start]


def phone_buttons(view):
    yield from step_buttons(view.step)
    if door := view.door:
        yield from ([("claim", {"name": seat.name})] for seat in door.seats)
        if not door.no_room:
            yield [("sit", {"name": "Newcomer"})]
        if door.play_on:
            yield [("play-on", {})]
        if view.name and not door.no_return:
            yield [("sit", {"name": view.name})]
    else:
        yield [("leave", {})]
    if view.status == "seated":
        yield from ([("weigh-leaving", {})], [("not-me", {})])
        yield [("always-on-phone", {"on": not view.always_on_phone})]
    if view.lesson_offer:
        yield from ([("own-slides", {})], [("decline-slides", {})])
    if view.guess:
        yield [("guess", {"offer": msgspec.to_builtins(view.guess.offer), "sweet": True})]
    if view.flat:
        yield [("charged", {})]
    if view.can_rename:
        yield [("my-name", {"name": "Mended"})]
    if view.eden_cards:
        yield [("eden", {"cards": view.eden_cards})]


def try_the_pages(night, tried):
    buttons = [(None, messages) for messages in host_buttons(night)]
    buttons += [(p, messages) for p in monkey.PHONES for messages in phone_buttons(night.seat(p))]
    for phone, messages in buttons:
        with put_back(night):
            for do, fields in messages:
                prompt = (
                    {"prompt": night.room.step.prompt.id} if do in ("answer", "offer-to") else {}
                )
                send = partial(night.phone, phone) if phone else night.host
                send(do, **fields, **prompt)
                tried[do] += 1


def try_everything(night):
    tried = Counter()
    night.database.run("PRAGMA synchronous = OFF")
    try_the_dial(night, tried)
    try_the_pages(night, tried)
    return tried


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_offered_is_accepted(evening, seed):
    night, rng = evening(seed=seed, lan=True, standalone=True), Random(seed)
    monkey.begin(night, rng, kind=seed)
    tried = Counter()
    for number in range(400):
        monkey.step(night, rng)
        if number % 45 == 0:
            tried += try_everything(night)
    assert tried.keys() >= {
        "_confirm_move",
        "_choose_score",
        "spell",
        "correct",
        "stop",
        "claim",
        "game_step",
    }


def full_table(night):
    night.start(names=[f"Witch {seat}" for seat in range(12)])


def full_lobby(night):
    full_table(night)
    night.host("stop")
    night.host("new-game")


def ended(night):
    night.start("rotten-apples").host("claim-eden", name="Ben")
    night.host("stop")


def exported(night):
    night.start("rotten-apples").host("correct", name="Ben", points=3)
    night.table.export(night.table.game.id)


def nobody_for_a_rematch(night):
    night.start().host("stop")
    night.host("remove-player", name="Cy")


def every_eden_used(night):
    for name in night.start("rotten-apples").table.roster.names:
        night.host("claim-eden", name=name)


def late_joiner_with_no_cards(night):
    night.start("rotten-apples", monkey.PHONES[:3], phones=True)
    night.play_on(until=lambda: night.state.phase == "read")
    night.phone("p3", "sit", name="Late")
    assert night.seat("p3").hand == () == night.seat("p3").eden_cards


def a_hand_on_the_dial(night):
    night.start("rotten-apples", monkey.PHONES[:3], phones=True).host("flat-phone", name="p1")
    night.play_on(until=lambda: night.state.phase == "answer")
    night.dial.press()
    night.choose("Garden of Eden", 0)


def a_face_to_tell(night):
    night.host("set-house", house={"poison_limit": 1, "dial_rolls": True})
    monkey.begin(night, Random(0), kind=3)
    night.choose("Roll", 1)


def an_offerer_to_tell(night):
    a_face_to_tell(night)
    night.choose("Skull")


def no_steve_for_two(night):
    night.host("set-house", house={"no_steve": True})
    for name in monkey.PHONES[:2]:
        night.phone(name, "sit", name=name)


def no_cards_in_play(night):
    for pack in night.table.packs.listings:
        night.host("choose-pack", pack=pack.id, chosen=False)
    for name in monkey.PHONES[:2]:
        night.phone(name, "sit", name=name)


CORNERS = (
    *(full_table, full_lobby, ended, exported, nobody_for_a_rematch, every_eden_used),
    *(late_joiner_with_no_cards, no_steve_for_two, no_cards_in_play, a_hand_on_the_dial),
    *(a_face_to_tell, an_offerer_to_tell),
)


@pytest.mark.parametrize("reach", CORNERS)
def test_and_in_the_corners_that_a_monkey_seldom_finds(evening, reach):
    night = evening(lan=True)
    reach(night)
    assert try_everything(night).total() > 10


@pytest.mark.parametrize(
    ("reach", "path", "options"),
    [
        (full_table, ["Players"], ["Someone leaves", "Back"]),
        (full_table, ["Mend a mistake"], ["Correct a score", "Correct a name", "Back"]),
        (ended, ["Mend a mistake"], ["Correct a name", "Back"]),
        (exported, [], ["Back", "Scores", "Help", "Mend a mistake", "Language", "Shut down"]),
    ],
)
def test_the_dial_leaves_out_only_what_would_be_refused(evening, reach, path, options):
    night = evening()
    reach(night)
    night.menu(*path)
    assert labels(night.dial) == options
