"""What is on the screen at one moment, as a value, and the same thing in words."""

from msgspec import Struct

from appledial_firmware import protocol
from appledial_firmware.protocol import Choose, Direction, Option, Picture, Prompt, Reel, Row, Show

FULL, DIM, OFF = 1.0, 0.3, 0.0


class View(Struct, frozen=True):
    """A covered secret is a plain `Show`, so nothing of it can reach the code that draws."""

    prompt: Prompt
    selected: int | None = None
    """The option, or the reel's face."""
    page: int = 0
    """Counts up for ever; whatever needs several pages shows this one, modulo their number."""
    tumble: int = 0
    """The frames left until the dice come to rest."""
    revealing: bool = False
    wrong_way: bool = False
    note: str = ""
    note_page: int = 0
    low_voltage: bool = False
    brightness: float = FULL

    @property
    def secret(self) -> bool:
        return protocol.is_secret(self.prompt)

    @property
    def title(self) -> str:
        return "Rolling..." if self.tumble else self.prompt.title

    @property
    def caption(self) -> str:
        prompt = self.prompt
        gives_way = (
            isinstance(prompt, Choose) and prompt.selected is None and prompt.layout != "strip"
        )
        if (gives_way and self.selected is not None) or self.tumble:
            return ""
        if isinstance(prompt, Direction) and not prompt.steps:
            return prompt.caption or "No spin. Shield it!"
        return prompt.caption

    @property
    def clicks_left(self) -> int:
        if isinstance(self.prompt, Reel):
            return len(self.prompt.faces) - 1 - (self.selected or 0)
        return self.prompt.steps if isinstance(self.prompt, Direction) else 0

    @property
    def hint(self) -> str:
        prompt = self.prompt
        if self.tumble:
            return ""
        if isinstance(prompt, Reel):
            return "keep turning" if self.clicks_left else "press to hide"
        if isinstance(prompt, Choose) and prompt.selected is None:
            return (prompt.hint or "turn to choose") if self.selected is None else "press to pick"
        return prompt.hint


def describe(view: View) -> str:
    """The screen as lines of text, with all its pages at once and its pictures in brackets."""
    prompt = view.prompt
    if view.brightness == OFF:
        return ""
    if view.revealing and isinstance(prompt, Show):
        return _picture(prompt.reveal)
    picture = "[rolling]" if view.tumble else _picture(prompt.picture)
    lines = [prompt.who, view.title, picture, view.caption]
    match prompt:
        case _ if view.tumble:
            pass
        case Show():
            lines += map(_row, prompt.rows)
        case Choose(layout="cards") if view.selected is not None:
            lines.append(_option(prompt.options[view.selected], chosen=True))
        case Choose() if view.selected is not None or prompt.layout == "strip":
            lines += (_option(each, i == view.selected) for i, each in enumerate(prompt.options))
        case Direction() if prompt.steps:
            lines.append(f"{prompt.steps} to go")
        case Reel():
            lines.append(_picture(prompt.faces[view.selected or 0]))
            lines.append(f"{view.clicks_left} to go")
            lines.append("other way" if view.wrong_way else "")
    lines += [view.hint, view.note, "[low voltage]" if view.low_voltage else ""]
    return "\n".join(filter(None, lines))


def _picture(picture: Picture | None) -> str:
    match picture:
        case protocol.Apple(points):
            return f"[apple {'?' if points is None else points}]"
        case protocol.Skull():
            return "[skull]"
        case protocol.Dice(values):
            return " ".join(f"[die {value}]" for value in values)
        case protocol.Code(text):
            return f"[code {text}]"
        case protocol.Icon(name):
            return f"[{name}]"
    return ""


def _option(option: Option, chosen: bool) -> str:
    parts = (">" if chosen else "", option.label, _picture(option.picture), option.detail)
    return " ".join(filter(None, parts))


def _row(row: Row) -> str:
    skulls = f" [skulls {row.skulls}]" if row.skulls else ""
    return f"{row.label} {row.points}{skulls}{' out' if row.out else ''}"
