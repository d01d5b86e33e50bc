"""What a builder runs: the self-test, and the tracing of a pin capture."""
