"""Which of her lines a bot witch says, and the words for their temperaments and skills."""

from msgspec import Struct

from appledial.games.dearie import characters
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.bots import Skill
from appledial.games.rulebook import State
from appledial.wording.voices import VOICES, Voice
from appledial_languages import Message, msg

SKILL_LABELS: dict[Skill, Message] = {"gentle": msg("Gentle bots"), "sharp": msg("Sharp bots")}

_TEMPERAMENT_WORDS = {
    characters.BOLD: msg("bold bot"),
    characters.WARY: msg("wary bot"),
    characters.SPITEFUL: msg("spiteful bot"),
}


class Remark(Struct, frozen=True):
    speaker: str
    text: Message

    @property
    def quoted(self) -> Message:
        return msg("{name}: “{remark}”", name=self.speaker, remark=self.text)


def temperament(name: str) -> Message:
    """The tag on a bot's score card, which names her temperament."""
    return _TEMPERAMENT_WORDS[characters.temperament_of(name)]


def remark(state: State) -> Remark | None:
    """What a bot has just said, as she offered the apple, passed it or ate it."""
    if not isinstance(state, dearie.State):
        return None
    if state.last_bite:
        return _on_eating(state, state.last_bite.eater, state.last_bite.face == "skull")
    if state.round is None:
        return None
    if state.phase == "decide":
        return _on_offering(state, state.round.turn)
    if state.phase == "roll" and len(state.round.turns) > 1:
        return _on_passing(state, state.witch)
    return None


def _on_offering(state: dearie.State, turn: dearie.Turn) -> Remark | None:
    if turn.tell is None:
        return None
    voice = _voice(state, turn.witch)
    lines = voice.sweet
    if turn.tell == "skull":
        lines = voice.skull
    times = 0
    for round in _rounds_so_far(state):
        times += sum(each.witch == turn.witch and each.tell == turn.tell for each in round.turns)
    return _say(state, turn.witch, lines, times)


def _on_passing(state: dearie.State, seat: int) -> Remark | None:
    # Everyone who held an apple but its first witch got it by passing.
    times = sum(round.holders[1:].count(seat) for round in _rounds_so_far(state))
    return _say(state, seat, _voice(state, seat).passing, times)


def _on_eating(state: dearie.State, seat: int, was_skull: bool) -> Remark | None:
    faces = [bite.face for bite in state.bites if bite.eater == seat]
    skulls = faces.count("skull")
    if was_skull:
        return _say(state, seat, _voice(state, seat).poisoned, skulls)
    return _say(state, seat, _voice(state, seat).pleased, len(faces) - skulls)


def _say(state: dearie.State, seat: int, lines: tuple[Message, ...], times: int) -> Remark | None:
    """The line that is due, when this seat has needed one of `lines` so many `times` in all."""
    player = state.players[seat]
    if not player.bot:
        return None
    return Remark(player.name, lines[(times - 1) % len(lines)])


def _voice(state: dearie.State, seat: int) -> Voice:
    return VOICES[characters.character_of(state.players[seat].name)]


def _rounds_so_far(state: dearie.State) -> tuple[dearie.Round, ...]:
    assert state.round is not None
    return (*state.rounds, state.round)
