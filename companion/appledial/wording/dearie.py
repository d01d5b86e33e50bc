"""The words for Apple Dearie: on the pages, in the history and in the lobby."""

from appledial.games.dearie import rules
from appledial.games.dearie.box import Kind
from appledial.games.dearie.real_dials import DIALS, Bite, NoApples
from appledial.games.dearie.real_dials import State as RealDialsState
from appledial.games.dearie.rules import State, Turn
from appledial.games.dearie.scoring import Roll
from appledial.games.house import House
from appledial.games.interface import Reveal
from appledial.games.seats import MAX_PLAYERS
from appledial.wording import real_dials
from appledial.wording.bites import bite_result, describe_bite, goal, help_after_bite
from appledial.wording.game_words import (
    Consequence,
    GameWords,
    HouseRule,
    Line,
    RoundAccount,
    Undoing,
    WayToPlay,
    WhyFirst,
)
from appledial_languages import NOTHING, Message, in_a_row, msg, plural

# The pages.


def _headline(state: State | RealDialsState, showing: Reveal) -> tuple[Message, Message]:
    if isinstance(state, RealDialsState):
        return real_dials.headline(state)
    witch = state.players[state.witch].name
    if showing == "bite":
        return bite_result(state, state.rounds[-1]), help_after_bite(state, witch)
    if state.round is None:
        help = in_a_row(msg("Someone else will eat it."), goal(state))
        return msg("{name} picks an apple", name=witch), help
    if state.phase == "roll":
        help = msg("The die says how many faces the apple turns.")
        if reduction := rules.reduction(state.round):
            help = in_a_row(help, passes_take_off(reduction))
        return msg("{name} rolls", name=witch), help
    if showing == "reel" or state.phase == "spin":
        if not state.round.turn.steps:
            help = msg("No steps are left, so the apple stays put, but the witch may look.")
            return msg("{name} peeks", name=witch), help
        help = msg(
            "Only the witch may look. It turns either way but never back: the last face stays."
        )
        return msg("{name} turns the apple", name=witch), help
    if state.phase == "offer":
        help = msg('Only the witch knows the face. Choose someone, and ask "Apple Dearie?"')
        return msg("{name} chooses a victim", name=witch), help
    return _offered_headline(state, state.round.turn)


def _offered_headline(state: State, turn: Turn) -> tuple[Message, Message]:
    asked = state.players[state.mover].name
    if rules.must_eat(state):
        help = msg("Nobody else is left to ask, so there is no passing.")
        return msg("{name} must eat", name=asked), help
    help = msg(
        "Eat it: an apple scores and a skull poisons. Or pass, and become the witch yourself."
    )
    if turn.tell and state.rounds:  # In the first round, the rule comes first.
        help = msg("Eat, or pass? What a bot says is a clue to the face, though not a sure one.")
    return witchs_call(asked), help


def witchs_call(asked: str) -> Message:
    # Translators: What the witch says as she offers the apple: "An apple, dearie?"
    return msg("Apple Dearie, {name}?", name=asked)


def passes_take_off(reduction: int) -> Message:
    # Translators: The number is taken off the roll of the die.
    return msg("The passes take {reduction} off.", reduction=reduction)


def _why_won(state: State | RealDialsState) -> Message:
    if state.ending == "points":
        target = state.header.house.points_to_win
        return plural("First to {count} point.", "First to {count} points.", target)
    best = state.players[state.winners[0]].points
    tied_on_points = [seat for seat in state.living if state.players[seat].points == best]
    if len(tied_on_points) > len(state.winners):
        return msg(
            "No apples are left: the most points ({points}) and the least poison.", points=best
        )
    return msg("No apples are left: the most points ({points}).", points=best)


def describe_apple(kind: Kind) -> Message:
    """All that is public about an apple. The house rule `hidden_colours` leaves nothing."""
    if kind.skulls is None or kind.faces is None:
        return NOTHING
    odds = plural(
        "It has {count} skull in {faces} faces.",
        "It has {count} skulls in {faces} faces.",
        kind.skulls,
        faces=kind.faces,
    )
    if kind.colour is None or kind.points is None:
        return in_a_row(msg("It is a mystery apple."), odds)
    worth = {
        "green": plural(
            "It is green, and worth {count}.", "It is green, and worth {count}.", kind.points
        ),
        "yellow": plural(
            "It is yellow, and worth {count}.", "It is yellow, and worth {count}.", kind.points
        ),
        "red": plural(
            "It is red, and worth {count}.", "It is red, and worth {count}.", kind.points
        ),
        "purple": plural(
            "It is purple, and worth {count}.", "It is purple, and worth {count}.", kind.points
        ),
    }
    return in_a_row(worth[kind.colour], odds)


# The history.


def _start_account(state: State | RealDialsState) -> RoundAccount:
    if isinstance(state, RealDialsState):
        return real_dials.start_account(state)
    assert state.round is not None
    pick = msg("{name} picks an apple.", name=state.players[state.witch].name)
    return RoundAccount(in_a_row(pick, describe_apple(state.round.kind)))


def _add_to_account(
    account: RoundAccount, before: State, move: object, after: State | RealDialsState
) -> None:
    if isinstance(after, RealDialsState):
        real_dials.add_to_account(account, after)
        return
    assert before.round is not None
    mover = after.players[before.mover].name
    if isinstance(move, rules.Offer):
        account.lines.append(Line(_describe_offer(mover, before.round.turn, move.to)))
    elif isinstance(move, rules.Pass):
        account.lines.append(Line(msg("{name} passes.", name=mover)))
    elif isinstance(move, rules.Eat):
        round = after.rounds[-1]
        if round.forced:
            account.lines.append(
                Line(msg("Nobody is left to ask, so {name} must eat.", name=mover))
            )
        describe_bite(account, round, after)


def _describe_offer(witch: str, turn: Turn, guest: str) -> Message:
    assert turn.roll is not None
    if turn.reduction:
        return msg(
            "{witch} rolls {roll} less {reduction} and offers it to {name}.",
            witch=witch,
            roll=turn.roll,
            reduction=turn.reduction,
            name=guest,
        )
    return msg(
        "{witch} rolls {roll} and offers it to {name}.", witch=witch, roll=turn.roll, name=guest
    )


# Announcements.


def _goes_first(why: WhyFirst, name: str) -> Message:
    if why == "named":
        return msg("{name} ate an apple last, so goes first.", name=name)
    if why == "die":
        return msg("The die chose {name}.", name=name)
    if why == "again":
        return msg("{name} took the last bite, so goes first.", name=name)
    return msg("{name} goes first.", name=name)


def _announcement(move: object) -> Message:
    if isinstance(move, NoApples):
        return msg("No apples are left.")
    return NOTHING


def _undoing(move: object) -> Undoing | None:
    match move:
        case rules.Pick():
            return Undoing(msg("Undo the pick?"), msg("Undone: the pick."))
        case Roll():
            return Undoing(msg("Undo the roll?"), msg("Undone: the roll."))
        case rules.Offer(to=name):
            question = msg("Undo the offer to {name}?", name=name)
            return Undoing(question, msg("Undone: the offer to {name}.", name=name))
        case rules.Pass():
            return Undoing(msg("Undo the pass?"), msg("Undone: the pass."))
        case Bite(eater=name):
            question = msg("Undo the bite by {name}?", name=name)
            return Undoing(question, msg("Undone: the bite by {name}.", name=name))
        case NoApples():
            question = msg("Undo saying that no apples are left?")
            return Undoing(question, msg("Undone: saying that no apples are left."))
    return None


def _new_witch(name: str) -> Consequence:
    warning = msg("{name} will be the witch.", name=name)
    return Consequence(warning, msg("{name} is the witch.", name=name))


def _new_points(name: str, count: int) -> Consequence:
    return Consequence(
        plural(
            "{name} will have {count} point.", "{name} will have {count} points.", count, name=name
        ),
        plural("{name} has {count} point.", "{name} has {count} points.", count, name=name),
    )


def _points_taken_back(name: str, count: int) -> Consequence:
    return Consequence(
        plural(
            "{name} will go back to {count} point.",
            "{name} will go back to {count} points.",
            count,
            name=name,
        ),
        plural(
            "{name} goes back to {count} point.",
            "{name} goes back to {count} points.",
            count,
            name=name,
        ),
    )


WORDS = GameWords(
    title="Apple Dearie",
    ways={
        "": WayToPlay(
            detail=msg("{fewest} to {most} witches", fewest=rules.FEWEST, most=MAX_PLAYERS),
            icon="witch",
            blurb=msg("Offer a friend an apple. It may be poisoned."),
        ),
        DIALS: WayToPlay(
            msg("with real dials"), "knob", msg("Play with your own box. The table keeps score.")
        ),
    },
    who_goes_first={
        "title": msg("First witch"),
        "caption": msg("Who ate an apple most recently?"),
    },
    goes_first=_goes_first,
    points=lambda count: plural("{count} point", "{count} points", count),
    scores={"points": msg("Points"), "poison": msg("Poison")},
    house_rules={
        "points_to_win": HouseRule(
            msg("Points to win"), number_phrase=lambda n: msg("First to {target}", target=n)
        ),
        "poison_limit": HouseRule(
            msg("Poison limit"),
            number_phrase=lambda n: plural("Out at {count} poison", "Out at {count} poison", n),
        ),
        "hidden_colours": HouseRule(
            msg("Hidden colours"), msg("An apple's worth is unknown until the bite.")
        ),
        "offer_back": HouseRule(msg("Offer back"), msg("The last two witches can still bluff.")),
        "dial_rolls": HouseRule(
            msg("The dial is the die"),
            msg("With real dials: a press rolls, and the passes are taken off."),
        ),
    },
    announcement=_announcement,
    question=lambda move: None,
    undoing=_undoing,
    new_leader=_new_witch,
    new_points=_new_points,
    points_taken_back=_points_taken_back,
    headline=_headline,
    why_won=_why_won,
    start_account=_start_account,
    add_to_account=_add_to_account,
)


# The lobby.


def short_game(house: House, rounds: int, usual_rounds: int) -> tuple[Message, Message]:
    """The label and the reason for suggesting these shorter house rules."""
    why = plural(
        "First to {points}, out at {poison} poison: about {count} round, not {usual}.",
        "First to {points}, out at {poison} poison: about {count} rounds, not {usual}.",
        rounds,
        points=house.points_to_win,
        poison=house.poison_limit,
        usual=usual_rounds,
    )
    return msg("Try the short game"), why
