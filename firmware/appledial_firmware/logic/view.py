"""What is on the screen at one moment, as a value, and the same thing in words."""

from msgspec import Struct

from appledial_firmware import protocol
from appledial_firmware.protocol import Choose, Direction, Option, Picture, Prompt, Reel, Row, Show
from appledial_languages import Message, language, msg, msg_in, plural

# The levels of brightness.
FULL = 1.0
DIM = 0.3
OFF = 0.0

# Translators: The knob was turned the wrong way. About 10 characters.
OTHER_WAY = msg("other way")
# Translators: In brackets after a name in the dial's scores. As short as can be.
OUT = msg_in("out of the game", "out")


class View(Struct, frozen=True):
    """All that is needed to draw the screen.

    While a secret is covered, `prompt` is a plain `Show`, so the secret never reaches the drawing.
    """

    prompt: Prompt
    selected: int | None = None
    """The index of the selected option, or of the reel's face."""
    page: int = 0
    """Which page of a long text to show. It has no limits, so take it modulo the page count."""
    tumble_frames_left: int = 0
    """The frames of animation left until the dice come to rest, or 0 if none are rolling."""
    revealing: bool = False
    """The prompt's `reveal` fills the screen."""
    wrong_way: bool = False
    """The holder has just turned a reel against its direction."""
    note: str = ""
    note_page: int = 0
    low_voltage: bool = False
    brightness: float = FULL

    def say(self, message: Message) -> str:
        """Some of the firmware's own words, in the language of the prompt."""
        return message.in_language(language(self.prompt.language))

    @property
    def secret(self) -> bool:
        return protocol.is_secret(self.prompt)

    @property
    def title(self) -> str:
        if self.tumble_frames_left:
            # Translators: The die. A title on the dial, after a name: about 14 characters.
            return self.say(msg("Rolling..."))
        return self.prompt.title

    @property
    def caption(self) -> str:
        prompt = self.prompt
        if self.tumble_frames_left:
            return ""
        if isinstance(prompt, Choose) and prompt.layout != "strip":
            began_unselected = prompt.selected is None
            if began_unselected and self.selected is not None:
                return ""  # the options have taken the caption's place
        if isinstance(prompt, Direction) and not prompt.steps:
            # Translators: The apple is not turned. Hide the dial with your hand, and then look.
            return prompt.caption or self.say(msg("No spin. Shield it!"))
        return prompt.caption

    @property
    def clicks_left(self) -> int:
        if isinstance(self.prompt, Reel):
            return len(self.prompt.faces) - 1 - (self.selected or 0)
        if isinstance(self.prompt, Direction):
            return self.prompt.steps
        return 0

    @property
    def to_go(self) -> str:
        """The words under the number of clicks that are left."""
        # Translators: Under a large number: the clicks left in a spin. About 12 characters.
        return self.say(plural("to go", "to go", self.clicks_left))

    @property
    def hint(self) -> str:
        prompt = self.prompt
        if self.tumble_frames_left:
            return ""
        if isinstance(prompt, Reel):
            if self.clicks_left:
                # Translators: A hint beside the spinning apple. About 12 characters.
                return self.say(msg("keep turning"))
            # Translators: A hint beside the spinning apple. About 13 characters.
            return self.say(msg("press to hide"))
        if isinstance(prompt, Choose) and prompt.selected is None:
            if self.selected is None:
                return prompt.hint or self.say(msg("turn to choose"))
            # Translators: A hint beside a picture on the dial. About 14 characters.
            return self.say(msg("press to pick"))
        return prompt.hint


def describe(view: View) -> str:
    """The screen as lines of text, with all its pages at once and its pictures in brackets."""
    prompt = view.prompt
    if view.brightness == OFF:
        return ""
    if view.revealing and isinstance(prompt, Show):
        return _describe_picture(prompt.reveal)
    lines = [prompt.who, view.title]
    if view.tumble_frames_left:
        lines.append("[rolling]")
    else:
        lines += [_describe_picture(prompt.picture), view.caption, *_describe_body(view)]
    lines += [view.hint, view.note]
    if view.low_voltage:
        lines.append("[low voltage]")
    return "\n".join(line for line in lines if line)


def _describe_body(view: View) -> list[str]:
    prompt = view.prompt
    match prompt:
        case Show():
            return [_describe_row(row, view.say(OUT)) for row in prompt.rows]
        case Choose(layout="cards") if view.selected is not None:
            return [_describe_option(prompt.options[view.selected], is_selected=True)]
        case Choose() if view.selected is not None or prompt.layout == "strip":
            return [
                _describe_option(option, is_selected=index == view.selected)
                for index, option in enumerate(prompt.options)
            ]
        case Direction() if prompt.steps:
            return [f"{prompt.steps} {view.to_go}"]
        case Reel():
            face = prompt.faces[view.selected or 0]
            lines = [_describe_picture(face), f"{view.clicks_left} {view.to_go}"]
            if view.wrong_way:
                lines.append(view.say(OTHER_WAY))
            return lines
    return []


def _describe_picture(picture: Picture | None) -> str:
    match picture:
        case protocol.Apple(points=None):
            return "[apple ?]"
        case protocol.Apple(points):
            return f"[apple {points}]"
        case protocol.Skull():
            return "[skull]"
        case protocol.Dice(values):
            return " ".join(f"[die {value}]" for value in values)
        case protocol.Code(text):
            return f"[code {text}]"
        case protocol.Icon(name):
            return f"[{name}]"
    return ""


def _describe_option(option: Option, is_selected: bool) -> str:
    parts = [option.label, _describe_picture(option.picture), option.detail]
    if is_selected:
        parts.insert(0, ">")
    return " ".join(part for part in parts if part)


def _describe_row(row: Row, out: str) -> str:
    text = f"{row.label} {row.points}"
    if row.skulls:
        text += f" [skulls {row.skulls}]"
    if row.out:
        text += f" {out}"
    return text
