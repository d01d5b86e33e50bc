"""The edits to config.txt and cmdline.txt, on files as their owners leave them."""

import pytest

from hardware.pi.installer import boot

OURS = f"{boot.BEGIN}\n[all]\nenable_uart=1\n{boot.END}\n"


@pytest.mark.parametrize(
    "config",
    ["", "[pi4]\narm_boost=1\n", "[none]\n\n\n", "\xef\xbb\xbf# caf\xe9 \x85\narm_boost=1\n"],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_our_lines_apply_to_every_board_and_come_out_without_trace(config, newline):
    config = f"{config}# last\n".replace("\n", newline)
    edited = boot.with_block(config, ("enable_uart=1",))
    assert edited == config + OURS.replace("\n", newline)
    assert boot.without_block(edited) == config


def test_a_last_line_with_no_line_end_is_not_joined_to_ours():
    assert boot.with_block("arm_boost=1", ("enable_uart=1",)) == "arm_boost=1\n" + OURS


def test_the_owners_lines_below_ours_still_override_after_another_run():
    edited = boot.with_block("", ("otg_mode=0",)) + "dtparam=i2c_arm_baudrate=100000\n"
    assert boot.with_block(edited, ("enable_uart=1",)) == OURS + "dtparam=i2c_arm_baudrate=100000\n"


def test_lines_below_ours_do_not_fall_under_an_earlier_filter_when_ours_go():
    config = f"[pi4]\narm_boost=1\n{OURS}dtparam=spi=on\n"
    assert boot.without_block(config) == "[pi4]\narm_boost=1\n[all]\ndtparam=spi=on\n"


@pytest.mark.parametrize(
    ("cmdline", "rest", "words"),
    [
        ("console=serial0,115200 console=tty1\n", "console=tty1\n", ["console=serial0,115200"]),
        ("quiet console=ttyS0 rootwait\r\n", "quiet rootwait\r\n", ["console=ttyS0"]),
        ("rootwait console=ttyAMA0,9600n8\n", "rootwait \n", ["console=ttyAMA0,9600n8"]),
        ("console=ttyAMA10 netconsole=ttyS0", "console=ttyAMA10 netconsole=ttyS0", []),
    ],
)
def test_only_a_console_on_the_header_is_taken_out(cmdline, rest, words):
    assert boot.without_console(cmdline) == (rest, words)


def test_a_console_that_the_owner_put_back_is_not_doubled():
    cmdline = "console=tty1 console=serial0,9600 rootwait"
    assert boot.with_console(cmdline, ["console=serial0,115200"]) == cmdline
