"""`make virtual-pi`: see docs/virtual-pi.md."""
