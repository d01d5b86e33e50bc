"""The box of dials that Apple Dearie is played with, and reading a box from TOML.

Here a dial is a playing piece, not the electronic dial: a ring of faces, each a skull or a colour.
For each game, every dial's faces are shuffled to make one `Apple`. Players see only its `Kind`.
"""

import tomllib
from random import Random
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from appledial.errors import Refused
from appledial.games.decoding import convert
from appledial_languages import in_a_row, msg, plural

Colour = Literal["green", "yellow", "red", "purple"]
Face = Literal["skull", Colour]
POINTS: dict[Face, int] = {"skull": 0, "green": 1, "yellow": 2, "red": 3, "purple": 5}

MAX_DIALS = 200
MAX_BOX_BYTES = 256 * 1024
_MIN_FACES = 2
_MAX_FACES = 24
_MAX_DOTS_IN_LINE = 100

Ring = Annotated[tuple[Face, ...], Meta(min_length=_MIN_FACES, max_length=_MAX_FACES)]
Box = tuple[tuple[Face, ...], ...]
"""The faces of each dial."""


class Apple(Struct, frozen=True):
    """A dial as it was shuffled for one game. Both fields are secret."""

    faces: Ring
    start: int
    """The index of the face that the apple starts on."""


class Kind(Struct, frozen=True):
    """All that is public about an apple.

    Under the house rule `hidden_colours` nothing is public, and every field is left as `None`.
    """

    colour: Colour | None = None
    """`None` for a mystery apple, whose dial does not have exactly one colour."""
    skulls: int | None = None
    """How many of the dial's faces are skulls."""
    faces: int | None = None
    """How many faces the dial has."""

    @property
    def points(self) -> int | None:
        if self.colour is None:
            return None
        return POINTS[self.colour]


def kind_of(faces: tuple[Face, ...]) -> Kind:
    colours = {face for face in faces if face != "skull"}
    colour = colours.pop() if len(colours) == 1 else None
    return Kind(colour, faces.count("skull"), len(faces))


def shuffled(box: Box, rng: Random) -> tuple[Apple, ...]:
    """The apples for one game: the dials and their faces in random order, from random starts."""
    dials = rng.sample(box, len(box))
    rings = [tuple(rng.sample(faces, len(faces))) for faces in dials]
    return tuple(Apple(ring, rng.randrange(len(ring))) for ring in rings)


class _DialEntry(Struct, forbid_unknown_fields=True):
    """One `[[dials]]` entry of a box file."""

    faces: list[str]
    count: int = 1


def parse_box(text: str) -> Box:
    """Read the text of a box file. A refusal says what to change."""
    document = _parse_toml(text)
    _check_format(document.get("format", 1))
    entries = document.get("dials")
    if not isinstance(entries, list) or not entries:
        # Translators: "[[dials]]" and "format = 1" are written so in the file, in any language.
        raise Refused(msg("A box needs at least one [[dials]] entry, with a list of faces."))
    _check_for_stray_dials(document)
    box: list[tuple[Face, ...]] = []
    for number, entry in enumerate(entries, start=1):
        try:
            count, faces = _parse_dial(entry)
        except Refused as refusal:
            raise Refused(
                msg("[[dials]] entry {number}: {reason}", number=number, reason=refusal.message)
            ) from None
        if len(box) + count > MAX_DIALS:
            raise Refused(
                plural(
                    "A box holds at most {count} dial.",
                    "A box holds at most {count} dials.",
                    MAX_DIALS,
                )
            )
        box += [faces] * count
    return tuple(box)


def _parse_toml(text: str) -> dict[str, object]:
    # tomllib's time and memory grow with the square of a dotted key's length.
    for number, line in enumerate(text.split("\n"), start=1):
        if line.count(".") > _MAX_DOTS_IN_LINE:
            raise Refused(
                plural(
                    "line {number}: A line can have at most {count} full stop.",
                    "line {number}: A line can have at most {count} full stops.",
                    _MAX_DOTS_IN_LINE,
                    number=number,
                )
            )
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refused(msg("This is nested too deeply to be a box.")) from None
    except ValueError as error:
        message = msg("This is not valid TOML: {error}.", error=str(error)[:200])
        if any(quote in text for quote in "“”„‘"):
            message = in_a_row(message, msg('Use straight quotes ("), not curly ones.'))
        raise Refused(message) from None


def _check_format(version: object) -> None:
    if isinstance(version, int) and version > 1:
        raise Refused(
            msg("This appledial reads boxes of format = 1. A newer box needs an upgrade.")
        )
    if version != 1:
        raise Refused(msg("Write format = 1, as a plain number with no quotes, or leave it out."))


def _check_for_stray_dials(document: dict[str, object]) -> None:
    """Refuse what looks like a dial outside `[[dials]]`, which would otherwise be lost unnoticed.

    A misspelt heading is the usual cause. A note such as `name = "..."` is allowed.
    """
    for key, value in document.items():
        looks_like_a_dial = key in _DialEntry.__struct_fields__ or isinstance(value, list | dict)
        if key != "dials" and looks_like_a_dial:
            raise Refused(
                msg(
                    "{key} is not part of a box. Each dial goes under [[dials]].",
                    key=repr(key[:30]),
                )
            )


def _parse_dial(entry: object) -> tuple[int, tuple[Face, ...]]:
    """The count and the faces of one `[[dials]]` entry."""
    dial: _DialEntry = convert(_DialEntry, entry)
    if dial.count < 1:
        # Translators: "count" is a key in the file, and stays in English.
        raise Refused(msg("count must be 1 or more."))
    if not _MIN_FACES <= len(dial.faces) <= _MAX_FACES:
        raise Refused(
            plural(
                "a dial has {least} to {count} face, and this one has {found}.",
                "a dial has {least} to {count} faces, and this one has {found}.",
                _MAX_FACES,
                least=_MIN_FACES,
                found=len(dial.faces),
            )
        )
    faces = [face.strip().lower() for face in dial.faces]
    for face in faces:
        if face not in POINTS:
            allowed = ", ".join(get_args(Face))
            raise Refused(
                # Translators: {allowed} lists the English words that a box file must use.
                msg("{text} is not a face. Use {allowed}.", text=repr(face[:30]), allowed=allowed)
            )
    return dial.count, msgspec.convert(faces, tuple[Face, ...])
