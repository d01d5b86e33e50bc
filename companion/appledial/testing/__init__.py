"""A whole table for tests: the real rules, store, link and firmware, in virtual time.

    with simulated_table("apple-dearie", ["Ana", "Ben", "Cy"], first="Ana", rolls=[2]) as table:
        table.choose(0)
        table.dial.press()
        assert table.state["game"]["roll"]["value"] == 2

Only the names here are public. docs/emulator.md describes them. Nothing here needs pytest.
"""

from appledial.testing.new_game import simulated_table
from appledial.testing.phone import SimulatedPhone
from appledial.testing.pictures import assert_picture
from appledial.testing.table import SimulatedTable

__all__ = ["SimulatedPhone", "SimulatedTable", "assert_picture", "simulated_table"]
