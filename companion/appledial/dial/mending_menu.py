"""The dial's pages for mistakes and real life: undo, void, scores, names, coming and going."""

from functools import partial

from msgspec.structs import replace

from appledial.dial.join_codes import join_codes
from appledial.dial.navigation import Navigation, confirm, menu, notice, spell
from appledial.dial.setup_menu import arrivals
from appledial.games import seats
from appledial.games.rotten import dealt_moves
from appledial.steps.prompts import Deed, Screen, choose
from appledial.table import seating
from appledial.wording import announcements
from appledial.wording.by_game import WORDS


def undo(nav: Navigation, back: Deed) -> Screen:
    table = nav.table
    if (move := table.undoable()) is None:
        return notice("No undo", announcements.NO_UNDO, back)
    question = f"Take back {announcements.brief(table.current().state, move)}?"
    return confirm(nav, "Undo?", question, nav.finish(partial(table.undo, table.revision)), back)


def mistakes(nav: Navigation, back: Deed) -> Screen:
    here = nav.go(mistakes, back)
    entries = [
        ("Void the round", nav.go(_void, nav.table.current().round_key, here)),
        ("Correct a score", nav.go(_whose_score, here)),
        ("Correct a name", nav.go(_whose_name, here)),
    ]
    return menu("Mend a mistake", entries, back)


def players(nav: Navigation, back: Deed) -> Screen:
    here = nav.go(players, back)
    entries = [("Someone arrives", nav.go(_arrive, here)), ("Someone leaves", nav.go(_leave, here))]
    if nav.table.current().rules.on_phones:
        entries.append(("Skip someone", nav.go(_skip, here)))
    return menu("Players", entries, back)


def _names(nav: Navigation) -> list[str]:
    return [player.name for player in nav.table.current().state.players if player.present]


def _void(nav: Navigation, round_key: str, back: Deed) -> Screen:
    nav.table.check_round(round_key)
    question = f"{announcements.round_to_void(nav.table.current().state)} will not count."
    return confirm(nav, "Void the round?", question, nav.play(seats.Void()), back)


def _whose_score(nav: Navigation, back: Deed) -> Screen:
    return menu("Whose score?", [(n, nav.go(_which_score, n, back)) for n in _names(nav)], back)


def _which_score(nav: Navigation, name: str, back: Deed) -> Screen:
    state, entries = nav.table.current().state, []
    seat, titles = seats.seat_of(state.players, name), WORDS[state.header.game].scores
    for score, most in state.score_limits(seat).items():
        value = getattr(state.players[seat], score)
        deeds = [nav.play(replace(seats.Correct(name), **{score: to})) for to in range(most + 1)]
        deeds[value] = back
        page = nav.go(_number, name, titles[score], deeds, value)
        entries.append((f"{titles[score]}: {value}", page))
    if state.players[seat].eden_used:
        entries.append(("Give Eden back", nav.play(seats.Correct(name, eden_used=False))))
    return menu("Correct", entries, back, who=name)


def _number(nav: Navigation, name: str, title: str, deeds: list[Deed], value: int) -> Screen:
    entries = [(str(to), deed) for to, deed in enumerate(deeds)]
    return choose(entries, selected=value, who=name, title=title, hint="turn, press to set")


def _whose_name(nav: Navigation, back: Deed) -> Screen:
    def rename(name: str, typed: str) -> Deed:
        return nav.finish(partial(seating.rename, nav.table, name, typed))

    entries = [(name, nav.go(spell, partial(rename, name), back)) for name in _names(nav)]
    return menu("Whose name?", entries, back)


def _arrive(nav: Navigation, back: Deed) -> Screen:
    if nav.table.current().rules.on_phones:
        return join_codes(nav, nav.close)  # A seat with no phone could not play.
    return menu("Who arrives?", arrivals(nav, nav.close, nav.go(_arrive, back)), back)


def _leave(nav: Navigation, back: Deed) -> Screen:
    def ask(name: str) -> Deed:
        leave = nav.finish(partial(seating.remove_player, nav.table, name))
        question = "They keep their score if they come back."
        return nav.go(confirm, f"{name} leaves?", question, leave, back)

    return menu("Who leaves?", [(name, ask(name)) for name in _names(nav)], back)


def _skip(nav: Navigation, back: Deed) -> Screen:
    return menu("Skip whom?", [(n, nav.play(dealt_moves.Skip(n))) for n in _names(nav)], back)
