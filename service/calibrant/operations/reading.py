"""Reading uploaded files off the event loop, one at a time, so that their memory doesn't add up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from typing import TypeVar

from calibrant.errors import Refusal

T = TypeVar("T")

_THREAD = ThreadPoolExecutor(1, thread_name_prefix="reader")


async def in_turn(read: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, _without_trace, read)


def _without_trace(read: Callable[[], T]) -> T:
    """A refusal's traceback would keep what was read in memory while the next file is read."""
    try:
        return read()
    except Refusal as error:
        refusal = copy(error)
    raise refusal
