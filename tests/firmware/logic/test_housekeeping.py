"""What the dial does beside its prompts: dimming, sounds, its supply and shutting down."""

import pytest

from appledial_firmware import gallery
from appledial_firmware.errors import Fault
from appledial_firmware.protocol import Apple, Code, Show, Skull
from appledial_firmware.settings import Settings
from appledial_firmware.sim import SimulatedDial
from tests.support.prompt_host import REEL, SPIN, Host, dial_with, menu


@pytest.mark.parametrize("touch", [SimulatedDial.press, SimulatedDial.hold, lambda d: d.turn(1)])
def test_an_idle_screen_dims_then_blanks_and_a_touch_only_wakes_it(touch):
    dial, host = dial_with(menu(3), settings=Settings(dim_after=10, blank_after=20))
    bright, awake = dial.board.oled.contrast, dial.picture()
    dial.wait(11)
    assert dial.board.oled.contrast < bright / 4
    dial.wait(10)
    assert (dial.text(), dial.board.oled.on) == ("", False)
    touch(dial)
    assert (dial.picture(), dial.board.oled.contrast, host.values) == (awake, bright, [])


def test_the_join_code_stays_up():
    dial, _ = dial_with(Show(picture=Code("http://10.42.0.1:8457/join")))
    before = dial.picture(), dial.board.oled.contrast
    dial.wait(600)
    assert (dial.picture(), dial.board.oled.contrast) == before


def tones(dial, seconds=1.5):
    heard = []
    for _ in range(round(seconds / 0.02)):
        heard.append(dial.board.tone)
        dial.wait(0.02)
    return heard


def test_the_buzzer_sounds_public_events_once_and_alike_for_every_face():
    heard = []
    for face in (Skull(), Apple(5)):
        dial, _ = dial_with(Show(reveal=face, sound="bite"), settings=Settings(pin_buzzer=13))
        heard.append(tones(dial))
        assert dial.sounds == ["bite"]
    assert heard[0] == heard[1]
    assert len(set(heard[0])) > 3
    assert heard[0][-1] == 0


def test_a_spin_is_silent():
    dial, _ = dial_with(SPIN, REEL, settings=Settings(pin_buzzer=13))
    dial.turn(2)
    assert (set(tones(dial, 0.2)), dial.sounds) == ({0}, [])


def test_low_voltage_is_shown_and_reported_until_the_supply_has_been_steady():
    dial, host = dial_with(menu(2))
    dial.board.supply_sags = True
    dial.wait(2.1)
    assert "Low voltage" in dial.text()
    dial.board.supply_sags = False
    dial.wait(10)
    assert host.here.low_voltage
    assert dial.text().endswith("[low voltage]")
    dial.wait(25)
    assert not host.here.low_voltage


@pytest.mark.parametrize("allowed", [True, False])
def test_the_host_can_shut_down_only_a_dial_that_allows_it(allowed):
    dial, host = dial_with(Show(), Show(power_off=True), can_power_off=allowed)
    dial.press()
    dial.wait(1)
    assert host.here.can_power_off == dial.board.powered_off == allowed


def test_a_stale_order_to_shut_down_is_not_obeyed_after_the_reboot():
    dial = SimulatedDial(Host(Show(power_off=True)), can_power_off=True)
    dial.wait(5)
    assert not dial.board.powered_off


def test_with_no_host_a_hold_offers_to_shut_down():
    dial = SimulatedDial(can_power_off=True)
    dial.hold()
    dial.press()
    dial.hold()
    assert "> No" in dial.text()
    dial.wait(11)
    assert "Waiting for the table" in dial.text()
    assert not dial.board.powered_off
    dial.hold()
    dial.turn(1)
    dial.press()
    dial.wait(1)
    assert "Shutting down" in dial.text()
    assert dial.board.powered_off


def ask_to_shut_down(with_table):
    dial, _ = dial_with(Show(), Show(power_off=True), can_power_off=True)
    if not with_table:
        dial.unplug()
        dial.wait(4)
        dial.hold()
        dial.turn(1)
    dial.press()
    dial.wait(1)
    return dial


@pytest.mark.parametrize("with_table", [True, False])
def test_the_last_message_stays_up_without_a_blink_when_the_firmware_is_stopped(with_table):
    dial, seen = ask_to_shut_down(with_table), set()
    dial.board.bus.on_transfer = lambda seconds: seen.add(dial.board.oled.picture().tobytes())
    dial.close()
    seen.add(dial.board.oled.picture().tobytes())
    assert seen == {gallery.screens()["powering-off"].tobytes()}


@pytest.mark.parametrize("going_down", [True, False])
def test_a_stop_leaves_no_secret_and_says_so_if_the_pi_is_going_down(going_down):
    dial, _ = dial_with(SPIN, REEL, can_power_off=True)
    dial.turn(2)
    dial.board.powered_off = going_down
    dial.close()
    if going_down:
        assert dial.board.oled.picture().tobytes() == gallery.screens()["powering-off"].tobytes()
    else:
        assert not dial.board.oled.on and not any(dial.board.oled.memory)


def test_a_stop_after_a_shutdown_that_was_refused_does_not_say_to_unplug():
    dial, _ = dial_with(Show(), Show(power_off=True), can_power_off=True)

    def refuse():
        raise Fault("Not allowed.")

    dial.board.power_off = refuse
    dial.press()
    dial.wait(1)
    dial.close()
    assert not dial.board.oled.on


BAD = "/etc/settings.toml: pin_a must be a BCM pin number from 0 to 27."


def test_bad_settings_are_named_over_the_table_until_a_press_that_answers_nothing():
    dial, host = dial_with(menu(3), settings_fault=BAD)
    dial.wait(10)
    dial.turn(1)
    assert BAD in dial.text() and host.here.fault == BAD
    dial.press()
    dial.press(at_once=True)
    assert "> Item 0" in dial.text() and host.values == []
    dial.press()
    assert host.values == [0] and host.here.fault == BAD


def test_unpressed_they_stay_while_there_is_no_table_and_then_give_way_to_it():
    dial = SimulatedDial(settings_fault=BAD)
    dial.wait(45)
    dial.host = Host(menu(3))
    dial.wait(15)
    assert BAD in dial.text()
    dial.wait(10)
    assert "> Item 0" in dial.text()
