"""Every size that a maker may need to change, in millimetres.

Sizes of bought parts are second-hand and clones vary, so measure yours before a long print.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

# One self-tapping screw, M2.5 x 10 with a pan head, holds everything.
SCREW_DIAMETER = 2.5
SCREW_LENGTH = 10.0
HEAD_DIAMETER = 4.7
HEAD_HEIGHT = 1.9

# A Dupont plug on a header: the header's plastic, the plug's shell, then room for the wire to turn.
PITCH = 2.54
DUPONT_SHELL = 14.0
WIRE_BEND = 6.0


@dataclass(frozen=True)
class Panel:
    """An OLED module seen from the front, with its header along the top edge."""

    board: tuple[float, float]
    glass: tuple[float, float]
    active: tuple[float, float]
    active_below_top: float

    @property
    def top(self) -> float:
        """How far the board's top edge is above the middle of the picture."""
        return self.active_below_top + self.active[1] / 2


PANELS = {
    "1.3": Panel((35.4, 33.5), (34.5, 23.0), (29.42, 14.7), 7.35),
    "0.96": Panel((27.3, 27.8), (26.7, 19.26), (21.74, 10.86), 6.37),
}


@dataclass(frozen=True)
class Design:
    """The sizes that `--set` changes. README.md says what each one is."""

    diameter: float = 100.0
    wall: float = 2.4
    fit: float = 0.2
    pilot: float = 2.1
    panel_thickness: float = 2.65
    encoder_width: float = 12.0
    encoder_height: float = 6.5
    shaft_length: float = 20.0
    shaft_flat: float = 4.5
    plug_width: float = 11.0
    plug_height: float = 8.0
    button_hole: float = 7.2
    piezo_diameter: float = 12.2
    bank_length: float = 92.0
    bank_width: float = 60.0
    bank_thickness: float = 22.0
    bank_plug: float = 20.0

    @property
    def height(self) -> float:
        """Without the stem. A squatter apple would lean too far out from its foot to print."""
        return self.diameter * 92 / 100


# The least and the most that each size may be. The fit check still has the last word.
LIMITS = {
    "diameter": (100, 120),
    "wall": (1.6, 3),
    "fit": (0.1, 0.4),
    "pilot": (1.8, 2.3),
    "panel_thickness": (2, 3.4),
    "encoder_width": (11.7, 12.4),
    "encoder_height": (6.2, 7.5),
    "shaft_length": (15, 25),
    "shaft_flat": (4, 6),
    "plug_width": (8, 12.4),
    "plug_height": (5, 10),
    "button_hole": (6, 8.5),
    "piezo_diameter": (9, 14),
    "bank_length": (60, 150),
    "bank_width": (20, 80),
    "bank_thickness": (8, 35),
    "bank_plug": (12, 45),
}


def changed(settings: Iterable[str]) -> Design:
    """The default design with each `name=number` applied; ValueError says what is wrong."""
    design = Design()
    for setting in settings:
        name, _, text = (word.strip() for word in setting.partition("="))
        if name not in LIMITS:
            known = ", ".join(field.name for field in fields(Design))
            raise ValueError(f"There is no size called {name!r}. The sizes are: {known}.")
        least, most = LIMITS[name]
        wanted = f"{name} takes millimetres from {least} to {most}, not {text!r}."
        try:
            value = float(text.lower().removesuffix("mm").replace(",", "."))
        except ValueError:
            raise ValueError(wanted) from None
        if not least <= value <= most:
            raise ValueError(wanted)
        design = replace(design, **{name: value})
    return design
