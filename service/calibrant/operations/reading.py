"""Reading uploaded files off the event loop, one at a time, so that their memory doesn't add up."""

import asyncio
import gc
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from calibrant.errors import Refusal

T = TypeVar("T")

_THREAD = ThreadPoolExecutor(1, thread_name_prefix="reader")
# While another thread computes, an exam request has to win the GIL back dozens of times.
_HANDOVER_SECONDS = 0.0005
# The garbage collector stops every thread, so it makes small rounds and puts off the full one.
_SMALL_COLLECTIONS = (5_000, 5, 1_000_000)


@contextmanager
def short_pauses() -> Iterator[None]:
    """Keep exams moving during long work on many objects. Two such blocks must not overlap."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(_HANDOVER_SECONDS)
    gc.set_threshold(*_SMALL_COLLECTIONS)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)


async def in_turn(read: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, _without_trace, read)


def _without_trace(read: Callable[[], T]) -> T:
    """A refusal's traceback would keep what was read in memory while the next file is read."""
    try:
        return read()
    except Refusal as error:
        refusal = type(error)(error.code, error.detail)
    raise refusal
