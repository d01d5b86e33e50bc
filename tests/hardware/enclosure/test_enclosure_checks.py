"""The checks can fail: each is shown a fault of its kind."""

import numpy as np
import pytest
from manifold3d import Manifold

from hardware.enclosure import assembly, fit, printing, render, skin
from hardware.enclosure.dimensions import Design
from hardware.enclosure.layout import layout
from hardware.enclosure.solids import box, rod

DESIGN = Design()


@pytest.fixture
def pieces():
    return assembly.pieces(DESIGN, "1.3")


def arch(span):
    return box((-3, span + 3), (0, 10), (0, 8)) - box((0, span), (-1, 11), (-1, 5))


@pytest.mark.parametrize(
    ("solid", "cause"),
    [
        (arch(40), "nothing holds up"),
        (arch(20) - rod(6, (0, 9), 10, 5), "nothing holds up"),
        (box((0, 3), (0, 9), (0, 8)) + box((0, 8), (0, 9), (5, 8)), "nothing holds up"),
        (arch(20) + Manifold.cylinder(3, 0, 2, 16).translate((10, 5, 2.5)), "nothing holds up"),
        (Manifold.cylinder(5, 5, 15, 32), "lean more than"),
        (box((0, 0.6), (0, 9), (0, 9)), "0.60 mm thick"),
        (rod(5, (0, 5)) + rod(5, (0, 5), 10), "not one piece"),
    ],
    ids=["long bridge", "holed bridge", "shelf", "hanging tip", "flare", "thin", "two pieces"],
)
def test_a_shape_that_would_not_print_is_caught(solid, cause):
    assert any(cause in fault for fault in printing.faults(solid))


def test_a_short_bridge_and_a_gentle_slope_pass():
    assert printing.faults(arch(20)) == []
    assert printing.faults(Manifold.cylinder(5, 5, 10, 32)) == []


def test_a_board_out_of_place_collides(pieces):
    sunk = {"Pi": pieces["Pi"].translate((0, 0, -0.2)), "bottom": pieces["bottom"]}
    assert list(fit.collisions(sunk)) == ["Pi collides with bottom"]


def test_covered_ports_and_a_covered_screen_are_caught():
    shell = skin.outside(DESIGN) - skin.inside(DESIGN)
    found = " ".join(fit.crowding(DESIGN, "1.3", {"shell": shell}))
    for room in ("a plug in USB", "a plug in PWR IN", "the card", "the view of the screen"):
        assert room in found


def test_the_small_hood_would_cover_the_large_screen():
    hood = assembly.pieces(DESIGN, "0.96")["hood"]
    assert "hood is in the space for the view of the screen" in fit.crowding(
        DESIGN, "1.3", {"hood": hood}
    )


def test_a_screw_with_nothing_to_bite_is_caught(pieces):
    pieces["hood"] = pieces["hood"].translate(3 * layout(DESIGN).screen[:, 2])
    assert any("into hood bites only" in fault for fault in fit.bad_screws(DESIGN, pieces))


def test_a_lid_over_the_pi_blocks_it_and_its_screwdriver(pieces):
    pieces = dict.fromkeys(pieces, Manifold()) | {"Pi": pieces["Pi"]}
    pieces["bottom"] = box((-40, 40), (-40, 40), (40, 43))
    found = set(fit.blocked_steps(DESIGN, pieces))
    assert "bottom is in the way of fitting Pi" in found
    assert "bottom keeps a screwdriver from the screws of Pi" in found


def test_the_renderer_draws_the_nearer_body_in_front():
    near = render.Body(box((-1, 1), (-9, -8), (-1, 1)), "#ff0000", glows=True)
    far = render.Body(box((-4, 4), (0, 1), (-4, 4)), "#0000ff", glows=True)
    image, _ = render.draw([near, far], render.towards(0, 0), (60, 60))
    assert (np.asarray(image)[30, [30, 12]] > 128).tolist() == [[1, 0, 0], [0, 0, 1]]
