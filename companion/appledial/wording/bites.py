"""The words for a roll and a bite of Apple Dearie, which are the same with real dials."""

from appledial.games.dearie.box import POINTS
from appledial.games.dearie.scoring import Bite, State, steps
from appledial.wording.game_words import RoundAccount
from appledial.wording.phrases import counted


def goal(state: State) -> str:
    house = state.header.house
    return f"First to {house.points_to_win} wins; {house.poison_limit} poison and you are out."


def roll_caption(roll: int, reduction: int) -> str:
    """The caption under the die on a page."""
    clicks = counted(steps(roll, reduction), "click")
    if not reduction:
        return clicks
    if reduction > roll:
        return f"{roll} − {reduction} leaves {clicks}"
    return f"{roll} − {reduction} = {clicks}"


def roll_title(roll: int, reduction: int) -> str:
    """The title beside the die on the dial."""
    if not reduction:
        return counted(roll, "click")
    return roll_sum(roll, reduction)


def roll_sum(roll: int, reduction: int) -> str:
    if not reduction:
        return str(roll)
    if reduction > roll:
        return f"{roll} - {reduction}: no steps"
    return f"{roll} - {reduction} = {steps(roll, reduction)}"


def bite_result(state: State, bite: Bite) -> str:
    """What a bite did to the eater."""
    eater = state.players[bite.eater]
    if bite.face != "skull":
        return f"{eater.name} scores {POINTS[bite.face]}"
    if state.is_out(eater):
        return f"{eater.name} is out"
    return f"{eater.name} is poisoned"


def describe_bite(account: RoundAccount, who: str, bite: Bite, after: State) -> None:
    """End a round's account in the history. `who` is the subject of its last sentence."""
    eater = after.players[bite.eater]
    points = POINTS[bite.face]
    account.face = bite.face
    account.points = points
    if bite.face == "skull" and after.is_out(eater):
        account.result = f"{who} eats a skull, and is out."
    elif bite.face == "skull":
        account.result = f"{who} eats a skull: poison {eater.poison} of {after.targets['poison']}."
    elif eater.points > points:
        account.result = f"{who} eats and scores {points}, making {eater.points}."
    else:
        account.result = f"{who} eats and scores {points}."
