"""The words for where any game stands, and for how it ended."""

from appledial.games.interface import Reveal
from appledial.games.rulebook import State
from appledial.games.seats import Player
from appledial.wording.by_game import WORDS
from appledial_languages import Message, msg
from appledial_languages.grammar import listed


def headline(state: State, showing: Reveal) -> tuple[Message, Message]:
    """Whose turn it is and a line of help or, once the game is over, the verdict."""
    if state.ending:
        return verdict(state)
    return WORDS[state.header.game].headline(state, showing)


def verdict(state: State) -> tuple[Message, Message]:
    """Who won a finished game, and why."""
    if state.ending == "stopped":
        return msg("Game ended"), msg("It was stopped early, so nobody wins.")
    if state.ending == "practice":
        return msg("That's a round!"), msg("It was only practice, so nothing counts.")
    if state.header.practice:
        return msg("Practice is over"), msg("Too few players are left to finish the round.")
    if not state.has_begun:
        return msg("Nobody wins"), msg("The game ended before any round was played.")
    names = [state.players[seat].name for seat in state.winners]
    if not names:
        return msg("Nobody wins"), msg("No one is left at the table.")
    who = msg("{name} wins!", name=names[0])
    if len(names) > 1:
        who = msg("{names} share the win!", names=listed(names))
    if state.ending == "last-standing":
        return who, msg("The last one left.")
    return who, WORDS[state.header.game].why_won(state)


def standings(state: State) -> list[str]:
    """Where a game stands, in lines for a terminal, which is always in English."""
    words = WORDS[state.header.game]
    rounds = sum(1 for round in state.rounds if not round.void)
    if rounds == 1:
        lines = [f"{words.title}, after 1 round"]
    else:
        lines = [f"{words.title}, after {rounds} rounds"]
    width = max(len(player.name) for player in state.players)
    for player in state.players:
        lines.append(f"  {player.name:{width}}  {_score_and_status(state, player)}")
    if not state.ending:
        lines.append(str(words.new_leader(state.players[state.leader].name).news))
        return lines
    who, why = verdict(state)
    if state.winners or state.ending == "practice":  # These headlines are exclamations.
        lines.append(f"{who!s} {why!s}")
    else:
        lines.append(f"{who!s}: {why!s}")
    return lines


def _score_and_status(state: State, player: Player) -> str:
    facts = [str(WORDS[state.header.game].points(player.points))]
    if "poison" in state.targets:
        facts.append(f"{player.poison} poison")
    if player.present and state.is_out(player):
        facts.append("out")
    if player.eden_used:
        facts.append("used Eden")
    if not player.present:
        facts.append("left")
    return ", ".join(facts)
