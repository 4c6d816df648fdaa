"""Full garbage collections, at times when no exam waits for them.

One stops every thread, for half a second once a million responses are in memory. Reference counts
and the small collections, which stay automatic, free nearly everything without it.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

# Requests make many short-lived objects, and the default collects far too often for them.
_ONLY_SMALL_COLLECTIONS = (10_000, 5, 2**30)
_LOOK_EVERY = 5.0
_QUIET_SECONDS = 30.0
# How far memory may have grown since the last collection.
_GROWTH_WHEN_QUIET = 1.1
_GROWTH_WHEN_BUSY = 2.0
_SPARE_BLOCKS = 10_000_000  # about a gigabyte


def take_over() -> None:
    """Call once start-up is done, since what exists by then is never looked at again."""
    gc.freeze()
    gc.set_threshold(*_ONLY_SMALL_COLLECTIONS)


async def tend(seconds_since_exam: Callable[[], float]) -> None:
    after_last = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_EVERY)
        if seconds_since_exam() > _QUIET_SECONDS:
            most = _GROWTH_WHEN_QUIET * after_last
        else:
            most = _GROWTH_WHEN_BUSY * after_last + _SPARE_BLOCKS
        if sys.getallocatedblocks() > most:
            gc.collect()
            after_last = sys.getallocatedblocks()
