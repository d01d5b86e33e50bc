"""What everyone may know of a game of Rotten Apples, and what a player may know of their cards."""

from typing import Any

from appledial.decks.translated import Sentence, SentenceInOneLanguage
from appledial.games.rotten import dealt_state, real_cards
from appledial.views.cards import Cards
from appledial.views.shapes import (
    AnswerView,
    DealtView,
    RottenView,
    SeatView,
    SeedView,
    SteveView,
)
from appledial.wording import rotten as words
from appledial_languages import Language

State = real_cards.State | dealt_state.State


def rotten_view(
    state: State, table_language: Language, common_fields: dict[str, Any]
) -> RottenView:
    picker = None
    pickers = [state.players[round.picker].name for round in state.rounds if not round.void]
    if not state.ending:
        picker = state.players[state.picker].name
        pickers.append(picker)
    return RottenView(
        **common_fields,
        phase=state.phase,
        picker=picker,
        pickers=pickers,
        blanks=state.blanks,
        steve=_steve_view(state),
        last_round=words.last_round_result(state),
        dealt=_dealt_view(state, table_language),
    )


def _steve_view(state: State) -> SteveView | None:
    if state.header.house.no_steve:
        return None
    played = [round for round in state.rounds if not round.void]
    won = [round for round in played if round.steve]
    view = SteveView(draws=len(played), wins=len(won), rolls=[], drawer=None)
    if state.in_round:
        view.draws += 1
    if isinstance(state, real_cards.State) and state.phase == "award":
        view.rolls = list(state.rolls)
        view.drawer = state.players[state.neighbour].name
    return view


def _dealt_view(state: State, table_language: Language) -> DealtView | None:
    if not isinstance(state, dealt_state.State):
        return None
    view = DealtView(
        face_up=[],
        brown_card=None,
        waiting_for=[],
        handed_in=[],
        total=0,
        answers=[],
        judged=state.judged_answers,
    )
    if state.phase == "choose":
        view.face_up = [Sentence(state.deck.prompts[card]) for card in state.face_up_browns]
    if state.round and not state.ending:
        _add_round(view, state, state.round)
    if state.header.house.blank_apples:
        # A written answer cannot be translated. Among translated ones it would stand out, and the
        # Picker would know that it is not Steve's.
        for answer in view.answers:
            answer.sentence = SentenceInOneLanguage(answer.sentence, table_language)
    return view


def _add_round(view: DealtView, state: dealt_state.State, round: dealt_state.Round) -> None:
    view.brown_card = Sentence(state.brown_card(round))
    if round.shuffled:
        view.total = len(round.answers)
        view.answers = [_answer_view(state, round, place) for place in range(round.read)]
    else:
        awaited = state.awaited
        seats = sorted(round.playing)
        view.waiting_for = [state.players[seat].name for seat in seats if seat in awaited]
        view.handed_in = [state.players[seat].name for seat in seats if seat not in awaited]


def _answer_view(state: dealt_state.State, round: dealt_state.Round, place: int) -> AnswerView:
    planted = (seed for seed in round.seeds if seed.answer == place)
    seeds = [SeedView(state.players[seed.seat].name, seed.kind) for seed in planted]
    return AnswerView(state.sentence(round, round.answers[place]), seeds)


def add_hand(view: SeatView, state: dealt_state.State, seat: int) -> None:
    view.hand = Cards(state.hands[seat], state.deck.answers)
    view.eden_cards = state.eden_cards(seat)
    round = state.round
    if round is None:
        if seat == state.picker:
            texts = tuple(prompt.text for prompt in state.deck.prompts)
            view.brown_cards = Cards(state.face_up_browns, texts)
    elif not round.shuffled:
        answer = round.answer_by(seat)
        view.handed_in = answer.cards
        view.written = answer.written
    else:
        authors_so_far = [answer.author for answer in round.answers[: round.read]]
        if seat in authors_so_far:
            view.own_answer = authors_so_far.index(seat)
