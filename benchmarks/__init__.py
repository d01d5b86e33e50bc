"""The benchmarks that `make bench` runs. Each measures appledial and its baseline in turn.

docs/measurements.md has the figures and an outline of the method. The docstring of each part has
the finer points.
"""
