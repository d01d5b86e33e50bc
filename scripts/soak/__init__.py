"""Whole games between real processes, under kills and link faults: `make soak`."""

from typing import Any

Json = dict[str, Any]
"""A view, a prompt or a move as it was sent. The soak does not trust the product's structs."""
