"""The words for where any game stands, and for how it ended."""

from appledial.games.interface import Reveal
from appledial.games.rulebook import State
from appledial.games.seats import Player
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import counted, listed


def headline(state: State, showing: Reveal) -> tuple[str, str]:
    """Whose turn it is and a line of help or, once the game is over, the verdict."""
    if state.ending:
        return verdict(state)
    return WORDS[state.header.game].headline(state, showing)


def verdict(state: State) -> tuple[str, str]:
    """Who won a finished game, and why."""
    if state.ending == "stopped":
        return "Game ended", "It was stopped early, so nobody wins."
    if state.ending == "practice":
        return "That's a round!", "It was only practice, so nothing counts."
    if state.header.practice:
        return "Practice is over", "Too few players are left to finish the round."
    if not state.has_begun:
        return "Nobody wins", "The game ended before any round was played."
    names = [state.players[seat].name for seat in state.winners]
    if not names:
        return "Nobody wins", "No one is left at the table."
    who = f"{names[0]} wins!"
    if len(names) > 1:
        who = f"{listed(names)} share the win!"
    if state.ending == "last-standing":
        return who, "The last one left."
    return who, WORDS[state.header.game].why_won(state)


def standings(state: State) -> list[str]:
    """Where a game stands, in lines for a terminal."""
    words = WORDS[state.header.game]
    rounds = sum(1 for round in state.rounds if not round.void)
    lines = [f"{words.title}, after {counted(rounds, 'round')}"]
    width = max(len(player.name) for player in state.players)
    for player in state.players:
        lines.append(f"  {player.name:{width}}  {_score_and_status(state, player)}")
    if state.ending:
        who, why = verdict(state)
        if who.endswith("!"):
            lines.append(f"{who} {why}")
        else:
            lines.append(f"{who}: {why}")
    else:
        lines.append(f"{state.players[state.leader].name} is {words.leader}.")
    return lines


def _score_and_status(state: State, player: Player) -> str:
    facts = [counted(player.points, WORDS[state.header.game].point)]
    if "poison" in state.targets:
        facts.append(f"{player.poison} poison")
    if player.present and state.is_out(player):
        facts.append("out")
    if player.eden_used:
        facts.append("used Eden")
    if not player.present:
        facts.append("left")
    return ", ".join(facts)
