"""`make virtual-pi`: see docs/measurements.md."""
