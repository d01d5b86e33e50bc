"""Makes each Python that has this folder on its path run as if on a Pi.

The stand-ins are for the kernel and for lgpio's C module. The file that $I2C_WIRE names is the I2C
bus, and gains a line of hex for each transfer. Without that file, I2C is off.
"""

import os
import sys
from pathlib import Path

from gpiozero.pins import local
from smbus2 import smbus2

from tests.support import gpio_modules

WIRE = Path(os.environ["I2C_WIRE"])
real_open = os.open


def open_device(path, *arguments, **options):
    return real_open(WIRE if path == "/dev/i2c-1" else path, *arguments, **options)


def ioctl(descriptor, request, argument):
    if request == smbus2.I2C_RDWR:
        with WIRE.open("a") as wire:
            wire.write(bytes(argument.msgs[0]).hex() + "\n")


os.open = open_device
smbus2.ioctl = ioctl
sys.modules["lgpio"] = gpio_modules.lgpio(gpio_modules.Header())
local.get_pi_revision = lambda: gpio_modules.PI_ZERO_2
