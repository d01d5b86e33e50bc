"""The values that only the host's page receives, as JSON. The notes in `shapes.py` apply.

`GameChoice.no_phone` is only a note, although its name begins with `no_`.
"""

from msgspec import Struct, field

from appledial.games.dearie.bots import Skill
from appledial.games.interface import ScoreName
from appledial.lobby.advice import BotsOffer, Suggestion
from appledial.players.claims import Claim
from appledial.views.shapes import AppleView, StepView
from appledial.wording.game_words import Question, WayToPlay
from appledial_languages import NOTHING, Message


class UndoView(Struct):
    mark: int
    """The table's revision, which the page sends back with `undo`."""
    text: Message
    """The question, after the word "Undo"."""


class ScoreField(Struct):
    name: ScoreName
    label: Message
    most: int


class Mend(Struct):
    """A page action that would be accepted now, and what to ask before sending it."""

    do: str
    question: Question


class Weighed(Struct):
    """What to ask before a correction and a change of name. Either may be empty."""

    cost: Message
    same_person: Message


class WonRound(Struct):
    """A round that can be given to someone else."""

    round: int
    label: Message
    note: Message
    """Whose answer the Picker chose, in a sentence."""


class Giving(Struct):
    """Someone that a round can be given to, and what to ask before giving it."""

    to: str | None
    """`None` is Steve."""
    question: Question


class MendingView(Struct):
    """What the host can do for one player in the game."""

    name: str
    scores: list[ScoreField]
    mends: list[Mend]


class GameChoice(Struct):
    """One way to play, as the lobby offers it."""

    game: str
    dealt: bool = field(name="phones")
    """The table deals the cards."""
    real_dials: bool
    on_phones: bool
    """The table has chosen phones for this game, and phones can reach the table."""
    no_phone: Message
    """Says who has no phone, and where they will play."""
    rounds: Message
    """How long the game is likely to last, in words."""
    suggestion: Suggestion | None
    title: str
    kind: Message
    """A few words beside the title. Empty for Apple Dearie with the table's own dials."""
    way: WayToPlay
    empty_seats: int
    """How many default names must be seated before the game can start."""
    obstacle: Message
    """Why the game could not start even with the empty seats filled. Empty if it could."""
    bots: bool
    """Bots can play this game."""
    against_bots: BotsOffer
    """How to offer the quick game against bots while this way is selected."""
    bot_skill: Skill | None
    """`None` unless bots are seated, or are on offer."""
    has_newcomers: bool
    """Someone who is seated has not played this game."""
    box: bool
    """The game is played with a box of apples."""
    first_question: Message
    """The words that ask who goes first."""
    asks_first: bool
    """False if birthdays decide who goes first."""
    first_note: Message
    """Whose birthday makes them the first Picker, or whose is missing."""
    house_rules: list[Message]
    unused_house_rules: tuple[str, ...]
    """The names of the fields that the form for house rules does not offer with this way."""


class HouseField(Struct):
    name: str
    label: Message
    note: Message
    value: int | bool
    limits: tuple[int | None, int | None] | None
    """The least and the most, if it is a number."""


class HouseSection(Struct):
    title: str
    fields: list[HouseField]


class AnonymisingView(Struct):
    """How making someone anonymous is going, or went."""

    text: Message
    copies: tuple[str, ...]
    """Copies of the database that could not be rewritten, for the host to delete or keep."""


class PackView(Struct):
    """A pack on the shelf."""

    id: int
    name: Message
    builtin: bool
    typed: bool
    """The host made the pack, to type cards into."""
    origin: Message
    """Where the pack came from, in a few words."""
    prompts: int
    answers: int
    chosen: bool
    """The pack is in play."""
    fixed: bool
    """A tick would change nothing now, since children are playing."""
    for_children: bool
    suits: Message
    """Who the pack is for, in a few words."""
    about: Message
    """Who the pack is for, in a line."""
    language: str
    """The code of the language that the pack is marked with. Empty if that is not known."""
    languages: Message
    """The names of all the languages that the pack can be read in."""


class HostView(Struct, kw_only=True):
    """For the host alone. The fields with defaults depend on whether a game is on the table."""

    sim: bool
    """The dial is emulated."""
    has_dial: bool
    """False with `--no-dial`, when there is no dial to switch back to."""
    on_phones: list[str]
    """Who plays the game in progress on a phone."""
    phones_chosen: bool = False
    """The game on the table is set to be played on phones, by those who have one."""
    step: StepView | None = None
    step_on_phone: str | None = None
    """Whose step it is, if they take it on their phone and the host's page cannot."""
    undo: UndoView | None = None
    mends: list[Mend] = field(default_factory=list)
    """What the host can do to the game as a whole."""
    mending: list[MendingView] = field(default_factory=list)
    """What the host can do for each player."""
    won_rounds: list[WonRound] = field(default_factory=list)
    can_correct_eden: bool = False
    locked: bool = False
    """The game on the table has been exported, and so cannot be changed."""
    no_rematch: Message = NOTHING
    no_anonymising: Message
    no_room: Message
    default_name: str
    birthdays: dict[str, Message]
    regulars: list[str]
    """Remembered names that are not in the line-up."""
    claims: list[Claim]
    games: list[GameChoice] = field(default_factory=list)
    """The ways to play, while the lobby is showing."""
    selected_game: int = 0
    """Which of `games` is selected until the host chooses another."""
    house_form: list[HouseSection]
    """The house rules for the next game."""
    short_game: dict[str, int]
    """The house rules that a short game sets, by name."""
    short_game_note: Message
    box_name: str | None
    """`None` for our own box."""
    box: list[AppleView]
    packs: list[PackView]
    children: bool
    """Children are playing."""
    deck_prompts: int
    deck_answers: int
    forgetting: AnonymisingView
    unseen_prompts: int
    unseen_answers: int
    """How many cards of the deck have never been dealt at this table."""
    banned: int
    """How many cards are banned."""
    guests_add: bool
    guests_cards: int
    """How many cards from guests are waiting, unseen, to be dealt."""
    guests_left_out: bool
    """The host has left the guests' cards out of the next game."""
    shelf_mark: int
    """Differs after any change to the cards, so that a page knows to fetch its list again."""
