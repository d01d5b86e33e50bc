"""Keeping the laptop's screen on, and the laptop from suspending, while the table is in use.

People touch only the dial and their phones, so the system would think that nobody is there.
"""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, suppress

_AFTER_START = 2.0
"""Seconds to wait after a start, so that loading wakepy does not slow the first pages."""


async def keep_while_used(used: asyncio.Event, idle_after: float) -> None:
    """Stay awake until `used` has not been set for `idle_after` seconds, and again when it is."""
    await asyncio.sleep(_AFTER_START)
    while True:
        async with _awake():
            with suppress(TimeoutError):
                while True:
                    used.clear()
                    async with asyncio.timeout(idle_after):
                        await used.wait()
        await used.wait()


@asynccontextmanager
async def _awake() -> AsyncIterator[None]:
    """wakepy blocks until the desktop answers, and must be entered and exited on one thread."""
    thread = ThreadPoolExecutor(1, "awake")
    stack = ExitStack()
    try:
        await asyncio.wrap_future(thread.submit(_enter, stack))
        yield
    finally:
        # Exiting fails only if the desktop has gone, and then nothing is held any more.
        thread.submit(stack.close)
        thread.shutdown(wait=False)


def _enter(stack: ExitStack) -> None:
    from wakepy import keep  # Here, so that the table's start does not wait for it.

    # With no desktop, as on a Pi or in CI, nothing can be asked and nothing sleeps.
    stack.enter_context(keep.presenting(on_fail="pass"))
