"""What is said of any game: where it stands, and how it ended."""

from appledial.games.interface import Showing
from appledial.games.rulebook import State
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import counted, listed


def headline(state: State, showing: Showing) -> tuple[str, str]:
    """Whose turn it is and a line of help, or the verdict."""
    return verdict(state) if state.ending else WORDS[state.header.game].headline(state, showing)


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
    if not state.winners:
        return "Nobody wins", "No one is left at the table."
    names = [state.players[seat].name for seat in state.winners]
    who = f"{names[0]} wins!" if len(names) == 1 else f"{listed(names)} share the win!"
    if state.ending == "last-standing":
        return who, "The last one left."
    return who, WORDS[state.header.game].why_won(state)


def standings(state: State) -> list[str]:
    """Where a game stands, in lines for a terminal."""
    words = WORDS[state.header.game]
    rounds = counted(sum(not round.void for round in state.rounds), "round")
    lines = [f"{words.title}, after {rounds}"]
    width = max(len(player.name) for player in state.players)
    for player in state.players:
        facts = [counted(player.points, words.point)]
        facts += [f"{player.poison} poison"] * ("poison" in state.targets)
        facts += ["out"] * (player.present and not state.alive(player))
        facts += ["used Eden"] * player.eden_used + ["left"] * (not player.present)
        lines.append(f"  {player.name:{width}}  {', '.join(facts)}")
    if state.ending:
        return [*lines, ": ".join(verdict(state)).replace("!:", "!")]
    return [*lines, f"{state.players[state.leader].name} is {words.leader}."]
