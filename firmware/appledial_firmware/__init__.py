"""The dial: knob, OLED and serial link, on a Raspberry Pi or on the simulated board."""

__version__ = "0.2.0"
