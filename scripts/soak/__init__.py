"""Whole games between real processes, under kills and link faults: `make soak`."""
