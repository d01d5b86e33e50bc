"""The apple as designed, and the committed files and page against it."""

import json
from dataclasses import asdict, astuple
from functools import cache

import numpy as np
import pytest
import trimesh
from click.testing import CliRunner
from manifold3d import Manifold, Mesh
from PIL import Image

from hardware.enclosure import assembly, book, bought, fit, pictures, printing, privacy, shells
from hardware.enclosure.__main__ import HERE, main
from hardware.enclosure.dimensions import LIMITS, PANELS, Design, changed
from hardware.enclosure.layout import layout, screws
from hardware.enclosure.solids import around, at, box, rod, triangles
from hardware.wiring import harness

DESIGN = Design()
README = (HERE / "README.md").read_text(encoding="utf-8")
FILES = sorted(path.stem for path in (HERE / "stl").glob("*.stl"))
STALE = "run python -m hardware.enclosure"


@cache
def prints():
    return assembly.prints(DESIGN)


def solid_of(mesh):
    return Manifold(Mesh(mesh.vertices.astype(np.float32), mesh.faces.astype(np.uint32)))


def landmarks(solid):
    corners = triangles(solid)
    points = np.vstack([corners.reshape(-1, 3), corners.mean(axis=1)])
    return set(map(tuple, points.round(2).tolist()))


def same_shape(a, b):
    """Each one's corners and faces are within 0.05 mm of the other, however they are cut up."""
    on_a, on_b = landmarks(a), landmarks(b)
    near = 0.05 * np.vstack([np.eye(3), -np.eye(3)])
    for points, other in ((on_a - on_b, b), (on_b - on_a, a)):
        for point in points:
            # A point near the surface has neighbours both inside and outside it.
            if len(set(other.winding_number(point + near))) == 1:
                probe = Manifold.cube((0.1, 0.1, 0.1), center=True).translate(point)
                if not 0 < (probe ^ other).volume() < (1 - 1e-6) * probe.volume():
                    return False
    return True


@pytest.mark.parametrize("size", PANELS)
def test_nothing_collides_and_it_goes_together_in_order(size):
    assert fit.faults(DESIGN, size) == []


def test_the_steps_fit_every_piece_and_every_screw():
    steps = assembly.steps(DESIGN)
    named = {name for step in steps for name in step.moved + step.onto}
    assert named == set(assembly.pieces(DESIGN, "1.3")) - {"cable"}
    for screw in screws(DESIGN):
        ends = {screw.holds, screw.into}
        assert any(ends & set(step.moved) and ends & set(step.onto) for step in steps)


@pytest.mark.parametrize(
    ("board", "mount"),
    [("Pi", "bottom"), ("encoder", "saddle"), ("OLED", "tray"), ("bank", "book-back")],
)
def test_each_board_rests_on_its_mount(board, mount):
    for size in PANELS:
        pieces = assembly.pieces(DESIGN, size)
        assert pieces[board].min_gap(pieces[mount], 1) < DESIGN.fit + 0.01


def test_the_stem_can_be_pressed_and_turned():
    pieces = assembly.pieces(DESIGN, "1.3")
    fixed = [pieces[name] for name in ("top", "nut", "leaf", "saddle")]
    fixed += [bought.screw(screw) for screw in screws(DESIGN) if screw.holds == "top"]
    for turn in (0, 15):
        pressed = pieces["stem"].rotate((0, 0, turn)).translate((0, 0, -1.5))
        assert all((pressed ^ piece).is_empty() for piece in fixed)


def test_a_cable_tie_goes_round_a_solid_post_and_comes_out():
    bottom, post = shells.bottom(DESIGN, button=False), layout(DESIGN).tie_post
    assert (shells.tie_tunnel(DESIGN, 0.4) ^ bottom).is_empty()
    assert all(bottom.winding_number([at(post, x, 0, -2) for x in (-2, 0, 2)]))
    for x in (-4, 4):
        assert not bottom.ray_cast(at(post, x, 0, -1.5), at(post, x, 0, 20))


def test_a_plug_passes_through_the_books_cover():
    x, y = (sum(span) / 2 for span in book.cable_hole(DESIGN))
    plug = box(around(x, DESIGN.plug_width), around(y, DESIGN.plug_height), (-20, 10))
    assert (plug ^ (book.front(DESIGN) + book.pages(DESIGN))).is_empty()


def test_every_part_is_committed_and_on_the_page():
    assert sorted(prints()) == FILES, STALE
    assert all(f"`{name}.stl`" in README for name in FILES)
    assert sum(path.stat().st_size for path in (HERE / "stl").iterdir()) < 3_000_000


@pytest.mark.parametrize("name", FILES)
def test_each_file_is_watertight_printable_and_matches_the_source(name):
    path = HERE / "stl" / f"{name}.stl"
    mesh = trimesh.load_mesh(path)
    assert path.stat().st_size == 84 + 50 * len(mesh.faces), "not a binary STL"
    assert mesh.is_watertight
    assert mesh.is_winding_consistent
    assert mesh.bounds[0, 2] == pytest.approx(0, abs=0.01)
    assert same_shape(solid_of(mesh), prints()[name]), STALE
    assert printing.faults(prints()[name]) == []


def test_the_comparison_forgives_rounding_and_notices_a_small_change():
    saddle = prints()["saddle"]
    assert same_shape(saddle, saddle.refine(2).translate((1e-3, 0, -1e-3)))
    assert not same_shape(saddle, saddle - rod(0.5, (-1, 0.3), 5, 5))


def test_the_pictures_show_the_current_design():
    now = pictures.measurements(DESIGN)
    for name in pictures.NAMES:
        with Image.open(HERE / "pictures" / f"{name}.png") as picture:
            drawn = json.loads(picture.info["measurements"])
        assert drawn == {k: pytest.approx(v, rel=1e-3, abs=0.05) for k, v in now.items()}, STALE


@pytest.mark.parametrize("size", PANELS)
def test_the_hood_hides_the_screen_from_the_next_seat_as_the_page_says(size):
    seen, middle, hidden = astuple(privacy.angles(DESIGN, size))
    assert f'| {size}" | {seen}° | {middle}° | **{hidden}°** |' in README
    for side in (-1, 1):
        assert all(privacy.seen_from(DESIGN, size, np.array([side * 32.5, 0, 350])))
        assert not any(privacy.seen_from(DESIGN, size, np.array([side * 500, 0, 350])))


def test_the_page_and_the_parts_list_count_the_models_screws():
    in_book = sum(screw.holds.startswith("book") for screw in screws(DESIGN))
    in_apple = len(screws(DESIGN)) - in_book
    assert f"{in_apple} for the apple and {in_book} for the book" in README
    parts, screw = harness.parts(harness.load()), "Self-tapping screw, M2.5 x 10, pan head"
    assert (parts["Apple"][screw], parts["Book"][screw]) == (in_apple, in_book)
    bank = f"{DESIGN.bank_length:g} x {DESIGN.bank_width:g} x {DESIGN.bank_thickness:g} mm"
    assert any(bank in part for part in parts["Standalone"])


def test_the_page_lists_every_size():
    for name, value in asdict(DESIGN).items():
        least, most = LIMITS[name]
        assert f"| `{name}` | {value:g} | {least} to {most} |" in README


def test_another_bank_gets_a_book_of_its_size(tmp_path):
    sizes = ["--set", "bank_length=108", "--set", "bank_width=33", "--set", "bank_thickness=33"]
    result = CliRunner().invoke(main, ["--out", str(tmp_path), "--no-pictures", *sizes])
    assert result.exit_code == 0, result.output
    assert sorted(path.stem for path in (tmp_path / "stl").iterdir()) == FILES
    pages = trimesh.load_mesh(tmp_path / "stl" / "book-pages.stl")
    assert pages.is_watertight
    assert pages.extents[1:] == pytest.approx((135, 34), abs=0.01)


@pytest.mark.parametrize("text", ["wall=2.5", " wall = 2,5", "wall=2.5mm", "wall=2.5 MM"])
def test_a_size_is_read_as_people_type_it(text):
    assert changed([text]) == Design(wall=2.5)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("wal=2", "no size called 'wal'"),
        ("wall", "from 1.6 to 3"),
        ("wall=thick", "not 'thick'"),
        ("wall=nan", "from 1.6 to 3"),
        ("diameter=1e9", "from 100 to 120"),
        ("wall=2", "Give --out"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(setting, cause):
    result = CliRunner().invoke(main, ["--set", setting])
    assert result.exit_code == 2
    assert cause in result.output
