"""The dial's pages for mistakes and real life: undo, void, scores, names, coming and going."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from appledial.dial.join_codes import join_codes
from appledial.dial.navigation import Entries, Listing, Navigation, confirm, spell
from appledial.dial.setup_menu import arrivals
from appledial.errors import Refused, refusal
from appledial.games import seats
from appledial.games.interface import ScoreName
from appledial.games.names import STEVE
from appledial.games.rotten import dealt_moves, scoring
from appledial.games.rulebook import Move
from appledial.players import places, renaming, seating
from appledial.steps.prompts import Deed, Screen, choose
from appledial.table import mending
from appledial.wording.by_game import WORDS
from appledial.wording.rotten import give_round


def undo(nav: Navigation, back: Deed) -> Screen:
    table = nav.table
    if not (what := mending.undo(table)):
        raise Refused("There is nothing to undo.")
    yes = nav.finish(partial(table.undo, table.revision))
    return confirm("Undo?", f"Take back {what}", yes, back)


def mistakes(nav: Navigation, here: Deed) -> Entries:
    if void := mending.question(nav.table, seats.Void()):
        yield void.label, nav.ask(seats.Void(), here)
    rounds = list(mending.rounds_to_give(nav.table))
    if rounds:
        yield _give_round(nav, rounds[0], here)
    if mending.correctable(nav.table, points=0):
        yield "Correct a score", nav.submenu("Whose score?", _whose_score, here)
    yield "Correct the Picker", nav.submenu("Who picks?", for_each(scoring.MakePicker), here)
    yield "Correct a name", nav.submenu("Whose name?", _whose_name, here)
    if rounds[1:]:
        yield "Give an earlier round", nav.submenu("Which round?", _earlier_rounds, here)


def players(nav: Navigation, here: Deed) -> Entries:
    if leaver := seating.can_play_on(nav.table):
        yield f"Play on with {leaver}", nav.ask(seats.Join(leaver), here)
    if not nav.table.playing:
        return
    yield "Someone arrives", nav.submenu("Who arrives?", _arrivals, here)
    yield "Someone leaves", nav.submenu("Who leaves?", for_each(seats.Leave), here)
    yield "Skip someone", nav.submenu("Skip whom?", for_each(dealt_moves.Skip), here)
    yield "A phone is flat", nav.submenu("Whose phone?", _whose_phone, here)


def for_each(move: Callable[[str], Move]) -> Listing:
    """The players for whom this move can be made."""
    return lambda nav, here: ((name, nav.ask(move(name), here)) for name in _names(nav))


def _names(nav: Navigation) -> list[str]:
    game = nav.table.game
    return [player.name for player in game.state.players if player.present] if game else []


def _arrivals(nav: Navigation, here: Deed) -> Entries:
    if nav.address.lan and not seating.no_room(nav.table):
        yield "Join by phone", nav.go(join_codes, nav.close)
    yield from arrivals(nav, nav.close, here)


def _whose_phone(nav: Navigation, here: Deed) -> Entries:
    for name in places.playing_on_phones(nav.table):
        yield name, nav.finish(partial(places.set_flat, nav.table, name, True))


def _give_round(nav: Navigation, number: int, back: Deed) -> tuple[str, Deed | None]:
    def to_whom(nav: Navigation, here: Deed) -> Entries:
        return [
            (move.to or STEVE, nav.ask(move, here)) for move in mending.givings(nav.table, number)
        ]

    return give_round(number), nav.submenu(give_round(number), to_whom, back)


def _earlier_rounds(nav: Navigation, here: Deed) -> Entries:
    return [
        _give_round(nav, number, here) for number in list(mending.rounds_to_give(nav.table))[1:]
    ]


def _whose_score(nav: Navigation, here: Deed) -> Entries:
    for name in _names(nav):
        yield name, nav.submenu("Correct", partial(_which_score, name), here, who=name)


def _correcting(nav: Navigation, name: str) -> tuple[seats.Player, dict[ScoreName, int]]:
    if not mending.correctable(nav.table, points=0):
        raise Refused("The scores can no longer be corrected.")
    state = nav.table.current().state
    seat = seats.seat_of(state.players, name)
    return state.players[seat], state.score_limits(seat)


def _which_score(name: str, nav: Navigation, here: Deed) -> Entries:
    (player, limits), titles = _correcting(nav, name), WORDS[nav.table.current().rules.game].scores
    for score in limits:
        yield f"{titles[score]}: {getattr(player, score)}", nav.go(_number, name, score, here)
    if player.eden_used:
        yield "Give Eden back", nav.play(seats.Correct(name, eden_used=False))


def _number(nav: Navigation, name: str, score: ScoreName, back: Deed) -> Screen:
    player, limits = _correcting(nav, name)
    value = getattr(player, score)

    def correct(to: int) -> Deed:
        """It asks first only if it does more than change the score."""
        move = replace(seats.Correct(name), **{score: to})
        question = mending.question(nav.table, move)
        return (question and question.cost and nav.ask(move, back)) or nav.play(move)

    entries = [(str(to), back if to == value else correct(to)) for to in range(limits[score] + 1)]
    title = WORDS[nav.table.current().rules.game].scores[score]
    return choose(entries, selected=value, who=name, title=title, hint="turn, then press")


def _whose_name(nav: Navigation, here: Deed) -> Entries:
    def rename(name: str, typed: str) -> Deed | None:
        if refusal(renaming.check, nav.table, name, typed):
            return None
        if renaming.question(nav.table, name, typed):
            return nav.go(_same_person, name, typed, here)
        return nav.finish(partial(renaming.rename, nav.table, name, typed))

    return [(name, nav.go(spell, partial(rename, name), here)) for name in _names(nav)]


def _same_person(nav: Navigation, name: str, typed: str, back: Deed) -> Screen:
    table = nav.table
    renaming.check(table, name, typed)
    entries = [
        ("Back", back),
        ("The same person", nav.finish(partial(renaming.rename, table, name, typed, True))),
        ("Someone else", nav.finish(partial(renaming.rename, table, name, typed, False))),
    ]
    asked = renaming.question(table, name, typed)
    return choose(
        entries, selected=None, title="Same person?", caption=asked, hint="turn to choose"
    )
