"""The views that are for one browser: the host's, and a seat's."""

from collections import Counter

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import kind_of
from appledial.games.house import SHORT_GAME
from appledial.games.rotten import birthdays, dealt_cards
from appledial.room import Room
from appledial.table.boxes import our_box
from appledial.table.phone_seats import Guests
from appledial.views.dearie import apple_view
from appledial.views.shapes import (
    Card,
    ClaimView,
    HostView,
    SeatView,
    StepView,
    UndoView,
)
from appledial.wording import announcements as narration
from appledial_firmware.protocol import is_secret


def step_view(room: Room, viewer: object) -> StepView | None:
    prompt = room.step.prompt
    if prompt is None:
        return None
    secret = is_secret(prompt)
    shown = not secret or room.uncovered_for(viewer)
    return StepView(prompt.id, prompt.who, secret, prompt if shown else None)


def host_view(room: Room, guests: Guests, viewer: object) -> HostView:
    table = room.table
    company, preferences = table.company, table.preferences
    move, state = table.undoable(), table.game.state if table.game else None
    kinds = Counter(map(kind_of, preferences.box or our_box()))
    return HostView(
        sim=room.sim,
        has_dial=room.has_dial,
        step=step_view(room, viewer),
        undo=UndoView(table.revision, narration.brief(move)) if move else None,
        can_void=state is not None
        and state.ending != "stopped"
        and (narration.in_round(state) or bool(state.rounds and not state.rounds[-1].void)),
        birthdays={n: birthdays.spoken(day) for n in company.names if (day := company.birthday(n))},
        regulars=company.absent_regulars,
        claims=[ClaimView(claim.name, claim.code) for claim in guests.claims.values()],
        house=preferences.house,
        short_game=SHORT_GAME,
        box_name=preferences.box_name,
        box=[apple_view(kind, count) for kind, count in kinds.items()],
        packs=table.shelf.packs,
        deck_prompts=table.shelf.counts[0],
        deck_answers=table.shelf.counts[1],
    )


def holds_step(room: Room, name: str) -> bool:
    """Whether this seat's phone stands in for the dial just now."""
    game, prompt = room.table.game, room.step.prompt
    if game is None or prompt is None or not isinstance(game.state, dearie.State):
        return False
    # A bite's reveal is nobody's screen: it is the next witch who moves on from it.
    return (prompt.who or game.state.players[game.state.witch].name) == name


def seat_view(room: Room, guests: Guests, phone: str, viewer: object) -> SeatView:
    table = room.table
    if claim := guests.claims.get(phone):
        return SeatView("asking", claim.name, claim.code)
    name = table.company.phones.get(phone)
    if name is None:
        return SeatView("none")
    if name not in table.company.names:
        return SeatView("left", name)
    day = table.company.birthday(name)
    birthday = birthdays.spoken(day) if day else None
    state = table.game.state if table.game else None
    if not isinstance(state, dealt_cards.State) or state.ending:
        step = step_view(room, viewer) if holds_step(room, name) else None
        return SeatView("seated", name, birthday=birthday, step=step)
    seat, round = [player.name for player in state.players].index(name), state.round
    read = round.answers[: round.read] if round else ()
    choosing = state.phase == "choose" and seat == state.account.picker
    return SeatView(
        "seated",
        name,
        birthday=birthday,
        hand=tuple(Card(card, state.deck.answers[card]) for card in state.hands[seat]),
        handed_in=round.answer_of(seat) if round and not round.shuffled else (),
        own_answer=next((at for at, answer in enumerate(read) if answer.author == seat), None),
        brown_cards=tuple(Card(c, state.deck.prompts[c].text) for c in state.top if choosing),
    )
