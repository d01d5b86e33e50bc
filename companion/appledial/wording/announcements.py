"""The words for what happens, shared by the dial, the pages and the history. All are public."""

from collections.abc import Sequence

from appledial.games import seats
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS
from appledial.games.rotten import dealt_moves, real_cards, scoring
from appledial.games.rulebook import TITLES, Move, State

NO_UNDO = "Undo cannot take back a roll, a spin, a bite or a card seen. Void the round instead."


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def score(state: State, points: int) -> str:
    return counted(points, "point" if isinstance(state, dearie.State) else "Brown Card")


def sum_of(turn: dearie.Turn) -> str:
    """A roll with its reduction, such as `6 - 2 = 4`."""
    if (turn.roll or 0) < turn.reduction:
        return f"{turn.roll} - {turn.reduction}: no steps"
    return f"{turn.roll} - {turn.reduction} = {turn.steps}" if turn.reduction else str(turn.roll)


def steve_draw(rolls: Sequence[int]) -> str:
    places = [("top", "2nd", "3rd", "4th", "5th", "6th")[roll - 1] for roll in rolls]
    return f"mix in the {' card, then the '.join(places)} card, unseen"


def bite(state: dearie.State, round: dearie.Round) -> str:
    assert round.eaten is not None and round.turn.offered is not None
    eater = state.players[round.turn.offered]
    if round.eaten != "skull":
        return f"{eater.name} scores {POINTS[round.eaten]}"
    return f"{eater.name} is {'poisoned' if state.alive(eater) else 'out'}"


def last_award(kept: scoring.Account) -> str:
    last = kept.rounds[-1] if kept.rounds else None
    if last is None or last.void or last.winner is None:
        return ""
    name = kept.players[last.winner].name
    return f"{name} found Steve and scores." if last.steve else f"{name} takes the Brown Card."


def verdict(state: State) -> tuple[str, str]:
    """Who won a finished game, and why."""
    if state.ending == "stopped":
        return "Game ended", "It was stopped early, so nobody wins."
    if state.ending == "practice":
        return "That's a round!", "It was only practice, so nothing counts."
    if not state.winners:
        return "Nobody wins", "No one is left at the table."
    names = [state.players[seat].name for seat in state.winners]
    headline = f"{names[0]} wins!" if len(names) == 1 else f"{listed(names)} share the win!"
    best = state.players[state.winners[0]]
    if state.ending == "last-standing":
        return headline, "The last one left."
    if state.ending == "points":
        house = state.header.house
        target = house.points_to_win if isinstance(state, dearie.State) else best.points
        return headline, f"First to {score(state, target)}."
    assert isinstance(state, dearie.State)
    level = sum(state.players[seat].points == best.points for seat in state.living)
    tie = " and the least poison" if level > len(names) else ""
    return headline, f"No apples are left: the most points ({best.points}){tie}."


def standings(state: State) -> list[str]:
    """Where a game stands, in lines for a terminal."""
    rounds = counted(sum(not round.void for round in state.rounds), "round")
    lines = [f"{TITLES[state.header.game]}, after {rounds}"]
    width = max(len(player.name) for player in state.players)
    for player in state.players:
        facts = [score(state, player.points)]
        if isinstance(state, dearie.State):
            facts.append(f"{player.poison} poison")
            facts += ["out"] * (player.present and not state.alive(player))
        facts += ["used Eden"] * player.eden_used + ["left"] * (not player.present)
        lines.append(f"  {player.name:{width}}  {', '.join(facts)}")
    if state.ending:
        return [*lines, ": ".join(verdict(state)).replace("!:", "!")]
    if isinstance(state, dearie.State):
        return [*lines, f"{state.players[state.witch].name} is the witch."]
    return [*lines, f"{state.players[state.account.picker].name} is the Apple Picker."]


def announce(before: State, move: Move) -> str | None:
    """What the table is told of a move that is outside the run of play."""
    match move:
        case seats.Join():
            late = in_round(before) and not isinstance(before, real_cards.State)
            return f"{move.player} joins{', and plays from the next round' if late else ''}."
        case seats.Leave():
            return f"{move.player} has left the table."
        case seats.Rename():
            return f"{move.player} is now called {move.to}."
        case seats.Correct():
            return f"Corrected: {move.player} has {listed(_corrections(before, move))}."
        case seats.Void():
            return f"{'This' if in_round(before) else 'The last'} round is void."
        case seats.Stop():
            return "The game was ended."
        case real_cards.Eden():
            return f"Garden of Eden: {move.player} may swap any cards."
        case dealt_moves.Eden():
            return f"{move.player} has been to the Garden of Eden."
        case dealt_moves.Skip():
            return f"{move.player} is skipped this round."
    return None


def in_round(state: State) -> bool:
    return bool(state.blanks if isinstance(state, real_cards.State) else state.round)


def _corrections(state: State, move: seats.Correct) -> list[str]:
    parts = [] if move.points is None else [score(state, move.points)]
    if move.poison is not None:
        parts.append(f"{move.poison} poison")
    if move.eden_used is not None:
        parts.append("used Eden" if move.eden_used else "Eden still to use")
    return parts


def brief(move: Move) -> str:
    """A move that can be undone, in a few words."""
    match move:
        case dearie.Offer():
            return f"the offer to {move.to}"
        case real_cards.Award():
            return f"the award to {move.to}"
        case real_cards.AwardSteve():
            return "the award to Steve"
        case real_cards.Prompt():
            return "the Brown Card"
        case seats.Join():
            return f"{move.player} joining"
        case seats.Leave():
            return f"{move.player} leaving"
        case seats.Rename():
            return f"the name {move.to}"
        case seats.Correct():
            return f"the correction for {move.player}"
        case seats.Void():
            return "voiding the round"
        case seats.Stop():
            return "ending the game"
    return f"the {move.__struct_config__.tag}"
