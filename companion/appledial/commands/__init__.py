"""One module for each command: arguments in, wiring, text out."""
