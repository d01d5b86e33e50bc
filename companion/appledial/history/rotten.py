"""What the history counts and tells of Rotten Apples."""

from collections.abc import Iterator

from appledial.decks.sentence import fill
from appledial.games.rotten import dealt_cards, real_cards, scoring
from appledial.history.chapter import Chapter, Event
from appledial.wording import rotten as words

GAMES, WINS = "rotten-games", "rotten-wins"

State = real_cards.State | dealt_cards.State


def open_chapter(state: State) -> Chapter:
    picker = state.players[state.picker].name
    if isinstance(state, dealt_cards.State) and state.round:
        return Chapter(words.played(picker), brown_card=fill(state.brown_card(state.round), ()))
    return Chapter(words.played(picker, state.blanks))


def tell(chapter: Chapter, before: State, move: object, after: State) -> None:
    if not after.in_round:
        round = after.rounds[-1]
        chapter.steve, chapter.result = round.steve, words.awarded(after, round)
        chapter.answers = after.judged_answers if isinstance(after, dealt_cards.State) else ()


def events(state: scoring.State) -> Iterator[Event]:
    for round in state.rounds:
        if round.void:
            continue
        if not state.header.house.no_steve:
            yield "steve-hunts", round.picker, None
        if round.steve:
            yield "steve-found", round.picker, None
        else:
            yield "favoured", round.picker, round.winner
