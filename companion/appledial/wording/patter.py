"""What the bot witches say, and the words for their temperaments and skills.

A model wrote the lines. Each witch has two sets for her offers, and the offer's `tell` says which
she uses. One set keeps to a theme, such as her grandmother, and the other never touches it. A
translation must keep that difference, since it is what a player learns to read.

A line fits on two of the dial's lines, names no player, and assumes nobody's gender.
"""

from msgspec import Struct

from appledial.games.dearie import characters
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.bots import Skill
from appledial.games.rulebook import State

SKILL_LABELS: dict[Skill, str] = {"gentle": "Gentle bots", "sharp": "Sharp bots"}

_TEMPERAMENT_WORDS = {
    characters.BOLD: "bold bot",
    characters.WARY: "wary bot",
    characters.SPITEFUL: "spiteful bot",
}


class Remark(Struct, frozen=True):
    speaker: str
    text: str

    @property
    def quoted(self) -> str:
        return f"{self.speaker}: “{self.text}”"


class Voice(Struct, frozen=True, kw_only=True):
    """One character's lines. She takes those of each kind in turn."""

    skull: tuple[str, ...]
    """For an offer whose tell suggests a skull."""
    sweet: tuple[str, ...]
    """For an offer whose tell suggests a good face."""
    passing: tuple[str, ...]
    pleased: tuple[str, ...]
    """After she has eaten a good face."""
    poisoned: tuple[str, ...]


def temperament(name: str) -> str:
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


def _say(state: dearie.State, seat: int, lines: tuple[str, ...], times: int) -> Remark | None:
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


VOICES = {
    # She flatters you when it is a skull.
    "Circe": Voice(
        skull=(
            "What a lovely smile you have!",
            "You have such excellent taste.",
            "I do admire your clever mind.",
            "Nobody chews as gracefully as you.",
        ),
        sweet=(
            "Go on, I dare you!",
            "I ate three of these for breakfast.",
            "Fortune favours a big bite!",
            "Hardly anyone turns into a pig.",
        ),
        passing=("I am saving room for a bigger one.", "That one is too tame for me."),
        pleased=("Ha! Bring me another!", "I never doubted it for a moment."),
        poisoned=("Ha! It only tickles.", "That was worth it for the crunch."),
    ),
    # She talks about the weather when it is sweet.
    "Hecate": Voice(
        skull=(
            "Take it. It makes me nervous.",
            "Please chew it forty times.",
            "I would wash it first. Twice.",
            "Do mind the pips, won't you?",
        ),
        sweet=(
            "Eat up, before it starts to rain.",
            "I don't like the look of those clouds.",
            "This fog gets into my knees.",
            "Was that thunder? Here, hold this.",
        ),
        passing=("No, thank you. It looked at me.", "I have a bad feeling about this one."),
        pleased=("Oh! I seem to be all right.", "That was nice. It must be a trap."),
        poisoned=("I knew it. I always know it.", "I should have stayed in bed."),
    ),
    # She mentions her grandmother when it is a skull.
    "Morgana": Voice(
        skull=(
            "It is my grandmother's recipe.",
            "My grandmother sends her regards.",
            "My grandmother picked it herself.",
            "Even my grandmother would eat this.",
        ),
        sweet=(
            "Your name is next on my list.",
            "Take it. We are still not friends.",
            "I forget nothing. Have an apple.",
            "You don't deserve it, but here.",
        ),
        passing=("Nice try. I am writing that down.", "Someone else can suffer."),
        pleased=("It tastes almost as good as revenge.", "Don't expect me to say thank you."),
        poisoned=("You will regret that.", "That goes on my list, in ink."),
    ),
    # She mentions her hut when it is sweet.
    "Baba Yaga": Voice(
        skull=(
            "Eat! You are all skin and bone.",
            "In my day we ate the tree too.",
            "Bite it, or I will bite it for you.",
        ),
        sweet=(
            "My hut laid it this morning.",
            "Be quick, my hut is running away.",
            "It fell on the roof of my hut.",
        ),
        passing=("Bah! It is too small for my teeth.",),
        pleased=("Good! Now bring me the tree.",),
        poisoned=("Bah! My own soup is worse.",),
    ),
    # She gives her word when it is a skull.
    "Medea": Voice(
        skull=(
            "I swear that this one is fine.",
            "You have my word of honour.",
            "I promise you will not feel a thing.",
        ),
        sweet=(
            "My dragon did not want it.",
            "Eat it, or I shall make a scene.",
            "It is more than you ever gave me.",
        ),
        passing=("I have been fooled before.",),
        pleased=("At last I get what I deserve.",),
        poisoned=("Betrayed! I am betrayed again!",),
    ),
    # She speaks of the sea when it is a skull.
    "Sycorax": Voice(
        skull=(
            "It washed up with the tide.",
            "It is only a little seawater.",
            "A passing sailor left it behind.",
        ),
        sweet=(
            "Take it, and leave me in peace.",
            "I don't usually have visitors.",
            "Hush! The trees are listening.",
        ),
        passing=("I never take food from strangers.",),
        pleased=("Hmm. I have had worse.",),
        poisoned=("This is why I live alone.",),
    ),
    # She speaks of the cold when it is sweet.
    "Louhi": Voice(
        skull=(
            "Heroes have begged me for this.",
            "Bite it! That is an order.",
            "I won it in an arm wrestle.",
        ),
        sweet=(
            "I kept it fresh in a snowdrift.",
            "Just knock the icicles off.",
            "Eat it before your fingers freeze.",
        ),
        passing=("That is no meal for a queen.",),
        pleased=("Victory is crunchy!",),
        poisoned=("I have wrestled worse than that.",),
    ),
    # She apologises when it is a skull.
    "Nimue": Voice(
        skull=(
            "I am sorry, it is a little damp.",
            "Forgive me for bothering you.",
            "I do apologise for the bruise.",
        ),
        sweet=(
            "I have run out of swords. Have this.",
            "The ducks seemed to like it.",
            "I will just leave this here.",
        ),
        passing=("I would rather not make ripples.",),
        pleased=("Oh, that went swimmingly.",),
        poisoned=("I shall go and lie down in my lake.",),
    ),
    # She mentions her broom when it is sweet.
    "Befana": Voice(
        skull=(
            "I found it in an old stocking.",
            "It was this or a lump of coal.",
            "Surprise! I brought you a present.",
        ),
        sweet=(
            "I knocked it down with my broom.",
            "Hurry, my broom is double-parked.",
            "It rode here on my broom.",
        ),
        passing=("It is better to give than to receive.",),
        pleased=("A present? For me? How kind!",),
        poisoned=("Someone is getting coal this year.",),
    ),
    # She mentions her mirror when it is a skull.
    "Grimhild": Voice(
        skull=(
            "My mirror says that you should eat it.",
            "I polished it like my mirror.",
            "My mirror chose it just for you.",
        ),
        sweet=(
            "I am only a poor old apple seller.",
            "Pay no attention to my disguise.",
            "Seven miners recommend it.",
        ),
        passing=("Please! I invented that trick.",),
        pleased=("I am still the fairest of them all.",),
        poisoned=("How dare you use my own recipe!",),
    ),
    # She mentions her garden when it is sweet.
    "Alcina": Voice(
        skull=(
            "Do stay for dessert. Stay for ever.",
            "It is rude to refuse your hostess.",
            "My last guest was speechless.",
        ),
        sweet=(
            "It is the pride of my garden.",
            "My garden is overrun with them.",
            "My garden has won prizes, you know.",
        ),
        passing=("Guests must be served first.",),
        pleased=("You may stay a little longer.",),
        poisoned=("I shall turn you into a shrub.",),
    ),
    # She mentions her cauldron when it is sweet.
    "Ceridwen": Voice(
        skull=(
            "I need someone to test this.",
            "Tell me if your ears start to glow.",
            "The label fell off, but never mind.",
        ),
        sweet=(
            "It would not fit in my cauldron.",
            "Hurry, my cauldron is boiling over.",
            "I rinsed it in my best cauldron.",
        ),
        passing=("It needs another year to simmer.",),
        pleased=("I must write that recipe down.",),
        poisoned=("Oh dear. That was too much newt.",),
    ),
}
