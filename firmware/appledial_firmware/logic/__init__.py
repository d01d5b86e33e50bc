"""What the knob does to a prompt, as pure functions of events and the time."""
