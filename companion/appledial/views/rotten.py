"""What everyone may know of a game of Rotten Apples."""

from functools import lru_cache
from typing import Any

from appledial.decks.sentence import fill
from appledial.games.rotten import dealt_cards, real_cards
from appledial.views.shapes import (
    AnswerView,
    DealtView,
    JudgedAnswer,
    RottenView,
    SeedView,
    Sentence,
    SteveView,
)
from appledial.wording import announcements as narration

State = real_cards.State | dealt_cards.State

# Every move of a round shows again each sentence that has been read out so far.
_filled = lru_cache(maxsize=16)(fill)


def sentence(
    state: dealt_cards.State, round: dealt_cards.Round, answer: dealt_cards.Answer
) -> Sentence:
    return _filled(state.brown_card(round), tuple(state.deck.answers[c] for c in answer.cards))


def rotten_view(state: State, shared: dict[str, Any]) -> RottenView:
    names = [player.name for player in state.players]
    picker = None if state.ending else names[state.account.picker]
    pickers = [names[round.picker] for round in state.rounds if not round.void]
    headline, help = _words(state, picker) if picker else narration.verdict(state)
    if isinstance(state, dealt_cards.State):
        blanks = state.brown_card(state.round).blanks if state.round else 0
    else:
        blanks = state.blanks
    return RottenView(
        **shared,
        headline=headline,
        help=help,
        points_to_win=state.header.house.brown_cards_to_win,
        phase=state.phase,
        picker=picker,
        pickers=pickers + ([picker] if picker else []),
        blanks=blanks,
        steve=None if state.header.house.no_steve else _steve(state),
        last_round=narration.last_award(state.account),
        dealt=_dealt(state, names) if isinstance(state, dealt_cards.State) else None,
    )


def _steve(state: State) -> SteveView:
    counted = [round for round in state.rounds if not round.void]
    draws, wins = len(counted) + narration.in_round(state), sum(r.steve for r in counted)
    if isinstance(state, real_cards.State) and state.rolls:
        return SteveView(draws, wins, list(state.rolls), state.players[state.neighbour].name)
    return SteveView(draws, wins, [], None)


def _dealt(state: dealt_cards.State, names: list[str]) -> DealtView:
    round, judged = None if state.ending else state.round, state.judged
    asked = sorted(round.playing) if round and not round.shuffled else []
    return DealtView(
        brown_card=fill(state.brown_card(round), []) if round else None,
        waiting_for=[names[seat] for seat in asked if round and not round.answer_of(seat)],
        handed_in=[names[seat] for seat in asked if round and round.answer_of(seat)],
        total=len(round.answers) if round and round.shuffled else 0,
        answers=_read_out(state, round, names) if round else [],
        judged=judged_answers(state, judged) if judged else [],
    )


def _read_out(
    state: dealt_cards.State, round: dealt_cards.Round, names: list[str]
) -> list[AnswerView]:
    return [
        AnswerView(
            sentence(state, round, answer),
            [SeedView(names[seed.seat], seed.kind) for seed in round.seeds if seed.answer == place],
        )
        for place, answer in enumerate(round.answers[: round.read])
    ]


def judged_answers(state: dealt_cards.State, round: dealt_cards.Round) -> list[JudgedAnswer]:
    return [
        JudgedAnswer(
            sentence(state, round, answer),
            None if answer.author is None else state.players[answer.author].name,
            place == round.favoured,
        )
        for place, answer in enumerate(round.answers)
    ]


def _words(state: State, picker: str) -> tuple[str, str]:
    """The headline, and a line of help."""
    house = state.header.house
    goal = f"First to {narration.score(state, house.brown_cards_to_win)} wins."
    steve = "" if house.no_steve else " Picking Steve's random answer scores for the Picker."
    if isinstance(state, real_cards.State):
        if state.phase == "prompt":
            hands = "All refill to 10." if state.rounds else "Deal 10 Green Apples each."
            help = f"{hands} {picker}: look at the top two Brown Cards, play one and read it out."
            return f"{picker} is the Apple Picker", help
        answers = "two answers each, in order" if state.blanks == 2 else "one answer each"
        help = f"Hand in {answers}. {picker} shuffles and reads them while you plant seeds."
        return f"{picker} picks the funniest", help + steve
    if state.phase == "choose":
        return f"{picker} chooses a Brown Card", f"The funniest answer takes the card. {goal}"
    if state.phase == "answer":
        return "Hand in your answers", "Choose on your phone. You can change until the last is in."
    seeds = "Plant seeds on your phone to sway the Picker."
    if state.phase == "read":
        return f"{picker} reads the answers", seeds
    return f"{picker} picks the funniest", seeds + steve
