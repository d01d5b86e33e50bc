"""What everyone may know of a game of Rotten Apples, and what a seat may of its own cards."""

from typing import Any

from appledial.decks.sentence import fill
from appledial.games.rotten import dealt_state, real_cards
from appledial.views import shapes
from appledial.views.shapes import Card, DealtView, RottenView, SeatView, SeedView, SteveView
from appledial.wording import rotten as words

State = real_cards.State | dealt_state.State


def rotten_view(state: State, shared: dict[str, Any]) -> RottenView:
    names = [player.name for player in state.players]
    picker = None if state.ending else names[state.picker]
    pickers = [names[round.picker] for round in state.rounds if not round.void]
    return RottenView(
        **shared,
        phase=state.phase,
        picker=picker,
        pickers=pickers + ([picker] if picker else []),
        blanks=state.blanks,
        steve=None if state.header.house.no_steve else _steve(state),
        last_round=words.last_award(state),
        dealt=_dealt(state, names) if isinstance(state, dealt_state.State) else None,
    )


def _steve(state: State) -> SteveView:
    counted = [round for round in state.rounds if not round.void]
    draws, wins = len(counted) + state.in_round, sum(r.steve for r in counted)
    if isinstance(state, real_cards.State) and state.phase == "award":
        return SteveView(draws, wins, list(state.rolls), state.players[state.neighbour].name)
    return SteveView(draws, wins, [], None)


def _dealt(state: dealt_state.State, names: list[str]) -> DealtView:
    round = None if state.ending else state.round
    asked = sorted(round.playing) if round and not round.shuffled else []
    awaited = state.awaited
    return DealtView(
        face_up=[fill(state.deck.prompts[c], []) for c in state.top if state.phase == "choose"],
        brown_card=fill(state.brown_card(round), []) if round else None,
        waiting_for=[names[seat] for seat in asked if seat in awaited],
        handed_in=[names[seat] for seat in asked if seat not in awaited],
        total=len(round.answers) if round and round.shuffled else 0,
        answers=[_read_out(state, round, place) for place in range(round.read)] if round else [],
        judged=state.judged_answers,
    )


def _read_out(state: dealt_state.State, round: dealt_state.Round, place: int) -> shapes.AnswerView:
    planted = (seed for seed in round.seeds if seed.answer == place)
    seeds = [SeedView(state.players[seed.seat].name, seed.kind) for seed in planted]
    return shapes.AnswerView(state.sentence(round, round.answers[place]), seeds)


def add_hand(view: SeatView, state: dealt_state.State, seat: int) -> None:
    round, hand = state.round, state.hands[seat]
    view.hand = tuple(Card(c, "" if state.is_blank(c) else state.deck.answers[c]) for c in hand)
    view.eden_cards = state.eden_cards(seat)
    if round is None:
        if seat == state.picker:
            view.brown_cards = tuple(Card(c, state.deck.prompts[c].text) for c in state.top)
    elif not round.shuffled:
        answer = round.answer_by(seat)
        view.handed_in, view.written = answer.cards, answer.written
    elif seat in (authors := [answer.author for answer in round.answers[: round.read]]):
        view.own_answer = authors.index(seat)
