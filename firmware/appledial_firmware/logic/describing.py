"""The dial's screen as text, for tests, and for a screen reader at the emulated dial."""

from appledial_firmware import protocol
from appledial_firmware.logic.view import OFF, OTHER_WAY, OUT, View
from appledial_firmware.protocol import Choose, Direction, Option, Picture, Reel, Row, Show
from appledial_languages import NOTHING, Message, in_a_row, msg, verbatim

_ICONS = {
    # Translators: Words in square brackets tell a screen reader what a picture on the dial shows.
    "apple": msg("[apple]"),
    "card": msg("[card]"),
    "cards": msg("[cards]"),
    "crown": msg("[crown]"),
    "die": msg("[die]"),
    "globe": msg("[globe]"),
    "hidden": msg("[hidden]"),
    "knob": msg("[knob]"),
    "phone": msg("[phone]"),
    "power": msg("[power]"),
    "warning": msg("[warning]"),
    "witch": msg("[witch]"),
}


def describe(view: View) -> str:
    """The screen as lines of text, with all its pages at once and its pictures in brackets."""
    prompt = view.prompt
    if view.brightness == OFF:
        return ""
    if view.revealing and isinstance(prompt, Show):
        return view.say(_picture_words(prompt.reveal))
    lines = [prompt.who, view.title]
    if view.tumble_frames_left:
        lines.append(view.say(msg("[rolling]")))
    else:
        lines += [view.say(_picture_words(prompt.picture)), view.caption, *_describe_body(view)]
    lines += [view.hint, view.note]
    if view.low_voltage:
        lines.append(view.say(msg("[low voltage]")))
    return "\n".join(line for line in lines if line)


def _describe_body(view: View) -> list[str]:
    prompt = view.prompt
    match prompt:
        case Show():
            return [_describe_row(view, row) for row in prompt.rows]
        case Choose(layout="cards") if view.selected is not None:
            return [_describe_option(view, prompt.options[view.selected], is_selected=True)]
        case Choose() if view.selected is not None or prompt.layout == "strip":
            return [
                _describe_option(view, option, is_selected=index == view.selected)
                for index, option in enumerate(prompt.options)
            ]
        case Direction() if prompt.steps:
            return [f"{prompt.steps} {view.to_go}"]
        case Reel():
            face = prompt.faces[view.selected or 0]
            lines = [view.say(_picture_words(face)), f"{view.clicks_left} {view.to_go}"]
            if view.wrong_way:
                lines.append(view.say(OTHER_WAY))
            return lines
    return []


def _picture_words(picture: Picture | None) -> Message:
    match picture:
        case protocol.Apple(points=None):
            return msg("[apple {points}]", points="?")
        case protocol.Apple(points):
            return msg("[apple {points}]", points=str(points))
        case protocol.Skull():
            return msg("[skull]")
        case protocol.Dice(values):
            return in_a_row(*(msg("[die {value}]", value=value) for value in values))
        case protocol.Code(text):
            return msg("[code {text}]", text=text)
        case protocol.Icon(name):
            return _ICONS.get(name, verbatim(f"[{name}]"))
    return NOTHING


def _describe_option(view: View, option: Option, is_selected: bool) -> str:
    parts = [option.label, view.say(_picture_words(option.picture)), option.detail]
    if is_selected:
        parts.insert(0, ">")
    return " ".join(part for part in parts if part)


def _describe_row(view: View, row: Row) -> str:
    parts = [row.label, str(row.points)]
    if row.skulls:
        parts.append(view.say(msg("[skulls {skulls}]", skulls=row.skulls)))
    if row.out:
        parts.append(view.say(OUT))
    return " ".join(parts)
