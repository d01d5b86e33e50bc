"""Lets `python -m appledial_firmware` run the `appledial-firmware` command."""

from appledial_firmware.cli import main

main(prog_name="appledial-firmware")
