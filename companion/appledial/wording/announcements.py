"""The words for a move that interrupts play, such as a join, a correction, a void or a skip.

Such a move is confirmed beforehand, announced afterwards, and named if it is undone. The question
and the announcement both list the move's consequences. Those are found by comparing the states
before and after it, so this module needs to know no rule, and cannot leave one out.

In the templates here, `{move}` stands for the move. A question may also use `{round}`, the number
of the round that a void cancels, and `{to}`, the player to whom a `Give` gives a round.
"""

from collections.abc import Iterator

from msgspec import Struct

from appledial.games import seats
from appledial.games.names import STEVE
from appledial.games.rotten.scoring import Give
from appledial.games.rulebook import Move, State
from appledial.wording.by_game import WORDS
from appledial.wording.game_words import Question
from appledial.wording.notices import LEFT
from appledial.wording.phrases import counted, listed

# Asking beforehand.

_QUESTIONS: dict[type, Question] = {
    seats.Leave: Question(
        "Leave the table", "{move.player} leaves?", "{move.player} can come back to the same score."
    ),
    seats.Join: Question("Play on with {move.player}", "Play on with {move.player}?", ""),
    Give: Question("Give it to {to}", "Round {move.round} to {to}?", ""),
    seats.Correct: Question("Correct it", "Correct {move.player}?", ""),
    seats.Void: Question("Void round {round}", "Void round {round}?", ""),
    seats.Stop: Question("End the game", "End the game?", "Nobody will win it."),
}


def question_for(before: State, move: Move, after: State) -> Question:
    """The question that confirms a move, with what the move would cost."""
    template = _QUESTIONS.get(type(move))
    if template is None:
        template = WORDS[before.header.game].questions[type(move)]
    facts: dict[str, object] = {"move": move, "round": len(after.rounds)}
    if isinstance(move, Give):
        facts["to"] = _given_to(move)

    warnings = [consequence.warning for consequence in _consequences(before, move, after)]
    usual_cost = template.cost.format_map(facts)
    # A template's cost, such as "Ana can come back to the same score", assumes a person and a game
    # that goes on. So it is dropped for a bot, and for a finished game if there are warnings.
    about_a_bot = any(player.bot and _is_about(move, player) for player in after.players)
    if about_a_bot or (after.ending and warnings):
        usual_cost = ""
    return Question(
        label=template.label.format_map(facts),
        title=template.title.format_map(facts),
        cost=" ".join([*warnings, usual_cost]).strip(),
    )


def reopening_note(brought_back: list[str], unseated: list[str]) -> str:
    """What reopening a finished game does to the line-up.

    The game gets its own players back, whoever has come or gone since it ended.
    """
    sentences = []
    if brought_back:
        sentences.append(f"That seats {listed(brought_back)} again.")
    if unseated:
        sentences.append(f"{listed(unseated)} must join again.")
    return " ".join(sentences)


# Announcing afterwards.

_ANNOUNCEMENTS: dict[type, str] = {
    seats.Leave: LEFT.format("{move.player}"),
    seats.Rename: "{move.player} is now called {move.to}.",
    seats.Stop: "The game was ended.",
}


def announce(before: State, move: Move, after: State) -> str:
    """What the table is told of a move. Empty for an ordinary move of play."""
    sentences = []
    match move:
        case seats.Join():
            sentences.append(_announce_arrival(after, move.player))
        case Give():
            sentences.append(f"Corrected: round {move.round} goes to {_given_to(move)}.")
        case seats.Correct():
            scores = listed(_corrected_scores(before, move))
            sentences.append(f"Corrected: {move.player} has {scores}.")
        case seats.Void():
            pass  # Its first consequence says which round is void.
        case _:
            template = _ANNOUNCEMENTS.get(type(move))
            if template is None:
                template = WORDS[before.header.game].announcements.get(type(move))
            if template is None:
                return ""
            sentences.append(template.format(move=move))
    for consequence in _consequences(before, move, after):
        if consequence.news:
            sentences.append(consequence.news)
    return " ".join(sentences)


def _announce_arrival(state: State, name: str) -> str:
    seat = seats.seat_of(state.players, name)
    if state.ending or not state.is_watching(seat):
        return f"{name} joins."
    if state.players[seat].points >= state.targets["points"] and not state.header.practice:
        return f"{name} is back with enough to win, so this round is the last."
    return f"{name} joins, and plays from the next round."


def _corrected_scores(state: State, move: seats.Correct) -> list[str]:
    scores = []
    if move.points is not None:
        scores.append(counted(move.points, WORDS[state.header.game].point))
    if move.poison is not None:
        scores.append(f"{move.poison} poison")
    if move.eden_used is True:
        scores.append("used Eden")
    elif move.eden_used is False:
        scores.append("Eden still to use")
    return scores


def _given_to(move: Give) -> str:
    return move.to or STEVE


# Undoing.

UNDONE = "Undone: {}."
UNDO_HALF_BITE = "saying that {} ate?"
NO_UNDO = (
    "Undo cannot take back a witch's roll, a spin, a bite, a bot's offer or a card seen."
    " A correction mends a score or gives Eden back, and a void cancels a round."
)
_UNDO_NAMES: dict[type, str] = {
    seats.Join: "{move.player} joining",
    seats.Leave: "{move.player} leaving",
    seats.Rename: "the name {move.to}",
    seats.Correct: "the correction for {move.player}",
    Give: "the correction of round {move.round}",
    seats.Void: "voiding the round",
    seats.Stop: "ending the game",
}


def name_for_undo(state: State, move: Move) -> str:
    """A few words that name a move for an undo, such as "the offer to Ben"."""
    templates = _UNDO_NAMES | WORDS[state.header.game].undo_names
    if type(move) in templates:
        return templates[type(move)].format(move=move)
    return f"the {move.__struct_config__.tag}"


# A move's consequences.


class _Consequence(Struct, frozen=True):
    warning: str
    """The sentence for the question, in the future tense."""
    news: str
    """The sentence for the announcement. Empty if the table is not told."""


def _consequences(before: State, move: Move, after: State) -> Iterator[_Consequence]:
    """All that a move brings about besides itself: for the round, each player, and the game."""
    # Of the moves that interrupt play, only a `Give` changes the rounds without voiding one.
    voided = after.rounds != before.rounds and not isinstance(move, Give)
    if voided:
        number = len(after.rounds)
        yield _Consequence(f"Round {number} will be void.", f"Round {number} is void.")

    for seat, old in enumerate(before.players):
        new = after.players[seat]
        if old != new or _is_about(move, new):
            yield from _score_changes(before, move, after, seat)
            yield from _status_changes(before, after, seat)

    if after.ending:
        yield from _result_changes(before, move, after)
        return
    if before.ending:
        yield _Consequence("The game will go on.", "The game goes on.")
    leader = after.players[after.leader]
    if (voided or after.leader != before.leader) and not _is_about(move, leader):
        role = WORDS[before.header.game].leader
        yield _Consequence(f"{leader.name} will be {role}.", f"{leader.name} is {role}.")


def _is_about(move: Move, player: seats.Player) -> bool:
    """Whether the move has a `player` field, and it names this player."""
    return getattr(move, "player", None) == player.name


def _score_changes(before: State, move: Move, after: State, seat: int) -> Iterator[_Consequence]:
    """A player's new score, after a void or after a round is given to someone else."""
    player = after.players[seat]
    name = player.name
    score = counted(player.points, WORDS[before.header.game].point)
    if isinstance(move, seats.Void):
        if player.poison != before.players[seat].poison:  # The voided bite was a skull.
            score = f"{player.poison} poison"
        yield _Consequence(f"{name} will go back to {score}.", f"{name} goes back to {score}.")
    elif isinstance(move, Give):
        yield _Consequence(f"{name} will have {score}.", f"{name} has {score}.")


def _status_changes(before: State, after: State, seat: int) -> Iterator[_Consequence]:
    """Whether a player is put out, brought back in, or made to sit out a round."""
    old = before.players[seat]
    new = after.players[seat]
    name = new.name
    if not old.present:  # A player who comes back is covered by `_announce_arrival`.
        return
    if new.present and before.alive(old) != after.alive(new):
        if after.alive(new):
            yield _Consequence(f"{name} will be back in.", f"{name} is back in.")
        else:
            yield _Consequence(f"{name} will be out.", f"{name} is out.")
        return

    # To watch is to be in the game, but to have no part in the round.
    starts_watching = after.is_watching(seat) and not before.is_watching(seat)
    if starts_watching and after.in_round:
        has_answered = before.phase == "answer" and seat not in before.awaited
        if has_answered:
            yield _Consequence(f"{name} will withdraw an answer, and sit this round out.", "")
        else:
            yield _Consequence(f"{name} will sit this round out.", "")
    elif starts_watching and new.present and not after.ending:
        number = len(after.rounds) + 1
        yield _Consequence(
            f"{name} will sit round {number} out.", f"{name} sits round {number} out."
        )


def _result_changes(before: State, move: Move, after: State) -> Iterator[_Consequence]:
    """What a move does to the result of a game that is over after it."""
    if after.winners != before.winners:
        if after.winners:
            who = listed([after.players[seat].name for seat in after.winners])
            yield _Consequence(f"The game will go to {who}.", f"The game goes to {who}.")
        else:
            yield _Consequence("Nobody will win the game.", "Nobody wins the game.")
    elif not before.ending and not isinstance(move, seats.Stop):
        yield _Consequence("The game will end.", "The game ends.")
