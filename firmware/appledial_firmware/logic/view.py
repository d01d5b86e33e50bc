"""What is on the screen at one moment, as a value, and the same thing in words."""

from msgspec import Struct

from appledial_firmware import protocol
from appledial_firmware.protocol import Choose, Direction, Option, Picture, Prompt, Reel, Row, Show

# The levels of brightness.
FULL = 1.0
DIM = 0.3
OFF = 0.0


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

    @property
    def secret(self) -> bool:
        return protocol.is_secret(self.prompt)

    @property
    def title(self) -> str:
        if self.tumble_frames_left:
            return "Rolling..."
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
            return prompt.caption or "No spin. Shield it!"
        return prompt.caption

    @property
    def clicks_left(self) -> int:
        if isinstance(self.prompt, Reel):
            return len(self.prompt.faces) - 1 - (self.selected or 0)
        if isinstance(self.prompt, Direction):
            return self.prompt.steps
        return 0

    @property
    def hint(self) -> str:
        prompt = self.prompt
        if self.tumble_frames_left:
            return ""
        if isinstance(prompt, Reel):
            if self.clicks_left:
                return "keep turning"
            return "press to hide"
        if isinstance(prompt, Choose) and prompt.selected is None:
            if self.selected is None:
                return prompt.hint or "turn to choose"
            return "press to pick"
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
            return [_describe_row(row) for row in prompt.rows]
        case Choose(layout="cards") if view.selected is not None:
            return [_describe_option(prompt.options[view.selected], is_selected=True)]
        case Choose() if view.selected is not None or prompt.layout == "strip":
            return [
                _describe_option(option, is_selected=index == view.selected)
                for index, option in enumerate(prompt.options)
            ]
        case Direction() if prompt.steps:
            return [f"{prompt.steps} to go"]
        case Reel():
            face = prompt.faces[view.selected or 0]
            lines = [_describe_picture(face), f"{view.clicks_left} to go"]
            if view.wrong_way:
                lines.append("other way")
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


def _describe_row(row: Row) -> str:
    text = f"{row.label} {row.points}"
    if row.skulls:
        text += f" [skulls {row.skulls}]"
    if row.out:
        text += " out"
    return text
