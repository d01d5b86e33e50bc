"""`make arm`: see docs/measurements.md."""
