"""Rotten Apples, with real cards or dealt ones: the screen for each step of a round."""

from functools import partial

import msgspec
from msgspec.structs import replace

from appledial.decks.sentence import plain
from appledial.games.rotten import dealt_moves, dealt_state, real_cards
from appledial.steps.prompts import Entry, Screen, choose, show
from appledial.table.table import Game, Table
from appledial.wording import rotten as words
from appledial_firmware.protocol import Dice, Icon, Option

_LONGEST = 1_500
"""Bytes of a sentence that the dial is sent, so that twelve of them fit in a frame."""


def real_cards_step(table: Table, game: Game, state: real_cards.State) -> Screen:
    picker = state.players[state.picker].name
    if state.phase == "prompt":
        blanks: list[Entry] = [
            (label, partial(table.play, real_cards.Prompt(count)))
            for count, label in words.BLANKS.items()
        ]
        return choose(blanks, selected=None, who=picker, **words.how_many_blanks(state))
    entries: list[Entry] = [
        (Option(p.name, str(p.points)), partial(table.play, real_cards.Award(p.name)))
        for p in state.players
        if p.present and p.name != picker
    ]
    if state.rolls:
        entries.append((words.STEVE_WINS, partial(table.play, real_cards.AwardSteve())))
    return choose(
        entries,
        game.cue,
        selected=None,
        who=picker,
        picture=Dice(state.rolls) if state.rolls else Icon("cards"),
        sound="roll" if state.rolls else None,
        **words.who_wins(state),
    )


def dealt_cards_step(table: Table, game: Game, state: dealt_state.State) -> Screen:
    picker, round = state.players[state.picker].name, state.round
    if round is None:
        cards: list[Entry] = [
            (_clipped(state.deck.prompts[c].text), partial(table.play, dealt_moves.PlayBrown(c)))
            for c in state.top
        ]
        return choose(cards, layout="cards", selected=None, who=picker, **words.which_card(state))
    if state.phase == "answer":
        return show(None, **words.waiting_for([state.players[s].name for s in state.awaited]))
    heard = [state.sentence(round, answer) for answer in round.answers[: round.read]]
    latest = _clipped(plain(heard[-1])) if heard else ""
    if state.phase == "read":
        read = partial(table.play, dealt_moves.Read())
        return replace(show(read, who=picker, **words.read_out(round, latest)), quotes=True)
    # The sentences have been read out and differ only in their answers, which a long one would
    # push on to a second page. So the Picker turns through the answers alone.
    answers: list[Entry] = [
        (
            _clipped(" / ".join(part.text for part in sentence if part.answer)),
            partial(table.play, dealt_moves.Favour(place)),
        )
        for place, sentence in enumerate(heard)
    ]
    # Nothing is selected, so one press too many while reading picks no winner.
    screen = choose(answers, layout="cards", selected=None, who=picker, **words.judge(latest))
    return replace(screen, quotes=True)


def _clipped(text: str) -> str:
    clipped = text
    while len(msgspec.json.encode(clipped)) > _LONGEST:
        clipped = clipped[: len(clipped) * 9 // 10]
    return text if clipped == text else f"{clipped}…"
