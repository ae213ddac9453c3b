"""Gives freed memory back to the system."""

import asyncio
import ctypes

TRIM_EVERY = 10
"""Seconds."""


async def keep_trimming() -> None:
    """Pictures of many sizes leave holes in the heap, which glibc keeps unless it is asked."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        while True:
            await asyncio.sleep(TRIM_EVERY)
            await asyncio.to_thread(trim, ctypes.c_size_t(0))
