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
    """Keep the laptop awake until `used` has gone `idle_after` seconds without being set.

    The laptop may then sleep, until `used` is next set.
    """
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
    """Keep the laptop awake inside this block.

    wakepy gets a thread of its own, because it blocks until the desktop answers, and must be
    entered and exited on the same thread.
    """
    thread = ThreadPoolExecutor(1, "awake")
    stack = ExitStack()
    try:
        await asyncio.wrap_future(thread.submit(_ask_to_stay_awake, stack))
        yield
    finally:
        # Exiting fails only if the desktop has gone, and then nothing is held any more.
        thread.submit(stack.close)
        thread.shutdown(wait=False)


def _ask_to_stay_awake(stack: ExitStack) -> None:
    from wakepy import keep  # Here, so that the table's start does not wait for it.

    # Failure is ignored: with no desktop to ask, as on a Pi or in CI, nothing would sleep anyway.
    stack.enter_context(keep.presenting(on_fail="pass"))
