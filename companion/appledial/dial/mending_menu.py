"""The dial's pages for undoing and correcting, and for players who come and go in mid-game."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from appledial.dial.join_codes import join_codes
from appledial.dial.navigation import Entries, ListEntries, Navigation, confirm
from appledial.dial.setup_menu import ways_to_seat
from appledial.dial.spelling import spell
from appledial.dial.words import BACK, TURN_THEN_PRESS, TURN_TO_CHOOSE
from appledial.errors import Refused, is_accepted
from appledial.games import seats
from appledial.games.interface import ScoreName
from appledial.games.names import STEVE
from appledial.games.rotten import dealt_moves, scoring
from appledial.games.rulebook import Move
from appledial.players import renaming, seating
from appledial.steps.screens import Entry, OnPress, Screen, choose
from appledial.table import mending
from appledial.wording.by_game import WORDS
from appledial.wording.rotten import give_round
from appledial_languages import Message, msg, msg_in, verbatim


def undo(nav: Navigation, back: OnPress) -> Screen:
    table = nav.table
    question = mending.undo_question(table)
    if not question:
        raise Refused(msg("There is nothing to undo."))
    yes = nav.action(partial(table.undo, table.revision))
    return confirm(msg("Undo?"), question, yes, back)


def mistakes(nav: Navigation, here: OnPress) -> Entries:
    void = mending.question(nav.table, seats.Void())
    if void:
        yield void.label, nav.ask(seats.Void(), here)
    rounds = list(mending.rounds_to_give(nav.table))
    if rounds:
        yield _give_round_entry(nav, rounds[0], here)
    if mending.can_correct(nav.table, points=0):
        yield msg("Correct a score"), nav.submenu(msg("Whose score?"), _whose_score, here)
    yield (
        msg("Correct the Picker"),
        nav.submenu(msg("Who picks?"), for_each_player(scoring.MakePicker), here),
    )
    yield msg("Correct a name"), nav.submenu(msg("Whose name?"), _whose_name, here)
    if len(rounds) > 1:
        yield msg("Give an earlier round"), nav.submenu(msg("Which round?"), _earlier_rounds, here)


def players(nav: Navigation, here: OnPress) -> Entries:
    leaver = seating.who_can_play_on(nav.table)
    if leaver:
        yield msg("Play on with {name}", name=leaver), nav.ask(seats.Join(leaver), here)
    if not nav.table.playing:
        return
    yield msg("Someone arrives"), nav.submenu(msg("Who arrives?"), _arrivals, here)
    yield msg("Someone leaves"), nav.submenu(msg("Who leaves?"), for_each_player(seats.Leave), here)
    yield (
        msg("Skip someone"),
        nav.submenu(msg("Skip whom?"), for_each_player(dealt_moves.Skip), here),
    )
    yield msg("A phone is flat"), nav.submenu(msg("Whose phone?"), _whose_phone, here)


def for_each_player(make_move: Callable[[str], Move]) -> ListEntries:
    """A submenu of the players for whom this move can be made."""

    def list_entries(nav: Navigation, here: OnPress) -> Entries:
        for name in _player_names(nav):
            yield verbatim(name), nav.ask(make_move(name), here)

    return list_entries


def _player_names(nav: Navigation) -> list[str]:
    game = nav.table.game
    return game.present_names if game else []


def _arrivals(nav: Navigation, here: OnPress) -> Entries:
    if nav.address.lan and not seating.why_no_room(nav.table):
        yield msg("Join by phone"), nav.link_to(join_codes, nav.close)
    yield from ways_to_seat(nav, then=nav.close, back=here)


def _whose_phone(nav: Navigation, here: OnPress) -> Entries:
    for name in nav.places.playing_on_phones():
        yield verbatim(name), nav.action(partial(nav.places.set_flat, name, flat=True))


def _give_round_entry(
    nav: Navigation, number: int, back: OnPress
) -> tuple[Message, OnPress | None]:
    def to_whom(nav: Navigation, here: OnPress) -> Entries:
        for move in mending.ways_to_give(nav.table, number):
            yield verbatim(move.to or STEVE), nav.ask(move, here)

    label = give_round(number)
    return label, nav.submenu(label, to_whom, back)


def _earlier_rounds(nav: Navigation, here: OnPress) -> Entries:
    latest_first = list(mending.rounds_to_give(nav.table))
    return [_give_round_entry(nav, number, here) for number in latest_first[1:]]


def _whose_score(nav: Navigation, here: OnPress) -> Entries:
    title = msg_in("a score, as a verb", "Correct")
    for name in _player_names(nav):
        yield verbatim(name), nav.submenu(title, partial(_which_score, name), here, who=name)


def _player_and_limits(nav: Navigation, name: str) -> tuple[seats.Player, dict[ScoreName, int]]:
    if not mending.can_correct(nav.table, points=0):
        raise Refused(msg("The scores can no longer be corrected."))
    state = nav.table.current().state
    seat = seats.seat_of(state.players, name)
    return state.players[seat], state.score_limits(seat)


def _score_title(nav: Navigation, score: ScoreName) -> Message:
    return WORDS[nav.table.current().rules.game].scores[score]


def _which_score(name: str, nav: Navigation, here: OnPress) -> Entries:
    player, limits = _player_and_limits(nav, name)
    for score in limits:
        label = msg(
            "{label}: {value}", label=_score_title(nav, score), value=getattr(player, score)
        )
        yield label, nav.link_to(_choose_score, name, score, here)
    if player.eden_used:
        yield msg("Give Eden back"), nav.play(seats.Correct(name, eden_used=False))


def _choose_score(nav: Navigation, name: str, score: ScoreName, back: OnPress) -> Screen:
    player, limits = _player_and_limits(nav, name)
    current = getattr(player, score)
    entries: list[Entry] = []
    for value in range(limits[score] + 1):
        if value == current:
            on_press = back
        else:
            on_press = _correct(nav, replace(seats.Correct(name), **{score: value}), back)
        entries.append((verbatim(str(value)), on_press))
    title = _score_title(nav, score)
    return choose(entries, selected=current, who=name, title=title, hint=TURN_THEN_PRESS)


def _correct(nav: Navigation, move: seats.Correct, back: OnPress) -> OnPress:
    """A press that corrects a score. It asks first if more would follow, such as the game's end."""
    question = mending.question(nav.table, move)
    if question and question.cost:
        ask_first = nav.ask(move, back)
        if ask_first:
            return ask_first
    return nav.play(move)


def _whose_name(nav: Navigation, here: OnPress) -> Entries:
    def accept(old: str, typed: str) -> OnPress | None:
        if not is_accepted(renaming.check_new_name, nav.table, old, typed):
            return None
        if renaming.same_person_question(nav.table, old, typed):
            return nav.link_to(_ask_same_person, old, typed, here)
        return nav.action(partial(renaming.rename, nav.table, old, typed))

    for name in _player_names(nav):
        yield verbatim(name), nav.link_to(spell, partial(accept, name), here)


def _ask_same_person(nav: Navigation, old: str, typed: str, back: OnPress) -> Screen:
    renaming.check_new_name(nav.table, old, typed)
    rename = partial(renaming.rename, nav.table, old, typed)
    entries = [
        (BACK, back),
        (msg("The same person"), nav.action(partial(rename, same_person=True))),
        (msg("Someone else"), nav.action(partial(rename, same_person=False))),
    ]
    question = renaming.same_person_question(nav.table, old, typed)
    return choose(
        entries, selected=None, title=msg("Same person?"), caption=question, hint=TURN_TO_CHOOSE
    )
