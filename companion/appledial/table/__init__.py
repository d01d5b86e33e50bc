"""The one writer, and what is asked of it: seating people and starting games."""
