"""What the host's page may know, with all that it may offer."""

from collections import Counter
from functools import lru_cache

from appledial.games import house, rulebook, seats
from appledial.games.dearie.box import kind_of
from appledial.games.house import SHORT_GAME, House
from appledial.games.rotten import birthdays, dealt_moves, real_cards
from appledial.games.rulebook import Rules, State
from appledial.room import Room
from appledial.table.boxes import our_box
from appledial.views import shapes
from appledial.views.dearie import apple_view
from appledial.views.seat import step_view
from appledial.wording.announcements import brief
from appledial.wording.by_game import WORDS


def host_view(room: Room, viewer: object) -> shapes.HostView:
    table = room.table
    roster, preferences = table.roster, table.preferences
    move, state = table.undoable(), table.game.state if table.game else None
    kinds = Counter(map(kind_of, preferences.box or our_box()))
    players = state.players if state else ()
    corrections = (seats.Correct(player.name, eden_used=False) for player in players)
    return shapes.HostView(
        sim=room.sim,
        has_dial=room.has_dial,
        step=step_view(room, viewer),
        undo=shapes.UndoView(table.revision, brief(state, move)) if state and move else None,
        can_void=state is not None and rulebook.allows(state, seats.Void()),
        can_correct_eden=state is not None and any(rulebook.allows(state, c) for c in corrections),
        mending=[_mending(state, seat) for seat, p in enumerate(players) if state and p.present],
        full=roster.full,
        birthdays={n: birthdays.spoken(day) for n in roster.names if (day := roster.birthday(n))},
        regulars=roster.absent_regulars,
        claims=list(table.claims.values()),
        games=[_choice(rules, preferences.house) for rules in rulebook.ALL],
        house_form=[_section(game, preferences.house) for game in rulebook.GAMES],
        short_game=SHORT_GAME,
        box_name=preferences.box_name,
        box=[apple_view(kind, count) for kind, count in kinds.items()],
        packs=table.packs.listings,
        deck_prompts=table.packs.counts[0],
        deck_answers=table.packs.counts[1],
    )


def _mending(state: State, seat: int) -> shapes.MendingView:
    name, labels = state.players[seat].name, WORDS[state.header.game].scores
    limits = state.score_limits(seat)
    return shapes.MendingView(
        name=name,
        scores=[shapes.ScoreField(score, labels[score], most) for score, most in limits.items()],
        can_claim_eden=rulebook.allows(state, real_cards.Eden(name)),
        can_skip=rulebook.allows(state, dealt_moves.Skip(name)),
    )


@lru_cache(maxsize=8)
def _choice(rules: Rules, chosen: House) -> shapes.GameChoice:
    words = WORDS[rules.game]
    return shapes.GameChoice(
        game=rules.game,
        phones=rules.on_phones,
        title=words.title,
        kind=words.ways[rules.cards].detail if rules.cards else "",
        way=words.ways[rules.cards],
        fewest=rules.fewest,
        bots=rules.bot_move is not None,
        birthdays=rules.by_birthday,
        box=rules.has_box,
        first=words.first["title"],
        first_question=words.first["caption"],
        house_rules=words.house_changes(chosen),
    )


@lru_cache(maxsize=8)
def _section(game: str, chosen: House) -> shapes.HouseSection:
    limits = house.limits()
    fields = [
        shapes.HouseField(name, rule.label, rule.note, getattr(chosen, name), limits.get(name))
        for name, rule in WORDS[game].house_rules.items()
    ]
    return shapes.HouseSection(WORDS[game].title, fields)
