"""Rotten Apples, with real cards or dealt ones: the screen for each step of a round."""

from functools import partial

from msgspec.structs import replace

from appledial.decks.sentence import plain
from appledial.games.rotten import dealt_moves, dealt_state, real_cards
from appledial.players import places
from appledial.steps.hand import hand_step
from appledial.steps.prompts import Entry, Screen, choose, clipped, show
from appledial.table.game import Game
from appledial.table.table import Table
from appledial.wording import rotten as words
from appledial_firmware.protocol import Dice, Icon, Option

_ANYWHERE = ("dial", "screen")
"""The Picker's steps hold no secret."""


def real_cards_step(table: Table, game: Game, state: real_cards.State) -> Screen:
    screen = _real_cards(table, game, state)
    return replace(screen, seat=screen.prompt.who, also=_ANYWHERE)


def _real_cards(table: Table, game: Game, state: real_cards.State) -> Screen:
    picker = state.players[state.picker].name
    if state.phase == "prompt":
        blanks: list[Entry] = [
            (label, partial(table.play, real_cards.Prompt(count)))
            for count, label in words.BLANKS.items()
        ]
        said = words.how_many_blanks(state)
        return choose(blanks, layout="strip", selected=None, who=picker, **said)
    entries: list[Entry] = [
        (Option(p.name, str(p.points)), partial(table.play, real_cards.Award(p.name)))
        for p in state.players
        if p.present and p.name != picker
    ]
    if not state.header.house.no_steve:
        entries.append((words.STEVE_WINS, partial(table.play, real_cards.AwardSteve())))
    return choose(
        entries,
        game.cue,
        selected=None,
        who=picker,
        picture=Dice(state.rolls) if state.rolls else Icon("cards") if state.blanks else None,
        sound="roll" if state.rolls else None,
        **words.who_wins(state),
    )


def dealt_cards_step(table: Table, game: Game, state: dealt_state.State) -> Screen:
    if state.phase == "answer" and (seats := places.in_turn(table, places.on_phones(table))):
        assert state.round is not None
        return hand_step(table, game, state, state.round, seats[0])
    # A Picker's phone has a page of its own for these.
    return replace(_for_the_picker(table, state), also=_ANYWHERE)


def _for_the_picker(table: Table, state: dealt_state.State) -> Screen:
    picker, round = state.players[state.picker].name, state.round
    if round is None:
        cards: list[Entry] = [
            (clipped(state.deck.prompts[c].text), partial(table.play, dealt_moves.PlayBrown(c)))
            for c in state.top
        ]
        return choose(cards, layout="cards", selected=None, who=picker, **words.which_card(state))
    if state.phase == "answer":
        return show(None, **words.waiting_for([state.players[s].name for s in state.awaited]))
    heard = round.answers[: round.read]
    latest = clipped(plain(state.sentence(round, heard[-1]))) if heard else ""
    if state.phase == "read":
        read = partial(table.play, dealt_moves.Read())
        return replace(show(read, who=picker, **words.read_out(round, latest)), quotes=True)
    # The sentences have been read out and differ only in their answers, which a long one would
    # push on to a second page. So the Picker turns through the answers alone.
    answers: list[Entry] = [
        (
            clipped(" / ".join(part.text for part in state.sentence(round, answer) if part.answer)),
            partial(table.play, dealt_moves.Favour(place)),
        )
        for place, answer in enumerate(heard)
    ]
    # Nothing is selected, so one press too many while reading picks no winner.
    screen = choose(answers, layout="cards", selected=None, who=picker, **words.judge(latest))
    return replace(screen, quotes=True)
