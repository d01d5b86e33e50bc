"""The messages that cross the link between the companion (the host) and the dial.

What always holds:

- Each message type goes one way, so a side that hears its own echo drops it.
- The link carries state. The host repeats its current prompt, and the dial repeats its answer
  until another prompt comes, so any frame may be lost or repeated.
- An answer names its prompt. The host drops an answer to any question but the current one, and the
  dial drops a prompt older than the one it shows.
- A question that is still unanswered may be sent again under a new id, with a note or a changed
  list. Such an update leaves the knob where it was, and an answer to any of its ids counts once.
- A side that hears nothing for `SILENCE` seconds takes the other for gone. The dial then covers
  any secret.
"""

from typing import Annotated, Final, Literal, Protocol

from msgspec import Meta, Struct
from msgspec.structs import replace

VERSION = 1
HEARTBEAT = 1.0
"""Seconds between repeats once the other side has had the message."""
RETRY = 0.25
"""Seconds between repeats of a hello, a prompt or an answer that has had no effect yet."""
SILENCE = 3.0
"""Seconds without a message after which the other side is taken to be gone."""

CW: Final = 1
CCW: Final = -1

APPLE = "\N{RED APPLE}"
SKULL = "\N{SKULL AND CROSSBONES}"
"""In any text, `APPLE` and `SKULL` are drawn as small pictures, which keeps a score short."""
GLOBE = "\N{GLOBE WITH MERIDIANS}"
TICKED = "\N{BALLOT BOX WITH CHECK}"
UNTICKED = "\N{BALLOT BOX}"
"""These are drawn too, and need no translation. They mark a choice of language, and a switch."""

Text = Annotated[str, Meta(max_length=2_000)]
PromptId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{1,32}-[0-9]{1,12}\Z")]
"""Hex digits that are new each time the host starts, a hyphen, and a count of its prompts."""
LanguageCode = Annotated[str, Meta(max_length=20)]
Small = Annotated[int, Meta(ge=0, le=99)]


class _Value(Struct, frozen=True, omit_defaults=True, tag_field="t", tag=str.lower):
    """On the wire, the field `t` holds the name of the class in lower case."""


class Apple(_Value, frozen=True):
    """An apple with its points drawn on it, or a question mark if `points` is None."""

    points: Small | None = None


class Skull(_Value, frozen=True):
    pass


class Dice(_Value, frozen=True):
    """One or two dice. They tumble first when the prompt's sound is `roll`."""

    values: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(min_length=1, max_length=2)
    ]


class Code(_Value, frozen=True):
    """A QR code. The dial neither dims nor blanks while it shows one."""

    text: Annotated[str, Meta(min_length=1, max_length=200)]


class Icon(_Value, frozen=True):
    """One of the names in `drawing.art.ICONS`, such as `witch` or `die`. Others draw nothing."""

    name: Text


Face = Apple | Skull
Picture = Apple | Skull | Dice | Code | Icon


class Option(Struct, frozen=True, omit_defaults=True):
    label: Text
    detail: Text = ""
    picture: Picture | None = None


class Row(Struct, frozen=True, omit_defaults=True):
    """A line of a score table."""

    label: Text
    points: Small
    skulls: Small = 0
    out: bool = False


class _Prompt(_Value, frozen=True, kw_only=True):
    id: PromptId = "0-0"
    who: Text = ""
    """Whose screen this is; empty when it is anyone's."""
    title: Text = ""
    caption: Text = ""
    """Running text, wrapped to fit. A line break starts a new line."""
    picture: Picture | None = None
    hint: Text = ""
    """What to do next."""
    note: Text = ""
    """A refusal or an announcement, shown over the screen for a moment."""
    sound: Literal["roll", "bite", "win"] | None = None
    """A public event that this prompt brings, sounded once."""
    time_left: Annotated[int, Meta(ge=0, le=100)] | None = None
    """What percentage of a time limit is left. It is drawn as a bar under the title."""
    language: LanguageCode = "en"
    """The code of the table's language, which the dial then uses for its own words too."""


class Show(_Prompt, frozen=True, kw_only=True):
    """Something to read. A press answers 0."""

    rows: Annotated[tuple[Row, ...], Meta(max_length=40)] = ()
    reveal: Face | None = None
    """Fills the screen for two seconds before the rest is shown."""
    turn_answers: bool = False
    """A click answers 0 as well. Otherwise clicks scroll."""
    passive: bool = False
    """Neither a press nor a click answers. Clicks still scroll, and a hold is still sent."""
    power_off: bool = False
    """The dial shuts its Pi down, if its `Here` said that it can."""
    updates: str = ""
    """If this prompt is an update, the id under which its question was first asked.

    Every kind of prompt has this field."""


class Choose(_Prompt, frozen=True, kw_only=True):
    """A list to browse. A press answers the index of the selected option."""

    options: Annotated[tuple[Option, ...], Meta(min_length=1, max_length=256)]
    selected: Annotated[int, Meta(ge=0, le=255)] | None = 0
    """With None, a press answers nothing until a click has selected an option. That click also
    hides the caption, except on a strip."""
    layout: Literal["list", "cards", "strip"] = "list"
    """A list shows several labels at once. Cards show one whole option at a time. A strip shows
    the labels as rows of keys, under the caption."""
    secret: bool = False
    """The options are covered until a press, and again once the knob has been left alone."""
    reading_seconds: Annotated[int, Meta(ge=0, le=60)] = 0
    """A secret stays uncovered for at least this long after a touch, so that it can be read."""
    after: str = ""
    """The id of the secret choice before this one. If the dial has just answered that choice,
    this one begins uncovered."""
    updates: str = ""


class Direction(_Prompt, frozen=True, kw_only=True):
    """Asks which way to spin. The first click answers `CW` or `CCW`."""

    steps: Annotated[int, Meta(ge=0, le=6)]
    """How many clicks the spin takes. If this is 0, clicks do nothing and a press answers 0."""
    updates: str = ""


class Reel(_Prompt, frozen=True, kw_only=True):
    """Secret faces, one for each click. At the last face a press answers 0."""

    faces: Annotated[tuple[Face, ...], Meta(min_length=1, max_length=6)]
    direction: Literal[-1, 0, 1]
    """`CW` or `CCW`: the way to turn for the next face. It is 0 for a spin with no steps."""
    after: str = ""
    """The id of the `Direction` before this reel. If the dial has just answered that prompt, the
    reel begins uncovered."""
    updates: str = ""


Prompt = Show | Choose | Direction | Reel


class Hello(_Value, frozen=True):
    """The host's greeting, repeated until a dial of its version replies."""

    version: int


class Here(_Value, frozen=True):
    """The dial's greeting and heartbeat, also sent at once for a hello or a new prompt."""

    version: int
    firmware: Text = ""
    showing: Text = ""
    """The id of the prompt that the dial holds."""
    can_power_off: bool = False
    low_voltage: bool = False
    fault: Text = ""
    """What keeps the knob or the panel from working, with its cure."""
    bad_frames: int = 0
    language: LanguageCode = "en"
    """The language of the dial's own words, and of `fault`: the last that a prompt named."""


class Answer(_Value, frozen=True):
    """The reply to the prompt with this id. Each kind of prompt says what `value` means."""

    id: PromptId
    value: int


class Hold(_Value, frozen=True):
    """The button was held, which asks for the menu. Any prompt can get this reply."""

    id: PromptId


ToDial = Hello | Prompt
ToHost = Here | Answer | Hold


class Peer(Protocol):
    """One end of the link with no I/O of its own, so that it runs in real or virtual time."""

    def receive(self, data: bytes, now: float) -> None:
        """Take bytes that arrived from the other end."""

    def poll(self, now: float) -> bytes:
        """Return the bytes that are due to be sent."""


def is_secret(prompt: Prompt) -> bool:
    return isinstance(prompt, Reel) or (isinstance(prompt, Choose) and prompt.secret)


def first_id(prompt: Prompt) -> str:
    """The id that a question keeps through all its updates."""
    return prompt.updates or prompt.id


def same_question(one: Prompt, other: Prompt) -> bool:
    """Whether two prompts ask the same thing, whatever their notes, scores and lists of options."""
    return _question(one) == _question(other)


def _question(prompt: Prompt) -> Prompt:
    """The prompt without the fields that an update may change."""
    prompt = replace(prompt, id="", updates="", note="", sound=None, time_left=None)
    match prompt:
        case Show():
            return replace(prompt, rows=())
        case Choose():
            return replace(prompt, options=(), after="")
        case Reel():
            return replace(prompt, after="")
    return prompt


def place_in(new: Choose, old: Choose, place: int) -> int | None:
    """Where the option at `place` in an old list is in the new one, if it is still there."""
    label = old.options[place].label
    matches = [index for index, option in enumerate(new.options) if option.label == label]
    if not matches:
        return None
    if place in matches:  # two options may have the same label
        return place
    return matches[0]


def replies_to(reply: Answer | Hold, prompt: Prompt) -> bool:
    """Whether the reply names this prompt, or an earlier one that this prompt updates."""
    if supersedes(first_id(prompt), reply.id):  # the reply is to an earlier question
        return False
    return not supersedes(reply.id, prompt.id)


def supersedes(new: str, old: str) -> bool:
    """Whether prompt id `new` is later than `old`, or comes from another start of the host."""
    new_start, _, new_count = new.partition("-")
    old_start, _, old_count = old.partition("-")
    return new_start != old_start or int(new_count) > int(old_count)
