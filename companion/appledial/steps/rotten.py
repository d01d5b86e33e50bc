"""Rotten Apples, with real cards or dealt ones: the screen for each of the Picker's steps."""

from functools import partial

from msgspec.structs import replace

from appledial.decks.translated import AnswersAlone, CardText, PlainSentence
from appledial.games.rotten import dealt_moves, dealt_state, real_cards
from appledial.steps.screens import ANYWHERE, Choice, Entry, Screen, choose, show
from appledial.table.game import Game
from appledial.table.table import Table
from appledial.wording import rotten_steps as words
from appledial_firmware.protocol import Dice, Icon, Picture
from appledial_languages import NOTHING, Message, verbatim


def real_cards_step(table: Table, game: Game, state: real_cards.State) -> Screen:
    picker = state.players[state.picker].name
    if state.phase == "prompt":
        screen = _how_many_blanks(table, state, picker)
    else:
        screen = _who_wins(table, game, state, picker)
    return replace(screen, player_name=picker, also_on=ANYWHERE)


def _how_many_blanks(table: Table, state: real_cards.State, picker: str) -> Screen:
    entries: list[Entry] = []
    for count, label in words.BLANKS.items():
        entries.append((label, partial(table.play, real_cards.Prompt(count))))
    text = words.how_many_blanks(state)
    return choose(entries, layout="strip", selected=None, who=picker, **text)


def _who_wins(table: Table, game: Game, state: real_cards.State, picker: str) -> Screen:
    entries: list[Entry] = []
    for player in state.players:
        if player.present and player.name != picker:
            award = partial(table.play, real_cards.Award(player.name))
            entries.append((Choice(verbatim(player.name), verbatim(str(player.points))), award))
    if not state.header.house.no_steve:
        entries.append((words.STEVE_WINS, partial(table.play, real_cards.AwardSteve())))
    picture: Picture | None = None
    sound = None
    if state.rolls:  # The dice say which cards Steve draws.
        picture = Dice(state.rolls)
        sound = "roll"
    elif state.blanks:
        picture = Icon("cards")
    text = words.who_wins(state)
    return choose(
        entries, game.event_key, selected=None, who=picker, picture=picture, sound=sound, **text
    )


def dealt_cards_step(table: Table, state: dealt_state.State) -> Screen:
    """These screens name no seat, because a Picker's phone has pages of its own for them."""
    picker = state.players[state.picker].name
    if state.round is None:
        screen = _choose_brown_card(table, state, picker)
    elif state.phase == "answer":
        screen = show(None, **words.waiting_for(table.current().awaited_names))
    elif state.phase == "read":
        screen = _read_out(table, state, state.round, picker)
    else:
        screen = _judge(table, state, state.round, picker)
    return replace(screen, also_on=ANYWHERE)


def _choose_brown_card(table: Table, state: dealt_state.State, picker: str) -> Screen:
    entries: list[Entry] = []
    for card in state.face_up_browns:
        play = partial(table.play, dealt_moves.PlayBrown(card))
        entries.append((CardText(state.deck.prompts[card].text), play))
    return choose(entries, layout="cards", selected=None, who=picker, **words.which_card(state))


def _read_out(
    table: Table, state: dealt_state.State, round: dealt_state.Round, picker: str
) -> Screen:
    read_next = partial(table.play, dealt_moves.Read())
    screen = show(read_next, who=picker, **words.read_out(round, _last_read(state, round)))
    return replace(screen, caption_is_card=True)


def _judge(table: Table, state: dealt_state.State, round: dealt_state.Round, picker: str) -> Screen:
    # The sentences have been read out, and differ only in their answers, which a long sentence
    # would push on to a second page. So the Picker turns through the answers alone.
    entries: list[Entry] = []
    for place, answer in enumerate(round.answers):
        label = AnswersAlone(state.sentence(round, answer))
        entries.append((label, partial(table.play, dealt_moves.Favour(place))))
    # Nothing is selected, so that one press too many while reading picks no winner.
    text = words.judge(_last_read(state, round))
    screen = choose(entries, layout="cards", selected=None, who=picker, **text)
    return replace(screen, caption_is_card=True)


def _last_read(state: dealt_state.State, round: dealt_state.Round) -> Message:
    """The sentence that was read out last. Empty before the first."""
    if round.read == 0:
        return NOTHING
    return PlainSentence(state.sentence(round, round.answers[round.read - 1]))
