"""The values that pages receive, as JSON. Players are referred to by name, since names are unique.

`TableView` goes to anyone, and `SeatView` to one phone. The host's values are in `host_shapes.py`.
A field whose name begins with `no_` says why something would be refused, and is empty if it would
not. Each message becomes a string as the view is encoded, in its reader's language.
"""

from typing import Literal

from msgspec import Struct, field

from appledial.decks.translated import Sentence
from appledial.decks.typed import AnyCard
from appledial.games.dearie.box import Colour, Face
from appledial.games.rotten.dealt_state import JudgedAnswer
from appledial.games.seats import Ending
from appledial.store.settings import OfferKey
from appledial.table.tonight import Tonight
from appledial.views.browser_prompt import BrowserPrompt
from appledial.views.cards import NO_CARDS, Cards
from appledial.wording.slides import Slide
from appledial.wording.story import Story
from appledial_languages import NOTHING, Message

DeariePhase = Literal["pick", "roll", "spin", "offer", "decide", "reveal", "eat", "over"]
"""With real dials, the phase is "eat" until the game is over."""


class PlayerView(Struct):
    name: str
    points: int
    poison: int
    alive: bool
    eden_used: bool
    bot: bool
    watching: bool
    """The player arrived late or was skipped, and plays from the next round."""
    temperament: Message
    """The tag for a bot. Empty for a person."""


class Outcome(Struct):
    winners: list[str]
    ending: Ending
    headline: Message
    why: Message
    story: Story
    tonight: Tonight | None
    """`None` until two games have been played to a win at this sitting."""


class GameView(Struct, tag_field="game"):
    id: int
    title: str
    round: int
    round_key: str
    """Sent back with a move, so that a move for an earlier round is refused."""
    event_count: int = field(name="beat")
    """Counts the rolls, bites and awards. A page animates one only when this has grown."""
    practice: bool
    house_rules: list[Message]
    headline: Message
    """Whose turn it is, and to do what."""
    help: Message
    """One line for a first-time guest."""
    points_to_win: int
    players: list[PlayerView]
    """The players who have not left, in seat order."""
    awaited: list[str]
    outcome: Outcome | None
    tip: Message
    """In a practice round, why this step matters."""
    call: Message
    """What the narrator says of the open offer, or of the round just finished."""
    can_skip_to_end: bool


class AppleView(Struct):
    """One kind of apple, and how many there are of it.

    A mystery apple has no colour or points. With hidden colours, skulls and faces are `None` too.
    """

    colour: Colour | None
    points: int | None
    skulls: int | None
    faces: int | None
    count: int


class RollView(Struct):
    event_count: int = field(name="beat")
    value: int
    reduction: int
    steps: int
    """How many faces the witch turns, once `reduction` has come off the roll."""
    text: Message


class RemarkView(Struct):
    text: Message
    quoted: Message
    """The same, with the speaker's name."""


class Guessed(Struct):
    """Who made one of the two guesses at a bite."""

    text: Message
    right: bool


class BiteView(Struct):
    event_count: int = field(name="beat")
    eater: str
    witch: str
    """Who offered the apple. With real dials, empty unless the table knows."""
    face: Face
    points: int
    out: bool
    text: Message
    guesses: list[Guessed] = field(default_factory=list)


class DearieView(GameView, tag="apple-dearie"):
    phase: DeariePhase
    poison_limit: int
    apples: list[AppleView]
    """The apples in the middle of the table, by kind."""
    apple: AppleView | None
    """The apple in play."""
    witch: str | None
    held: list[str]
    """Who has held the apple this round, in order, ending with the witch."""
    offered: str | None
    must_eat: bool
    reduction: int
    """What comes off this witch's roll."""
    roll: RollView | None
    bite: BiteView | None
    """The last bite, until the next apple is picked."""
    remark: RemarkView | None = None
    """What a bot has just said."""
    real_dials: bool = False
    """The table sees no apple and no offer, so the fields about them are empty."""
    eater: str | None = None
    """With real dials, who has bitten, while the table asks what they found."""


class SteveView(Struct):
    draws: int
    """How many rounds Steve has answered in, counting the round in play."""
    wins: int
    rolls: list[int]
    """With real cards, this round's dice."""
    drawer: str | None
    """With real cards, who mixes Steve's cards in."""


class SeedView(Struct):
    player: str
    kind: Literal["pick", "steve"]


class AnswerView(Struct):
    sentence: Sentence
    seeds: list[SeedView]


class DealtView(Struct):
    """The cards that everyone can see, in a game with dealt cards."""

    face_up: list[Sentence]
    """The two Brown Cards, while the Picker chooses between them."""
    brown_card: Sentence | None
    waiting_for: list[str]
    handed_in: list[str]
    total: int
    """How many answers were shuffled; 0 before that."""
    answers: list[AnswerView]
    """The answers that have been read out so far, in reading order."""
    judged: tuple[JudgedAnswer, ...]
    """The last round's answers with their authors, until the next Brown Card is played."""


class RottenView(GameView, tag="rotten-apples"):
    phase: Literal["prompt", "steve", "award", "choose", "answer", "read", "judge", "over"]
    """With real cards: prompt (if needed), award. With dealt cards: choose, answer, read, judge."""
    picker: str | None
    pickers: list[str]
    """The Picker of each round so far, this one included."""
    blanks: int
    steve: SteveView | None
    last_round: Message
    """Who took the last round, in a sentence."""
    dealt: DealtView | None
    """`None` with real cards."""


class Seated(Struct):
    name: str
    bot: bool
    phone: bool
    away: bool = False
    """They play on a phone, and it is not connected just now."""


class Announcement(Struct):
    id: int
    text: Message
    nudged: list[str]
    """Whose attention it calls for. If anyone's, it is also spoken."""


class LessonView(Struct):
    slides: tuple[Slide, ...]
    place: int


class ClockView(Struct):
    """The clock on dealt answers."""

    seconds: int
    limit: int
    text: Message
    """How long is left, or why the clock has stopped."""
    running: bool
    can_start: bool
    """The clock is waiting for the `start-clock` action."""


class TableView(Struct):
    """Public: anyone who can reach the server may have this."""

    dial: Literal["connected", "disconnected", "unused"]
    dial_note: Message
    """Anything the table should know about the dial, such as low voltage, or a bot's delay."""
    join_url: str | None
    """`None` until phones are let in."""
    lineup: list[Seated]
    """Who is at the table, with or without a game."""
    announcement: Announcement | None
    game: DearieView | RottenView | None
    language: str
    """The code of the table's language, which need not be the language of this view."""
    hand_to: Message = NOTHING
    """Who takes the dial or the host's screen next, in a game with dealt cards or phones."""
    join_note: Message = NOTHING
    """What a guest must know about the table's own Wi-Fi."""
    repair: Message = NOTHING
    """What a repair of the database lost, until the host or the dial has acknowledged it."""
    lesson: LessonView | None = None
    lesson_offer: Message = NOTHING
    """Says who is new to the game, while the table is offered its slides."""
    clock: ClockView | None = None
    can_nudge: bool = False


class StepView(Struct):
    """The game's current prompt, for a browser that stands in for the dial."""

    id: str
    who: str
    secret: bool
    button: Message
    """The label of the button that answers a `Show` prompt."""
    quotes: bool
    """The caption is a card's text."""
    cover_after: int
    """Seconds for which a secret stays up untouched."""
    prompt: BrowserPrompt | None = None
    """`None` for a secret prompt, until this browser lifts the cover."""
    spin: BrowserPrompt | None = None
    """The prompt that asks for a spin, which is no secret. The page draws it as the cover."""
    offer: BrowserPrompt | None = None
    """With a reel, whom the apple can be offered to, by the `offer-to` action."""


class Claimable(Struct):
    name: str
    note: Message


class DoorView(Struct):
    """How a phone with no seat can get one."""

    note: Message
    """Why the phone's last claim to a seat came to nothing."""
    no_room: Message
    no_return: Message
    """Why this phone cannot take its own seat again, if it has left one."""
    seats: list[Claimable]
    play_on: bool
    """This player's leaving ended the game, and they can reopen it."""


class AddingView(Struct):
    """Between games, the cards that this guest has added for the next game."""

    cards: list[AnyCard]
    """The guest's waiting cards, which can be taken back."""
    no_more: Message
    written: list[AnyCard]
    """What this player wrote on blank Green Apples in the game just finished, and has not added."""


class GuessView(Struct):
    """An offer that this player may guess about."""

    offer: OfferKey
    """Sent back with the guess."""
    sweet: bool | None
    """Their guess, once they have made one."""


class SeatView(Struct):
    """Private to one phone."""

    status: Literal["none", "asking", "seated", "left"]
    name: str | None = None
    code: str | None = None
    """While asking for a seat: the code that the host sees beside the request."""
    granting: Message = NOTHING
    """While asking for a seat: how the host grants the request."""
    door: DoorView | None = None
    birthday: Message | None = None
    can_rename: bool = False
    step: StepView | None = None
    """On this player's turn, unless the cards are dealt."""
    on_phone: bool = False
    """This player plays the current game on this phone."""
    flat: bool = False
    """The phone was said to have a flat battery, and is offered the `charged` action."""
    elsewhere: Message = NOTHING
    """Where this player's move is made, if it is awaited and not made here."""
    hand: Cards = NO_CARDS
    handed_in: tuple[int, ...] = ()
    """The cards of this player's answer, in order. They stay in `hand` until the shuffle."""
    eden_cards: tuple[int, ...] = ()
    """The cards that can go to the Garden of Eden now."""
    own_answer: int | None = None
    """Which of the answers read out is this player's."""
    brown_cards: Cards = NO_CARDS
    """The two Brown Cards that the Picker chooses between."""
    written: tuple[str, ...] = ()
    """The words on each blank Green Apple in `handed_in`."""
    adding: AddingView | None = None
    guess: GuessView | None = None
    lesson_offer: Message = NOTHING
    """Offers the slides, if this player is new to the game."""
    always_on_phone: bool = False
