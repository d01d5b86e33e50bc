"""Rotten Apples on the dial, with real cards or on phones: the screen for each step of a round."""

from functools import partial

import msgspec

from appledial.decks.sentence import plain
from appledial.games.rotten import dealt_cards, dealt_moves, real_cards
from appledial.steps.prompts import Entry, Screen, choose, show
from appledial.table.table import Game, Table
from appledial.views.rotten import sentence
from appledial.wording import announcements as narration
from appledial_firmware.protocol import Dice, Icon, Option, Show

_LONGEST = 1_500
"""Bytes of a sentence that the dial is sent, so that twelve of them fit in a frame."""


def real_step(table: Table, game: Game, state: real_cards.State) -> Screen:
    picker = state.players[state.account.picker].name
    if state.phase == "prompt":
        last = narration.last_award(state.account)
        reminder = f"{last} All refill to 10." if last else "Deal 10 Green Apples each."
        return choose(
            [
                ("One blank", partial(table.play, real_cards.Prompt(1))),
                ("Two blanks", partial(table.play, real_cards.Prompt(2))),
            ],
            selected=None,
            who=picker,
            title="How many blanks?",
            caption=f"{reminder} {picker} picks: play one of the top two Brown Cards.",
            hint="turn: one or two",
        )
    entries: list[Entry] = [
        (Option(p.name, str(p.points)), partial(table.play, real_cards.Award(p.name)))
        for p in state.players
        if p.present and p.name != picker
    ]
    caption = f"{picker}: shuffle and read out. Others: plant seeds!"
    if state.blanks == 2:
        caption = f"Two answers each, in order. {caption}"
    if state.rolls:
        entries.append(("Nobody's: Steve", partial(table.play, real_cards.AwardSteve())))
        drawer = state.players[state.neighbour].name
        caption = f"{drawer}: {narration.steve_draw(state.rolls)}.\n{caption}"
    return choose(
        entries,
        game.round_key,
        selected=None,
        who=picker,
        title="Who wins?",
        caption=caption,
        picture=Dice(state.rolls) if state.rolls else Icon("cards"),
        sound="roll" if state.rolls else None,
        hint="turn to the winner",
    )


def phones_step(table: Table, state: dealt_cards.State) -> Screen:
    picker, round = state.players[state.account.picker].name, state.round
    if round is None:
        cards: list[Entry] = [
            (
                _clipped(state.deck.prompts[card].text),
                partial(table.play, dealt_moves.PlayBrown(card)),
            )
            for card in state.top
        ]
        hint = "turn, press to play"
        return choose(cards, layout="cards", secret=True, who=picker, title="Brown Card", hint=hint)
    if state.phase == "answer":
        waiting = [state.players[s].name for s in sorted(round.playing) if not round.answer_of(s)]
        caption = f"Waiting for {narration.listed(waiting)}."
        return Screen(Show(title="Answer on phones", caption=caption, passive=True))
    heard = round.answers[: round.read]
    latest = _clipped(plain(sentence(state, round, heard[-1]))) if heard else ""
    if state.phase == "read":
        return show(
            partial(table.play, dealt_moves.Read()),
            who=picker,
            title=f"{round.read} of {len(round.answers)}" if heard else "All are in",
            caption=latest or "The answers are shuffled. Read each one out.",
            hint="press for the next" if heard else "press for the first",
        )
    # The sentences have been read out and differ only in their answers, which a long one would
    # push on to a second page. So the Picker turns through the answers alone.
    answers: list[Entry] = [
        (
            _clipped(" / ".join(p.text for p in sentence(state, round, answer) if p.answer)),
            partial(table.play, dealt_moves.Favour(place)),
        )
        for place, answer in enumerate(heard)
    ]
    # Nothing is selected, so one press too many while reading picks no winner.
    return choose(
        answers,
        layout="cards",
        selected=None,
        who=picker,
        title="Funniest?",
        caption=latest,
        hint="the last one: turn to pick",
    )


def _clipped(text: str) -> str:
    clipped = text
    while len(msgspec.json.encode(clipped)) > _LONGEST:
        clipped = clipped[: len(clipped) * 9 // 10]
    return text if clipped == text else f"{clipped}…"
