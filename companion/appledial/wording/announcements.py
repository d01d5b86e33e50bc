"""The words for a move that interrupts play, such as a join, a correction, a void or a skip.

Such a move is confirmed beforehand, announced afterwards, and named if it is undone. The question
and the announcement both list the move's consequences, which `consequences.py` finds.
"""

from msgspec.structs import replace

from appledial.games import seats
from appledial.games.names import STEVE
from appledial.games.rotten.scoring import Give
from appledial.games.rulebook import Move, State
from appledial.wording import notices
from appledial.wording.by_game import WORDS
from appledial.wording.consequences import consequences, is_about, new_poison
from appledial.wording.game_words import Question, Undoing
from appledial_languages import NOTHING, Message, in_a_row, msg, plural
from appledial_languages.grammar import listed

# Asking beforehand.


def question_for(before: State, move: Move, after: State) -> Question:
    """The question that confirms a move, with what the move would cost."""
    question = _usual_question(move, after)
    warnings = [consequence.warning for consequence in consequences(before, move, after)]
    # The usual cost, such as "Ana can come back to the same score", assumes a person and a game
    # that goes on. So it is dropped for a bot, and for a finished game if there are warnings.
    about_a_bot = any(player.bot and is_about(move, player) for player in after.players)
    if about_a_bot or (after.ending and warnings):
        return replace(question, cost=in_a_row(*warnings))
    return replace(question, cost=in_a_row(*warnings, question.cost))


def _usual_question(move: Move, after: State) -> Question:
    match move:
        case seats.Leave(player=name):
            cost = msg("{name} can come back to the same score.", name=name)
            return Question(msg("Leave the table"), msg("{name} leaves?", name=name), cost)
        case seats.Join(player=name):
            label = msg("Play on with {name}", name=name)
            return Question(label, msg("Play on with {name}?", name=name), NOTHING)
        case Give():
            name = _given_to(move)
            title = msg("Round {round} to {name}?", round=move.round, name=name)
            return Question(msg("Give it to {name}", name=name), title, NOTHING)
        case seats.Correct(player=name):
            return Question(msg("Correct it"), msg("Correct {name}?", name=name), NOTHING)
        case seats.Void():
            round = len(after.rounds)
            label = msg("Void round {round}", round=round)
            return Question(label, msg("Void round {round}?", round=round), NOTHING)
        case seats.Stop():
            return Question(msg("End the game"), msg("End the game?"), msg("Nobody will win it."))
    question = WORDS[after.header.game].question(move)
    assert question is not None
    return question


def reopening_note(brought_back: list[str], unseated: list[str]) -> Message:
    """What reopening a finished game does to the line-up.

    The game gets its own players back, whoever has come or gone since it ended.
    """
    sentences = []
    if brought_back:
        sentences.append(msg("That seats {names} again.", names=listed(brought_back)))
    if unseated:
        must_join = plural(
            "{names} must join again.",
            "{names} must join again.",
            len(unseated),
            names=listed(unseated),
        )
        sentences.append(must_join)
    return in_a_row(*sentences)


# Announcing afterwards.


def announce(before: State, move: Move, after: State) -> Message:
    """What the table is told of a move. Empty for an ordinary move of play."""
    opening = _announce_move(move, after)
    # A void needs no opening, since its first consequence says which round is void.
    if not opening and not isinstance(move, seats.Void):
        return NOTHING
    return in_a_row(opening, *(each.news for each in consequences(before, move, after)))


def _announce_move(move: Move, after: State) -> Message:
    match move:
        case seats.Join():
            return _announce_arrival(after, move.player)
        case seats.Leave():
            return notices.left(move.player)
        case seats.Rename():
            return msg("{old} is now called {new}.", old=move.player, new=move.to)
        case seats.Stop():
            return msg("The game was ended.")
        case Give():
            name = _given_to(move)
            return msg("Corrected: round {round} goes to {name}.", round=move.round, name=name)
        case seats.Correct():
            # Translators: {scores} is one or more sentences, such as "Ana has 3 points."
            return msg("Corrected: {scores}", scores=_corrected_scores(after, move))
    return WORDS[after.header.game].announcement(move)


def _announce_arrival(state: State, name: str) -> Message:
    seat = seats.seat_of(state.players, name)
    if state.ending or not state.is_watching(seat):
        return msg("{name} joins.", name=name)
    if state.players[seat].points >= state.targets["points"] and not state.header.practice:
        return msg("{name} is back with enough to win, so this round is the last.", name=name)
    return msg("{name} joins, and plays from the next round.", name=name)


def _corrected_scores(state: State, move: seats.Correct) -> Message:
    name = move.player
    scores = []
    if move.points is not None:
        scores.append(WORDS[state.header.game].new_points(name, move.points).news)
    if move.poison is not None:
        scores.append(new_poison(name, move.poison))
    if move.eden_used is True:
        scores.append(msg("{name} has used Eden.", name=name))
    elif move.eden_used is False:
        scores.append(msg("{name} has Eden still to use.", name=name))
    return in_a_row(*scores)


def _given_to(move: Give) -> str:
    return move.to or STEVE


# Undoing.

NO_UNDO = msg(
    "Undo cannot take back a witch's roll, a spin, a bite, a bot's offer or a card seen."
    " A correction mends a score or gives Eden back, and a void cancels a round."
)


def undo_half_bite(eater: str) -> Message:
    """The question before the table forgets who ate, while it still asks for the face."""
    return msg("Undo saying that {name} ate?", name=eater)


def undoing(state: State, move: Move) -> Undoing:
    """The whole question before this move is undone, and the announcement afterwards."""
    match move:
        case seats.Join(player=name):
            question = msg("Undo {name} joining?", name=name)
            return Undoing(question, msg("Undone: {name} joining.", name=name))
        case seats.Leave(player=name):
            question = msg("Undo {name} leaving?", name=name)
            return Undoing(question, msg("Undone: {name} leaving.", name=name))
        case seats.Rename(to=name):
            question = msg("Undo the name {name}?", name=name)
            return Undoing(question, msg("Undone: the name {name}.", name=name))
        case seats.Correct(player=name):
            question = msg("Undo the correction for {name}?", name=name)
            return Undoing(question, msg("Undone: the correction for {name}.", name=name))
        case Give(round=round):
            question = msg("Undo the correction of round {round}?", round=round)
            return Undoing(question, msg("Undone: the correction of round {round}.", round=round))
        case seats.Void():
            return Undoing(msg("Undo voiding the round?"), msg("Undone: voiding the round."))
        case seats.Stop():
            return Undoing(msg("Undo ending the game?"), msg("Undone: ending the game."))
    if words := WORDS[state.header.game].undoing(move):
        return words
    return Undoing(msg("Undo the last move?"), msg("Undone: the last move."))
