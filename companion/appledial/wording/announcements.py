"""What is said of any game: where it stands, how it ended, and the moves that mend it."""

from appledial.games import seats
from appledial.games.interface import Showing
from appledial.games.rulebook import Move, State
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import counted, listed

NO_UNDO = "Undo cannot take back a roll, a spin, a bite or a card seen. Void the round instead."
MOVED = {"dial": "Play has moved to the dial.", "screen": "Play has moved to the screen."}
UNDID = "Undone: {}."
NEW_PHONE = "{} has a new phone."
JOIN_AGAIN = "{} must join again."

_ANNOUNCED: dict[type, str] = {
    seats.Leave: "{move.player} has left the table.",
    seats.Rename: "{move.player} is now called {move.to}.",
    seats.Stop: "The game was ended.",
}
_UNDONE: dict[type, str] = {
    seats.Join: "{move.player} joining",
    seats.Leave: "{move.player} leaving",
    seats.Rename: "the name {move.to}",
    seats.Correct: "the correction for {move.player}",
    seats.Void: "voiding the round",
    seats.Stop: "ending the game",
}


def headline(state: State, showing: Showing) -> tuple[str, str]:
    """Whose turn it is and a line of help, or the verdict."""
    return verdict(state) if state.ending else WORDS[state.header.game].headline(state, showing)


def verdict(state: State) -> tuple[str, str]:
    """Who won a finished game, and why."""
    if state.ending == "stopped":
        return "Game ended", "It was stopped early, so nobody wins."
    if state.ending == "practice":
        return "That's a round!", "It was only practice, so nothing counts."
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


def announce(before: State, move: Move, after: State) -> str:
    """What the table is told of a move. Nothing, if it is in the run of play."""
    match move:
        case seats.Join():
            late = after.watching(seats.seat_of(after.players, move.player))
            return f"{move.player} joins{', and plays from the next round' if late else ''}."
        case seats.Correct():
            return f"Corrected: {move.player} has {listed(_corrections(before, move))}."
        case seats.Void():
            return f"{round_to_void(before)} is void."
    return (_ANNOUNCED | WORDS[before.header.game].announced).get(type(move), "").format(move=move)


def round_to_void(state: State) -> str:
    return "This round" if state.in_round else "The last round"


def _corrections(state: State, move: seats.Correct) -> list[str]:
    parts = [] if move.points is None else [counted(move.points, WORDS[state.header.game].point)]
    if move.poison is not None:
        parts.append(f"{move.poison} poison")
    if move.eden_used is not None:
        parts.append("used Eden" if move.eden_used else "Eden still to use")
    return parts


def brief(state: State, move: Move) -> str:
    """A move that can be undone, in a few words."""
    known = _UNDONE | WORDS[state.header.game].undone
    return known.get(type(move), f"the {move.__struct_config__.tag}").format(move=move)
