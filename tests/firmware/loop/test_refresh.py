"""A panel that loses its power says nothing, and is mended by a refresh that nobody can see."""

import itertools

import pytest

from appledial_firmware.logic.view import View
from appledial_firmware.logic.widget import cover_screen
from appledial_firmware.loop.display import Display
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard
from tests.support.prompt_host import REEL, SPIN, dial_with, menu

pytestmark = pytest.mark.parametrize("panel", ["ssd1306", "ssd1309", "sh1106"])


def look(board):
    return board.oled.picture().tobytes(), board.oled.contrast, dict(board.oled.registers)


def film(board):
    """How the panel looks before each transfer from now on."""
    looks = []
    board.bus.on_transfer = lambda seconds: looks.append(look(board))
    return looks


def lit(looks):
    return {pixels for pixels, *_ in looks if any(pixels)}


@pytest.mark.parametrize("idle", [0, 0.7, 1.9, 11], ids=["fresh", "soon", "late", "dimmed"])
def test_at_rest_it_is_whole_within_5_s_and_shows_no_noise_on_the_way(panel, idle):
    dial, _ = dial_with(menu(3), settings=Settings(panel=panel, dim_after=10, upside_down=True))
    dial.wait(idle)
    before, looks = look(dial.board), film(dial.board)
    dial.board.oled.power_cycle()
    assert dial.picture().getbbox() is None
    dial.wait(5)
    assert look(dial.board) == before
    assert all(each == before for each in looks if any(each[0]))


def test_it_is_whole_within_5_s_while_the_knob_never_rests(panel):
    dial, sound = (dial_with(menu(9), settings=Settings(panel=panel))[0] for _ in range(2))
    dial.board.oled.power_cycle()
    for each in (dial, sound):
        each.turn(40, at_once=True, seconds_each=0.1)
    assert look(dial.board) == look(sound.board)


def test_a_sound_panel_never_flickers(panel):
    dial, _ = dial_with(menu(3), settings=Settings(panel=panel))
    before, looks = look(dial.board), film(dial.board)
    dial.wait(5)
    assert looks and all(each == before for each in looks)


def test_dimming_does_not_light_up_the_noise(panel):
    dial, _ = dial_with(menu(3), settings=Settings(panel=panel, dim_after=11))
    dial.wait(10.5)
    before, looks = dial.picture().tobytes(), film(dial.board)
    dial.board.oled.power_cycle()
    dial.wait(1)
    dial.wait(4)
    assert lit(looks) == {before}


def test_a_blanked_panel_stays_dark_until_a_touch_wakes_it_whole(panel):
    dial, _ = dial_with(menu(3), settings=Settings(panel=panel, blank_after=10))
    before = look(dial.board)
    dial.wait(11)
    dial.board.oled.power_cycle()
    looks = film(dial.board)
    dial.wait(10)
    assert not dial.board.oled.on and not lit(looks)
    dial.turn(1)
    assert look(dial.board) == before and lit(looks) <= {before[0]}


def test_a_secret_that_outlived_the_dip_in_memory_is_not_shown_once_covered(panel):
    dial, _ = dial_with(SPIN, REEL, settings=Settings(panel=panel, cover_after=1))
    dial.turn(2)
    assert dial.secret
    dial.board.oled.power_cycle(keep_memory=True)
    looks = film(dial.board)
    dial.wait(5)
    assert "press to look" in dial.text()
    assert lit(looks) == {dial.picture().tobytes()}


def test_a_dip_between_any_two_pieces_is_mended_and_a_cover_still_covers(panel):
    face, cover = View(REEL, 1), View(cover_screen(REEL, answered=False))
    for pieces in itertools.count():
        board = SimulatedBoard(Settings(panel=panel), float)
        display = Display(board, Settings(panel=panel))
        display.update(cover, 0)
        whole = look(board)
        display.update(face, 0)
        if not all(display.refresh(3) for _ in range(pieces)):
            break
        board.oled.power_cycle(keep_memory=True)
        looks = film(board)
        display.update(cover, 3)
        while display.refresh(3):
            pass
        assert look(board) == whole and lit(looks) <= {whole[0]}
    assert pieces > 8


def test_no_piece_holds_the_bus_for_2_ms(panel):
    board = SimulatedBoard(Settings(panel=panel), float)
    display, more = Display(board, Settings(panel=panel)), True
    display.update(View(SPIN), 0)
    while more:
        before = board.bus.wire_time
        more = display.refresh(3)
        assert 0 < board.bus.wire_time - before < 0.002
