"""The page's table against its sources, and how the slicer's files are read. Nothing is sliced."""

from configparser import ConfigParser

from click.testing import CliRunner

from hardware.enclosure import slicing

README = (slicing.HERE / "README.md").read_text(encoding="utf-8")


def test_the_table_is_of_these_parts_and_the_settings_that_the_page_advises():
    stale = "run python -m hardware.enclosure.slicing"
    assert f"<!-- sliced {slicing.fingerprint()} -->" in README, stale
    assert f"three walls and {slicing.SETTINGS['fill_density']} adaptive cubic infill" in README


def test_a_preset_overrides_its_parents_and_a_later_parent_an_earlier():
    presets = ConfigParser()
    presets["print:base"] = {"a": "1", "b": "1", "c": "1"}
    presets["print:fine"] = {"b": "2", "c": "2"}
    presets["print:own"] = {"inherits": "base; fine", "c": "3"}
    assert slicing.preset(presets, "print:own") == {"a": "1", "b": "2", "c": "3"}


def test_the_estimate_is_read_from_the_foot_of_the_gcode():
    gcode = """G1 X1 E2
; filament used [mm] = 25938.31
; filament used [g] = 77.36
; estimated printing time (normal mode) = 1d 7h 8m 37s
; estimated printing time (silent mode) = 2d 1h 1m 1s
"""
    assert str(slicing.estimate(gcode)) == "77.4 g | 25.9 m | 31 h 09 min"


def test_a_folder_with_no_parts_is_refused(tmp_path):
    result = CliRunner().invoke(slicing.main, [str(tmp_path)])
    assert result.exit_code == 1 and "no STL file" in result.output
