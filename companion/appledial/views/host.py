"""What the host's page may know, with all that it may offer."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

from appledial.errors import again_after_repair, refusal
from appledial.games import house, rulebook, seats
from appledial.games.dearie.box import kind_of
from appledial.games.house import PRINTED, SHORT, SHORT_GAME, House
from appledial.games.rotten import birthdays, dealt_moves, real_cards, scoring
from appledial.games.rulebook import Move, Rules, State
from appledial.lobby import advice, starting
from appledial.lobby.boxes import our_box
from appledial.players import phone_seats, places, seating
from appledial.room import Room
from appledial.table import mending
from appledial.table.table import Table
from appledial.upkeep import forgetting
from appledial.views import shapes
from appledial.views.dearie import apple_view
from appledial.views.seat import step_view
from appledial.wording import storage
from appledial.wording.announcements import no_phone
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import counted
from appledial.wording.rotten import give_round, newton

_FOR_A_PLAYER: dict[str, Callable[[str], Move]] = {
    "claim-eden": real_cards.Eden,
    "make-picker": scoring.MakePicker,
    "skip": dealt_moves.Skip,
    "remove-player": seats.Leave,
}
_SHORT_GAME_NOTE = "\n".join(
    change for words in WORDS.values() for change in words.house_differences(PRINTED, SHORT_GAME)
)


@again_after_repair
def host_view(room: Room, viewer: object) -> shapes.HostView:
    table = room.table
    roster, preferences, game = table.roster, table.preferences, table.game
    kinds = Counter(map(kind_of, preferences.box or our_box()))
    undo = mending.undo(table)
    return shapes.HostView(
        sim=room.sim,
        has_dial=table.has_dial,
        on_phones=places.playing_on_phones(table),
        phones_chosen=game is not None and places.phones_chosen(table, game.rules),
        against_bots=not refusal(starting.bots_rivals, table),
        step=step_view(room, viewer) if room.host_holds_step else None,
        step_on_phone=room.step.screen.seat
        if room.step.screen and not room.host_holds_step
        else None,
        undo=shapes.UndoView(table.revision, undo) if undo else None,
        mends=_mends(table, _for_the_game(table)),
        mending=list(_mending(table, game.state)) if game else [],
        won_rounds=[
            shapes.WonRound(number, give_round(number), note)
            for number, note in mending.rounds_to_give(table).items()
        ],
        can_correct_eden=mending.correctable(table, eden_used=False),
        locked=table.locked,
        no_rematch=refusal(starting.check, table, game.rules) if game else "",
        no_anonymising=refusal(forgetting.check_quiet, table),
        no_room=seating.no_room(table),
        default_name=seating.default_name(table),
        birthdays={name: birthdays.spoken(day) for name, day in roster.known_birthdays.items()},
        regulars=roster.absent_regulars,
        claims=list(phone_seats.open_claims(table).values()),
        games=[] if game else [_choice(room, rules) for rules in rulebook.ALL],
        house_form=[_section(name, preferences.house) for name in rulebook.GAMES],
        short_game=SHORT,
        short_game_note=_SHORT_GAME_NOTE,
        box_name=preferences.box_name,
        box=[apple_view(kind, count) for kind, count in kinds.items()],
        packs=table.packs.listings,
        deck_prompts=table.packs.counts.prompts,
        deck_answers=table.packs.counts.answers,
        unseen_prompts=table.packs.counts.unseen_prompts,
        unseen_answers=table.packs.counts.unseen_answers,
        banned=table.packs.bans,
        guests_add=preferences.guests_add,
        guests_cards=len(table.packs.guests),
        guests_left_out=not table.packs.guests_chosen,
        shelf_mark=table.packs.reloads,
        forgetting=_forgetting(table),
    )


def _forgetting(table: Table) -> shapes.ForgettingView:
    stage = table.forgetting.stage
    copies = table.forgetting.left if stage == "asking" else ()
    return shapes.ForgettingView(storage.FORGETTING[stage], copies)


def _for_the_game(table: Table) -> dict[str, Move]:
    moves: dict[str, Move] = {"void": seats.Void(), "stop": seats.Stop()}
    if leaver := seating.can_play_on(table):
        moves["play-on"] = seats.Join(leaver)
    return moves


def _mends(table: Table, moves: dict[str, Move]) -> list[shapes.Mend]:
    """`moves` are by the message that makes each."""
    questions = ((do, mending.question(table, move)) for do, move in moves.items())
    return [shapes.Mend(do, question) for do, question in questions if question]


def _mending(table: Table, state: State) -> Iterator[shapes.MendingView]:
    labels, correctable = WORDS[state.header.game].scores, mending.correctable(table, points=0)
    for seat, player in enumerate(state.players):
        if player.present:
            limits = state.score_limits(seat) if correctable else {}
            scores = [shapes.ScoreField(name, labels[name], most) for name, most in limits.items()]
            moves = {do: move(player.name) for do, move in _FOR_A_PLAYER.items()}
            yield shapes.MendingView(player.name, scores, _mends(table, moves))


def _choice(room: Room, rules: Rules) -> shapes.GameChoice:
    table, words = room.table, WORDS[rules.game]
    roster, with_phones = table.roster, places.with_phones(table)
    empty = max(0, rules.fewest - len(roster.lineup))
    on_phones = places.phones_chosen(table, rules) and bool(room.address.lan or with_phones)
    without = [name for name in roster.humans if on_phones and name not in with_phones]
    days = roster.known_birthdays if rules.by_birthday and not empty else {}
    missing = [name for name in roster.names if name not in days]
    return shapes.GameChoice(
        game=rules.game,
        phones=rules.dealt,
        on_phones=on_phones,
        no_phone=no_phone(without, places.shared(table)) if without else "",
        rounds=f"About {counted(advice.rounds(table, rules), 'round')}",
        suggestion=advice.suggestion(table, rules),
        title=words.title,
        kind=words.ways[rules.cards].detail if rules.cards else "",
        way=words.ways[rules.cards],
        empty_seats=empty,
        obstacle=refusal(starting.check, table, rules, empty),
        bots=rules.bot_move is not None,
        birthdays=rules.by_birthday,
        box=rules.has_box,
        first_question=words.first["caption"],
        asks_first=bool(empty or not starting.deciding_birthdays(roster, rules)),
        first_note=newton(birthdays.nearest(days), missing) if days else "",
        house_rules=words.house_changes(starting.house_for(table, rules)),
    )


@lru_cache(maxsize=8)
def _section(game: str, chosen: House) -> shapes.HouseSection:
    limits = house.limits()
    fields = [
        shapes.HouseField(name, rule.label, rule.note, getattr(chosen, name), limits.get(name))
        for name, rule in WORDS[game].house_rules.items()
    ]
    return shapes.HouseSection(WORDS[game].title, fields)
