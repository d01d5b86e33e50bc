"""Who can see the screen? Sight lines cast from its pixels through the assembled apple.

The lines start at 45 points of the picture, corners included. They end at the holder's eye, 350 mm
away, or at a neighbour's eye, 600 mm away and at nine heights from 40 degrees below the screen's
axis to 40 degrees above. Reflections are left out.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold

from hardware.enclosure import fittings, shells
from hardware.enclosure.dimensions import PANELS, Design
from hardware.enclosure.layout import layout
from hardware.enclosure.solids import Array, at

READING_DISTANCE = 350.0
GRID = (9, 5)


@dataclass(frozen=True)
class Angles:
    """Whole degrees to the left or right of the screen's axis."""

    all_seen_to: int
    middle_hidden_from: int
    all_hidden_from: int


def _pixels(design: Design, size: str) -> list[Array]:
    width, height = PANELS[size].active
    return [
        at(layout(design).screen, x * width, y * height, 0.01)
        for x in np.linspace(-0.5, 0.5, GRID[0])
        for y in np.linspace(-0.5, 0.5, GRID[1])
    ]


def _walls(design: Design, size: str) -> list[Manifold]:
    return [fittings.hood(design, PANELS[size]), shells.top(design)]


def seen_from(design: Design, size: str, eye: Array) -> list[bool]:
    """For a grid of pixels, corners included, whether an eye in the screen's frame sees each."""
    there, walls = at(layout(design).screen, *eye), _walls(design, size)
    return [
        not any(wall.ray_cast(pixel, there) for wall in walls) for pixel in _pixels(design, size)
    ]


def _eye(sideways: float, upward: float, distance: float) -> Array:
    side, up = np.radians([sideways, upward])
    ahead = distance * np.cos(side)
    return np.array([distance * np.sin(side), ahead * np.sin(up), ahead * np.cos(up)])


def angles(design: Design, size: str) -> Angles:
    """The holder is at reading distance. A neighbour is at 600 mm, at the height that sees most."""

    def holder(angle: int) -> bool:
        eyes = (_eye(side * angle, 0, READING_DISTANCE) for side in (-1, 1))
        return all(all(seen_from(design, size, eye)) for eye in eyes)

    def neighbour(angle: int) -> list[list[bool]]:
        eyes = (_eye(side * angle, up, 600) for side in (-1, 1) for up in range(-40, 41, 10))
        return [seen_from(design, size, eye) for eye in eyes]

    def first(test: Callable[[int], bool]) -> int:
        return bisect_left(range(90), True, key=test)

    middle = GRID[0] * GRID[1] // 2
    return Angles(
        all_seen_to=first(lambda angle: not holder(angle)) - 1,
        middle_hidden_from=first(lambda angle: not any(seen[middle] for seen in neighbour(angle))),
        all_hidden_from=first(lambda angle: not any(any(seen) for seen in neighbour(angle))),
    )
