"""Handing freed memory back to the system.

glibc, which a Pi has, keeps what a thread frees for that thread to use again. Each large job would
then stand on the leavings of the last, which come to 100 MB for a large deck.
"""

import asyncio
import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # from malloc.h
_LARGE = 2 * 2**20


def trim() -> None:
    if platform.libc_ver()[0] == "glibc":
        glibc = ctypes.CDLL(None)
        # Left alone, both rise past the largest block yet freed, and no such block goes back.
        for threshold in (_TRIM_THRESHOLD, _MMAP_THRESHOLD):
            glibc.mallopt(threshold, _LARGE)
        glibc.malloc_trim(0)


@contextmanager
def large_job() -> Iterator[None]:
    trim()
    try:
        yield
    finally:
        asyncio.get_running_loop().call_soon(trim)  # The loop holds a thread's result until then.
