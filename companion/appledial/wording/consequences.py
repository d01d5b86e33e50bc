"""All that a move brings about besides itself, in words.

Consequences are found by comparing the states before and after the move, so this module needs to
know no rule, and cannot leave one out.
"""

from collections.abc import Iterator

from appledial.games import seats
from appledial.games.rotten.scoring import Give
from appledial.games.rulebook import Move, State
from appledial.wording.by_game import WORDS
from appledial.wording.game_words import Consequence
from appledial_languages import Message, msg, plural
from appledial_languages.grammar import listed


def consequences(before: State, move: Move, after: State) -> Iterator[Consequence]:
    """What changes for the round, then for each player, and then for the game."""
    # Of the moves that interrupt play, only a `Give` changes the rounds without voiding one.
    voided = after.rounds != before.rounds and not isinstance(move, Give)
    if voided:
        round = len(after.rounds)
        yield Consequence(
            msg("Round {round} will be void.", round=round),
            msg("Round {round} is void.", round=round),
        )

    for seat, old in enumerate(before.players):
        new = after.players[seat]
        if old != new or is_about(move, new):
            yield from _score_changes(before, move, after, seat)
            yield from _status_changes(before, after, seat)

    if after.ending:
        yield from _result_changes(before, move, after)
        return
    if before.ending:
        yield Consequence(msg("The game will go on."), msg("The game goes on."))
    leader = after.players[after.leader]
    if (voided or after.leader != before.leader) and not is_about(move, leader):
        yield WORDS[before.header.game].new_leader(leader.name)


def is_about(move: Move, player: seats.Player) -> bool:
    """Whether the move has a `player` field, and it names this player."""
    return getattr(move, "player", None) == player.name


def new_poison(name: str, poison: int) -> Message:
    return plural("{name} has {count} poison.", "{name} has {count} poison.", poison, name=name)


def _score_changes(before: State, move: Move, after: State, seat: int) -> Iterator[Consequence]:
    """A player's new score, after a void or after a round is given to someone else."""
    words = WORDS[before.header.game]
    player = after.players[seat]
    if isinstance(move, Give):
        yield words.new_points(player.name, player.points)
    elif isinstance(move, seats.Void) and player.poison != before.players[seat].poison:
        yield _poison_taken_back(player.name, player.poison)
    elif isinstance(move, seats.Void):
        yield words.points_taken_back(player.name, player.points)


def _poison_taken_back(name: str, poison: int) -> Consequence:
    return Consequence(
        plural(
            "{name} will go back to {count} poison.",
            "{name} will go back to {count} poison.",
            poison,
            name=name,
        ),
        plural(
            "{name} goes back to {count} poison.",
            "{name} goes back to {count} poison.",
            poison,
            name=name,
        ),
    )


def _status_changes(before: State, after: State, seat: int) -> Iterator[Consequence]:
    """Whether a player is put out, brought back in, or made to sit out a round."""
    old = before.players[seat]
    new = after.players[seat]
    name = new.name
    if not old.present:  # A player who comes back is covered by the announcement of an arrival.
        return
    if new.present and before.alive(old) != after.alive(new):
        if after.alive(new):
            warning = msg("{name} will be back in.", name=name)
            yield Consequence(warning, msg("{name} is back in.", name=name))
        else:
            warning = msg("{name} will be out.", name=name)
            yield Consequence(warning, msg("{name} is out.", name=name))
        return

    # To watch is to be in the game, but to have no part in the round.
    starts_watching = after.is_watching(seat) and not before.is_watching(seat)
    if starts_watching and after.in_round:
        has_answered = before.phase == "answer" and seat not in before.awaited
        if has_answered:
            warning = msg("{name} will withdraw an answer, and sit this round out.", name=name)
            yield Consequence(warning)
        else:
            yield Consequence(msg("{name} will sit this round out.", name=name))
    elif starts_watching and new.present and not after.ending:
        round = len(after.rounds) + 1
        yield Consequence(
            msg("{name} will sit round {round} out.", name=name, round=round),
            msg("{name} sits round {round} out.", name=name, round=round),
        )


def _result_changes(before: State, move: Move, after: State) -> Iterator[Consequence]:
    """What a move does to the result of a game that is over after it."""
    if after.winners != before.winners:
        if after.winners:
            names = listed(after.players[seat].name for seat in after.winners)
            yield Consequence(
                msg("The game will go to {names}.", names=names),
                msg("The game goes to {names}.", names=names),
            )
        else:
            yield Consequence(msg("Nobody will win the game."), msg("Nobody wins the game."))
    elif not before.ending and not isinstance(move, seats.Stop):
        yield Consequence(msg("The game will end."), msg("The game ends."))
