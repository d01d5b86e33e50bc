"""What the knob does to a prompt. There is no I/O here, and the time is always an argument."""
