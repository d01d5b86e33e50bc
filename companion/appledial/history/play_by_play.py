"""A finished game told round by round, for its page in the history.

The rounds tell only what the whole table learned in play. They never give a face other than the
eaten one, a direction, a hand, the Brown Card that was not played, or the answers of a round that
was not judged. They call people by the names that they had at the time.

The page also has the game's story, as the table was shown it at the end. A story gives away a
little more: the faces that players passed up, on apples that were then eaten.
"""

from collections.abc import Sequence

from msgspec import Struct

from appledial.games import rulebook
from appledial.games.rotten import scoring
from appledial.games.seats import Players
from appledial.history.story import story
from appledial.wording.announcements import announce
from appledial.wording.by_game import WORDS
from appledial.wording.game_words import Line, RoundAccount
from appledial.wording.rotten import correct_account
from appledial.wording.story import Story


class PlayByPlay(Struct):
    beforehand: list[Line]
    """Interruptions, such as arrivals, that came before the first round."""
    rounds: list[RoundAccount]
    renamed: list[dict[str, str]]
    """For each round, maps a name that changed later to that player's name at the game's end."""
    story: Story


def play_by_play(header: rulebook.Header, moves: Sequence[rulebook.Move]) -> PlayByPlay:
    words = WORDS[header.game]
    beforehand: list[Line] = []
    accounts: list[RoundAccount] = []
    players_in_round: dict[int, Players] = {}
    state = rulebook.start(header)
    for move in moves:
        before = state
        state = rulebook.apply(before, move)
        if isinstance(move, scoring.Give) and isinstance(state, scoring.State):
            correct_account(accounts[move.round - 1], move, state)
        if announcement := announce(before, move, state):  # Only an interruption is announced.
            line = Line(announcement, interruption=True)
            if not accounts:
                beforehand.append(line)
            elif before.in_round:
                accounts[-1].lines.append(line)
            else:
                accounts[-1].afterwards.append(line)
        elif before.in_round:
            words.add_to_account(accounts[-1], before, move, state)
            players_in_round[len(accounts) - 1] = state.players
        elif state.in_round:  # This move began a round.
            accounts.append(words.start_account(state))
        elif len(state.rounds) > len(before.rounds):  # This one move was the whole round.
            accounts.append(words.start_account(before))
            words.add_to_account(accounts[-1], before, move, state)

    void_flags = [round.void for round in state.rounds]
    # A game that ended in mid-round has one more account than it has finished rounds.
    for account, is_void in zip(accounts, void_flags, strict=False):
        account.void = is_void
    renamed = [
        _renamed(players_in_round.get(index, ()), state.players) for index in range(len(accounts))
    ]
    return PlayByPlay(beforehand, accounts, renamed, story(header, moves, state))


def _renamed(earlier: Players, later: Players) -> dict[str, str]:
    """The old and the new name of each seat whose name has changed."""
    same_seats = zip(earlier, later, strict=False)
    return {old.name: new.name for old, new in same_seats if old.name != new.name}
