"""The benchmarks measure what they say, and the docs quote them. No test here judges a time."""

import sys
from contextlib import closing
from statistics import fmean

import msgspec
import pytest
from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306
from PIL import Image

from appledial.decks.reading import read_deck
from appledial.store.database import Database
from appledial.store.finished_games import FinishedGames
from appledial_firmware.drivers import panel
from appledial_firmware.sim.oled import Oled, SimulatedBus, SimulatedSpi
from benchmarks import (
    deck_memory,
    decks,
    dial,
    growth,
    large_shelf,
    marathon,
    moves,
    processes,
    results,
    whole_games,
)
from benchmarks.phones import Phones
from benchmarks.wires import SpiWire, Wire


def test_ours_and_stock_luma_show_the_same_pictures_in_each_kind_of_game(tmp_path):
    figures = dial.measure(tmp_path, 3)
    assert len(figures.click_medians_by_game) == 3
    traffic, frames = figures.bus_bytes, len(figures.frame_cpu.ours.samples)
    assert traffic.baseline == 1034 * frames
    on_spi = figures.spi.click_to_pixels
    assert len(on_spi.ours.samples) == len(figures.click_to_pixels.ours.samples)
    assert 0 < traffic.changed < traffic.ours < 1.5 * traffic.changed


def test_a_panel_that_saves_time_by_drawing_less_is_caught(tmp_path, monkeypatch):
    pack = panel.pack
    monkeypatch.setattr(panel, "pack", lambda *image: [*pack(*image)[:7], bytes(128)])
    with pytest.raises(AssertionError, match="panels differ"):
        dial.measure(tmp_path, 1)


def test_wire_time_is_the_simulated_boards():
    wire, bus = Wire(), SimulatedBus(Oled())
    for each in (wire, bus):
        ssd1306(i2c(bus=each)).display(Image.new("1", (128, 64), 1))
    assert wire.deliver() == (bus.bytes, bus.wire_time)


def test_spi_time_is_the_simulated_boards():
    wire, bus = SpiWire(), SimulatedSpi(Oled())
    for each in (wire, bus):
        each.max_speed_hz = 8_000_000
        each.set_pin(25, 1)
        each.writebytes([0xE3] * 100)
    assert wire.deliver() == (bus.bytes, bus.wire_time)


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")
def test_eight_phones_play_a_round_and_each_move_holds_its_commit(tmp_path):
    with (
        processes.companion(tmp_path, "--no-dial", module="benchmarks.stopwatch") as server,
        closing(Phones(server)) as phones,
    ):
        (made,) = moves.play([phones], 18)
        assert phones.game["round"] == 2
    assert len(moves.syncs_within(made, tmp_path)) == 18
    with pytest.raises(AssertionError, match="before it was committed"):
        moves.syncs_within([msgspec.structs.replace(made[0], seconds=0)], tmp_path)


def test_a_long_history_is_filled_with_finished_games(tmp_path):
    folder = growth.fill(tmp_path / "many", growth.play(tmp_path / "played", 3), 7)
    with closing(Database(folder)) as database:
        assert len(FinishedGames(database).games()) == 7


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")
def test_the_marathon_and_the_decks_run_to_their_ends(tmp_path):
    assert [each.games for each in marathon.measure(tmp_path, 10).samples] == [*range(1, 11)]
    assert list(decks.measure(tmp_path, 40, 1).load) == ["Text", "CSV", "xlsx", "JSON", "JSON5"]


def test_the_files_at_the_limit_hold_all_their_cards():
    for suffix, write, *_ in deck_memory.AT_THE_LIMIT.values():
        (pack,) = read_deck(f"d.{suffix}", write(deck_memory.rows(8_000, 40))).packs
        assert (len(pack.prompts), len(pack.answers)) == (10, 30)


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")
def test_a_further_game_is_seen_to_add_its_deck_to_the_database(tmp_path, monkeypatch):
    monkeypatch.setattr(large_shelf, "sleep", lambda seconds: None)
    figures = large_shelf.measure(tmp_path, cards=1_000, rounds=1, games=1)
    assert min(figures.game_bytes, figures.game_bytes_baseline) > 20_000


def test_a_whole_game_is_timed_for_each_way_to_play(tmp_path):
    figures = whole_games.measure(tmp_path, 1)
    assert [len(timing.samples) for timing in figures.values()] == [1] * len(whole_games.WAYS)


def test_the_docs_and_the_ratios_are_those_of_the_raw_figures():
    saved = msgspec.json.decode(results.FILE.read_bytes(), type=results.Results)
    assert results.tables(saved) in results.PAGE.read_text("utf-8")
    clicks, made = saved.dial.click_to_pixels, saved.moves
    shelf = saved.large_shelf
    mean = fmean(clicks.ours.samples) / fmean(clicks.baseline.samples)
    assert saved.ratios == {
        "click_to_pixels_mean": pytest.approx(mean, abs=0.001),
        "click_to_pixels": clicks.ratio,
        "frame_cpu": saved.dial.frame_cpu.ratio,
        "move_to_screens": made.move_to_screens.ratio,
        "move_to_screens_saved": made.move_to_screens_saved.ratio,
        "move_four_languages": made.four_languages.ratio,
        "start_large_shelf": shelf.start.ratio,
        "edit_large_shelf": max(shelf.save.ratio, shelf.ban.ratio),
        "game_bytes_large_shelf": round(shelf.game_bytes / shelf.game_bytes_baseline, 3),
    }
