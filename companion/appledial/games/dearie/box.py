"""The box of dials: its TOML form, and what the table can tell of an apple that lies face down."""

import tomllib
from random import Random
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from appledial.errors import Refused
from appledial.games.decoding import convert

Colour = Literal["green", "yellow", "red", "purple"]
Face = Literal["skull", Colour]
POINTS: dict[Face, int] = {"skull": 0, "green": 1, "yellow": 2, "red": 3, "purple": 5}

MAX_DIALS = 200
MAX_BOX_BYTES = 256 * 1024
_MAX_DOTS = 100
Ring = Annotated[tuple[Face, ...], Meta(min_length=2, max_length=24)]
Box = tuple[tuple[Face, ...], ...]


class Apple(Struct, frozen=True):
    """A dial as one game has it. All of this is secret."""

    faces: Ring
    start: int


class Kind(Struct, frozen=True):
    """All that is public about an apple. With hidden colours that is nothing."""

    colour: Colour | None = None
    skulls: int | None = None
    faces: int | None = None

    @property
    def points(self) -> int | None:
        return POINTS[self.colour] if self.colour else None


def kind_of(faces: tuple[Face, ...]) -> Kind:
    colours = {face for face in faces if face != "skull"}
    return Kind(colours.pop() if len(colours) == 1 else None, faces.count("skull"), len(faces))


def shuffled(box: Box, rng: Random) -> tuple[Apple, ...]:
    """The apples for one game: their order, each ring's order and each start drawn afresh."""
    rings = [tuple(rng.sample(faces, len(faces))) for faces in rng.sample(box, len(box))]
    return tuple(Apple(ring, rng.randrange(len(ring))) for ring in rings)


class _Dial(Struct, forbid_unknown_fields=True):
    faces: list[str]
    count: int = 1


def parse_box(text: str) -> Box:
    document = _parse_toml(text)
    if isinstance(version := document.get("format", 1), int) and version > 1:
        raise Refused("This appledial reads boxes of format = 1. A newer box needs an upgrade.")
    if version != 1:
        raise Refused("Write format = 1, as a plain number with no quotes, or leave it out.")
    entries = document.get("dials")
    if not isinstance(entries, list) or not entries:
        raise Refused("A box needs at least one [[dials]] entry, with a list of faces.")
    for key, value in document.items():
        # A note such as name = "..." does no harm, but a misspelt heading would lose its dials.
        if key != "dials" and (key in _Dial.__struct_fields__ or isinstance(value, list | dict)):
            raise Refused(f"{key[:30]!r} is not part of a box. Each dial goes under [[dials]].")
    box: list[tuple[Face, ...]] = []
    for number, entry in enumerate(entries, start=1):
        try:
            count, ring = _parse_dial(entry)
        except Refused as refusal:
            raise Refused(f"[[dials]] entry {number}: {refusal}") from None
        if len(box) + count > MAX_DIALS:
            raise Refused(f"A box holds at most {MAX_DIALS} dials.")
        box += [ring] * count
    return tuple(box)


def _parse_toml(text: str) -> dict[str, object]:
    # tomllib's time and memory grow with the square of a dotted key's length.
    for number, line in enumerate(text.split("\n"), start=1):
        if line.count(".") > _MAX_DOTS:
            raise Refused(f"line {number}: A line can have at most {_MAX_DOTS} full stops.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refused("This is nested too deeply to be a box.") from None
    except ValueError as error:
        curly = ' Use straight quotes ("), not curly ones.' if set(text) & set("“”„‘") else ""
        raise Refused(f"This is not valid TOML: {str(error)[:200]}.{curly}") from None


def _parse_dial(entry: object) -> tuple[int, tuple[Face, ...]]:
    dial: _Dial = convert(_Dial, entry)
    if dial.count < 1:
        raise Refused("count must be 1 or more.")
    if not 2 <= len(dial.faces) <= 24:
        raise Refused(f"a dial has 2 to 24 faces, and this one has {len(dial.faces)}.")
    faces = [face.strip().lower() for face in dial.faces]
    for face in faces:
        if face not in POINTS:
            raise Refused(f"{face[:30]!r} is not a face. Use {', '.join(get_args(Face))}.")
    return dial.count, msgspec.convert(faces, tuple[Face, ...])
