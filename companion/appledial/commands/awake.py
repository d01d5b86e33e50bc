"""Keeping the laptop's screen on, and the laptop from suspending, while the table is in use.

People touch only the dial and their phones, so the system would think that nobody is there.
"""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, suppress

_AFTER_START = 2.0
"""Seconds for which the first pages have the processor to themselves."""


async def keep_while_used(used: asyncio.Event, idle_after: float) -> None:
    """For ever: awake from the start, and from each `used` until `idle_after` s pass with none."""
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
    """wakepy blocks while the desktop answers, and must be left on the thread that entered it."""
    thread, stack = ThreadPoolExecutor(1, "awake"), ExitStack()
    try:
        await asyncio.wrap_future(thread.submit(_enter, stack))
        yield
    finally:
        # Leaving fails only if the desktop has gone, and then nothing is held any more.
        thread.submit(stack.close)
        thread.shutdown(wait=False)


def _enter(stack: ExitStack) -> None:
    from wakepy import keep  # Here, so that the table's start does not wait for it.

    # With no desktop, as on a Pi or in CI, nothing can be asked and nothing sleeps.
    stack.enter_context(keep.presenting(on_fail="pass"))
