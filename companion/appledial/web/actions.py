"""The messages that pages send, and who may send each.

A message is `{"do": NAME, "ref": NUMBER, ...}`. Its reply is `{"reply": NUMBER, "error": TEXT or
null, "result": VALUE or null}`, and follows any view that the message changed. A socket decodes
only its own role's messages, so one that is missing from a union below is closed to that role.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from appledial.decks.typed import AnyCard
from appledial.games.house import House
from appledial.games.rotten.dealt_moves import SeedKind
from appledial.games.seats import Score

LONGEST_TEXT = 200
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Number = Annotated[int, Meta(ge=0, le=2**53)]
Cards = Annotated[tuple[Number, ...], Meta(max_length=10)]
Written = Annotated[tuple[str, ...], Meta(max_length=2)]
GameName = Literal["apple-dearie", "rotten-apples"]


def _kebab(name: str) -> str:
    return "".join(f"-{c.lower()}" if c.isupper() else c for c in name).lstrip("-")


class Action(Struct, kw_only=True, tag_field="do", tag=_kebab):
    ref: Number = 0


class Ping(Action):
    """Only asks for a reply, which tells a page that its socket is alive."""


class SetClock(Action):
    """The host's local time, as seconds from 1970 by its own clock face."""

    seconds: Annotated[int, Meta(ge=0, le=2**33)]


class Answer(Action):
    """Answers the step's prompt as the dial would."""

    prompt: Text
    value: int


class Lift(Action):
    """Uncovers the secret here, and covers it everywhere else."""


class Cover(Action):
    pass


class Pause(Action):
    """Bots wait while this page has something open over the game."""

    on: bool


class AddPlayer(Action):
    """Adds to the line-up, or seats a late arrival. With no name, a default one is given."""

    name: Text = ""
    bot: bool = False


class RemovePlayer(Action):
    name: Text


class PlayOn(Action):
    """Brings back the player whose leaving ended the game, and so reopens it."""


class Rename(Action):
    name: Text
    to: Text
    same_person: bool = False
    """The answer to the question from `weigh-correction`, if it had one."""


class SetBirthday(Action):
    """Blank text clears it. If the text is ambiguous nothing is set, and the result lists the
    dates that it can mean, each of which can be sent back as `text`."""

    name: Text
    text: Text


class ForgetRegular(Action):
    name: Text


class Start(Action):
    """With no `first`, birthdays decide in Rotten Apples, and otherwise the die does."""

    game: GameName
    phones: bool = False
    """The cards are dealt. Whether phones are played on is for `use-phones` to say."""
    first: Text | None = None
    practice: bool = False


class AgainstBots(Action):
    """Starts Apple Dearie at once, for whoever is seated and two bots."""

    practice: bool = False


class Rematch(Action):
    """The same game again, with today's line-up; after a practice round, the real game."""


class NewGame(Action):
    """Clears a finished game away, back to the line-up."""


class Undo(Action):
    mark: Number


class Void(Action):
    round_key: Text


class Stop(Action):
    pass


class Correct(Action):
    name: Text
    points: Score | None = None
    poison: Score | None = None
    eden_used: bool | None = None


class WeighCorrection(Action):
    """Refuses what this correction, or then a rename, would. The result is `Weighed`."""

    name: Text
    to: Text
    points: Score | None = None
    poison: Score | None = None


class WeighGiving(Action):
    """The result is a `Giving` for each player that this round can be given to."""

    round: Number


class Give(Action):
    """Corrects who won a round. With no name, it was Steve."""

    round: Number
    to: Text | None = None


class ClaimEden(Action):
    """With real cards."""

    name: Text


class MakePicker(Action):
    name: Text


class Skip(Action):
    """With dealt cards: passes over a player whose answer is awaited, or the Picker."""

    round_key: Text
    name: Text


class Use(Action):
    """Moves play between the dial and the browsers."""

    device: Literal["dial", "screen"]


class UsePhones(Action):
    """Chooses phones, or passing the dial, for one way to play."""

    game: GameName
    dealt: bool
    on: bool


class LetPhonesIn(Action):
    """Opens the table to the network until it stops, as `--lan` does."""


class FlatPhone(Action):
    name: Text


class SettleClaim(Action):
    code: Text
    grant: bool


class SetHouse(Action):
    house: House


class ResetBox(Action):
    pass


class ChoosePack(Action):
    pack: Number
    chosen: bool


class RemovePack(Action):
    pack: Number


class NamePack(Action):
    """With no `pack`, makes an empty one. The result is its number."""

    name: Text
    pack: Number | None = None


class FindCards(Action):
    """The result is `Found`: the cards with these words in a pack, the banned, or all the packs."""

    among: Number | Literal["banned", "all"]
    words: Text = ""
    start: Number = 0


class TryCard(Action):
    """The result is a sentence with this card in it. It refuses what is no card."""

    card: AnyCard


class SaveCard(Action):
    """Adds a card to a pack, or puts it in the place of the one that it `was`.

    The result of this, of `ban` and of `keep-card` is a note for the host, which may be empty.
    """

    pack: Number
    card: AnyCard
    was: AnyCard | None = None


class DeleteCard(Action):
    pack: Number
    card: AnyCard


class PutBackCard(Action):
    """Undoes `delete-card`."""

    pack: Number
    card: AnyCard


class Ban(Action):
    card: AnyCard
    on: bool


class PlayedCards(Action):
    """The result is a `ShelfCard` for each card that was read out in a finished game."""

    game: Number


class KeepCard(Action):
    """Puts a written answer in a pack of such, for the next game."""

    card: AnyCard


class LetGuestsAdd(Action):
    on: bool


class LeaveGuestsCardsOut(Action):
    """Of the next game with dealt cards."""

    on: bool


class DropGuestsCards(Action):
    """Throws away, unseen, those that have not been dealt."""


class DeleteGame(Action):
    game: Number


class OtherNames(Action):
    """The result is the other names that `anonymise` can take."""

    name: Text


class Anonymise(Action):
    name: Text
    also: tuple[Text, ...] | None = None
    """Those of the other names that were theirs. With none given, those that seem to be."""


class AnswerForCopies(Action):
    """Deletes or keeps the copies of the database that `anonymise` could not rewrite."""

    delete: bool


class AcknowledgeRepair(Action):
    """Takes down the notice of what a repair of the database cost."""


class Sit(Action):
    """Takes a new seat, or this phone's own again after leaving."""

    name: Text


class Claim(Action):
    """Asks for a seat that exists. The host must agree, unless nothing is at stake."""

    name: Text


class Leave(Action):
    """Leaves the table, or withdraws a claim."""


class WeighLeaving(Action):
    """The result is what leaving would cost."""


class NotMe(Action):
    """Parts this phone from its seat, which stays at the table."""


class Charged(Action):
    """Takes this phone's seat back from the dial."""


class WeighRenaming(Action):
    """The result is what a new name would leave behind."""


class MyName(Action):
    name: Text


class MyBirthday(Action):
    """As `set-birthday`."""

    text: Text


class AddCard(Action):
    """A guest's card for the next game."""

    card: AnyCard


class TakeBack(Action):
    card: AnyCard


class Preview(Action):
    """The result is the Brown Card's sentence with these cards from the hand."""

    cards: Cards
    written: Written = ()
    """The words for each blank Green Apple among them."""


class PlayBrown(Action):
    round_key: Text
    card: Number


class HandIn(Action):
    round_key: Text
    cards: Cards
    written: Written = ()


class Read(Action):
    """Turns over the answer at this place, so a double tap turns over one."""

    round_key: Text
    answer: Number


class Seed(Action):
    round_key: Text
    kind: SeedKind
    answer: Number | None


class Favour(Action):
    round_key: Text
    answer: Number


class Eden(Action):
    cards: Cards


class Turn(Action):
    """Clicks of the emulated knob; negative is counterclockwise."""

    clicks: Annotated[int, Meta(ge=-30, le=30)]


class Button(Action):
    down: bool


StepAction = Answer | Lift | Cover
LineupAction = AddPlayer | RemovePlayer | Rename | SetBirthday | ForgetRegular | SettleClaim
GameAction = Start | AgainstBots | Rematch | NewGame | Pause | SetClock
PlaceAction = Use | UsePhones | LetPhonesIn | FlatPhone
CorrectingAction = Correct | WeighCorrection | Give | WeighGiving | MakePicker
MendingAction = Undo | Void | Stop | PlayOn | ClaimEden | Skip | CorrectingAction
KeepingAction = SetHouse | ResetBox | DeleteGame | AcknowledgeRepair
ForgettingAction = OtherNames | Anonymise | AnswerForCopies
PackAction = (
    ChoosePack | RemovePack | NamePack | LetGuestsAdd | LeaveGuestsCardsOut | DropGuestsCards
)
EditingAction = SaveCard | DeleteCard | PutBackCard | Ban | KeepCard
ShelfAction = PackAction | EditingAction | FindCards | TryCard | PlayedCards
AddingAction = TryCard | AddCard | TakeBack
SeatingAction = Sit | Claim | PlayOn | Leave | WeighLeaving | NotMe | Charged
PersonalAction = WeighRenaming | MyName | MyBirthday
PickerAction = PlayBrown | Read | Favour
CardAction = PickerAction | Preview | HandIn | Seed | Eden

TableAction = Ping
HostAction = (
    Ping
    | StepAction
    | LineupAction
    | GameAction
    | PlaceAction
    | MendingAction
    | KeepingAction
    | ForgettingAction
    | ShelfAction
)
SeatAction = Ping | StepAction | SeatingAction | PersonalAction | AddingAction | CardAction
DialAction = Ping | Lift | Cover | Turn | Button
