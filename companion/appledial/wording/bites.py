"""The words for a roll and a bite of Apple Dearie, which are the same with real dials."""

from appledial.games.dearie.box import POINTS
from appledial.games.dearie.scoring import Bite, State, steps
from appledial.wording.game_words import RoundAccount
from appledial_languages import Message, in_a_row, msg, plural, verbatim


def goal(state: State) -> Message:
    house = state.header.house
    return msg(
        "First to {points} wins; {poison} poison and you are out.",
        points=house.points_to_win,
        poison=house.poison_limit,
    )


def help_after_bite(state: State, witch: str) -> Message:
    return in_a_row(goal(state), msg("{name} is the next witch.", name=witch))


def roll_caption(roll: int, reduction: int) -> Message:
    """The caption under the die on a page."""
    if not reduction:
        return _clicks(roll)
    if reduction > roll:
        return msg("{roll} − {reduction} leaves 0 clicks", roll=roll, reduction=reduction)
    return plural(
        "{roll} − {reduction} = {count} click",
        "{roll} − {reduction} = {count} clicks",
        steps(roll, reduction),
        roll=roll,
        reduction=reduction,
    )


def roll_title(roll: int, reduction: int) -> Message:
    """The title beside the die on the dial."""
    if not reduction:
        return _clicks(roll)
    return roll_sum(roll, reduction)


def _clicks(count: int) -> Message:
    # Translators: A click turns the apple by one face.
    return plural("{count} click", "{count} clicks", count)


def roll_sum(roll: int, reduction: int) -> Message:
    if not reduction:
        return verbatim(str(roll))
    if reduction > roll:
        return msg("{roll} - {reduction}: no steps", roll=roll, reduction=reduction)
    return verbatim(f"{roll} - {reduction} = {steps(roll, reduction)}")


def bite_result(state: State, bite: Bite) -> Message:
    """What a bite did to the eater, as a headline."""
    eater = state.players[bite.eater]
    if bite.face != "skull":
        points = POINTS[bite.face]
        return plural("{name} scores {count}", "{name} scores {count}", points, name=eater.name)
    if state.is_out(eater):
        return msg("{name} is out", name=eater.name)
    return msg("{name} is poisoned", name=eater.name)


def describe_bite(account: RoundAccount, bite: Bite, after: State) -> None:
    """End a round's account in the history."""
    eater = after.players[bite.eater]
    name = eater.name
    points = POINTS[bite.face]
    account.face = bite.face
    account.points = points
    if bite.face == "skull" and after.is_out(eater):
        account.result = msg("{name} eats a skull, and is out.", name=name)
    elif bite.face == "skull":
        account.result = msg(
            "{name} eats a skull: poison {poison} of {limit}.",
            name=name,
            poison=eater.poison,
            limit=after.targets["poison"],
        )
    elif eater.points > points:
        account.result = plural(
            "{name} eats and scores {count}, making {total}.",
            "{name} eats and scores {count}, making {total}.",
            points,
            name=name,
            total=eater.points,
        )
    else:
        account.result = plural(
            "{name} eats and scores {count}.", "{name} eats and scores {count}.", points, name=name
        )
