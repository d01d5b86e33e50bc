"""What the host's page may know, and everything that it may offer. It holds no player's secret."""

from collections import Counter

from appledial.errors import retry_after_repair, why_refused
from appledial.games import rulebook, seats
from appledial.games.dearie.box import kind_of
from appledial.games.house import SHORT_GAME_CHANGES
from appledial.games.rotten import birthdays, dealt_moves, real_cards, scoring
from appledial.games.rulebook import Move
from appledial.lobby import advice, starting
from appledial.lobby.boxes import box_in_use
from appledial.players import seating
from appledial.room.room import Room
from appledial.table import mending
from appledial.table.game import Game
from appledial.table.table import Table
from appledial.views import host_shapes, lobby
from appledial.views.dearie import apple_view
from appledial.views.packs import pack_views
from appledial.views.step import step_view
from appledial.wording import storage
from appledial.wording.by_game import WORDS
from appledial.wording.rotten import give_round


@retry_after_repair
def host_view(room: Room, viewer: object) -> host_shapes.HostView:
    table = room.table
    roster = table.roster
    preferences = table.settings.preferences
    packs = table.packs
    apples_by_kind = Counter(map(kind_of, box_in_use(table)))
    view = host_shapes.HostView(
        sim=room.sim,
        has_dial=room.places.has_dial,
        on_phones=room.places.playing_on_phones(),
        no_anonymising=why_refused(room.anonymiser.check_allowed),
        no_room=seating.why_no_room(table),
        default_name=seating.default_name(table),
        birthdays={name: birthdays.in_words(day) for name, day in roster.known_birthdays.items()},
        regulars=roster.absent_regulars,
        claims=list(room.claims.pending().values()),
        house_form=[lobby.house_section(game, preferences.house) for game in rulebook.GAMES],
        short_game=SHORT_GAME_CHANGES,
        short_game_note=lobby.short_game_note(),
        box_name=preferences.box_name,
        box=[apple_view(kind, count) for kind, count in apples_by_kind.items()],
        packs=pack_views(tuple(packs.listings), preferences.children),
        children=preferences.children,
        deck_prompts=packs.counts.prompts,
        deck_answers=packs.counts.answers,
        forgetting=_anonymising_view(room),
        unseen_prompts=packs.counts.unseen_prompts,
        unseen_answers=packs.counts.unseen_answers,
        banned=packs.ban_count,
        guests_add=preferences.guests_add,
        guests_cards=len(packs.waiting_cards),
        guests_left_out=packs.guests_left_out,
        shelf_mark=packs.reloads,
    )
    if table.game:
        _add_game(view, room, table.game, viewer)
    else:
        view.games = [lobby.game_choice(room, rules) for rules in rulebook.ALL]
        view.selected_game = rulebook.ALL.index(advice.likely_game(table))
    return view


def _add_game(view: host_shapes.HostView, room: Room, game: Game, viewer: object) -> None:
    table = room.table
    view.phones_chosen = room.places.phones_chosen(game.rules)
    if room.step.is_for_host:
        view.step = step_view(room.step, viewer)
    elif room.step.screen:
        view.step_on_phone = room.step.screen.player_name
    undo_question = mending.undo_question(table)
    if undo_question:
        view.undo = host_shapes.UndoView(table.revision, undo_question)
    view.mends = _game_mends(table)
    view.mending = _player_mends(table, game)
    for number, winner in mending.rounds_to_give(table).items():
        view.won_rounds.append(host_shapes.WonRound(number, give_round(number), winner))
    # Any value will do: the question is only whether the field can be corrected.
    view.can_correct_eden = mending.can_correct(table, eden_used=False)
    view.locked = game.exported
    view.no_rematch = why_refused(starting.check, table, game.rules)


def _game_mends(table: Table) -> list[host_shapes.Mend]:
    moves: dict[str, Move] = {"void": seats.Void(), "stop": seats.Stop()}
    leaver = seating.who_can_play_on(table)
    if leaver:
        moves["play-on"] = seats.Join(leaver)
    return _allowed_mends(table, moves)


def _player_mends(table: Table, game: Game) -> list[host_shapes.MendingView]:
    labels = WORDS[game.rules.game].scores
    can_correct_scores = mending.can_correct(table, points=0)  # Any score will do.
    views = []
    for seat, player in enumerate(game.state.players):
        if not player.present:
            continue
        scores = []
        if can_correct_scores:
            for score, most in game.state.score_limits(seat).items():
                scores.append(host_shapes.ScoreField(score, labels[score], most))
        moves: dict[str, Move] = {
            "claim-eden": real_cards.Eden(player.name),
            "make-picker": scoring.MakePicker(player.name),
            "skip": dealt_moves.Skip(player.name),
            "remove-player": seats.Leave(player.name),
        }
        views.append(host_shapes.MendingView(player.name, scores, _allowed_mends(table, moves)))
    return views


def _allowed_mends(table: Table, moves: dict[str, Move]) -> list[host_shapes.Mend]:
    """`moves` has each move under the name of the page action that makes it."""
    mends = []
    for action, move in moves.items():
        question = mending.question(table, move)
        if question:
            mends.append(host_shapes.Mend(action, question))
    return mends


def _anonymising_view(room: Room) -> host_shapes.AnonymisingView:
    progress = room.anonymiser.progress
    copies = progress.failed_copies if progress.stage == "asking" else ()
    return host_shapes.AnonymisingView(storage.ANONYMISING_STAGES[progress.stage], copies)
