"""The `simulated_table` fixture, which pytest finds by an entry point.

pytest loads this module for every run, so it imports the table only when a test uses the fixture.
That is also why it lies outside `appledial.testing`.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from appledial.testing import SimulatedTable


@pytest.fixture
def simulated_table() -> Iterator[Callable[..., "SimulatedTable"]]:
    """`appledial.testing.simulated_table`, with each table closed when the test ends."""
    from appledial import testing

    with ExitStack() as tables:

        def open_table(*args: Any, **keywords: Any) -> testing.SimulatedTable:
            return tables.enter_context(testing.simulated_table(*args, **keywords))

        yield open_table
