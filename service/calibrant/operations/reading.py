"""Reading uploaded files off the event loop, one at a time, so that their memory doesn't add up."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from calibrant.errors import Refusal

T = TypeVar("T")

_THREAD = ThreadPoolExecutor(1, thread_name_prefix="reader")
# While another thread computes, an exam request has to win the GIL back dozens of times.
_HANDOVER_SECONDS = 0.0005


class _ShortPauses:
    """Keeps exams moving during long work in another thread. Enter it on the event loop."""

    def __init__(self) -> None:
        self._users = 0

    def __enter__(self) -> None:
        if not self._users:
            self._usual = sys.getswitchinterval()
            sys.setswitchinterval(_HANDOVER_SECONDS)
        self._users += 1

    def __exit__(self, *_: object) -> None:
        self._users -= 1
        if not self._users:
            sys.setswitchinterval(self._usual)


_SHORT_PAUSES = _ShortPauses()


def short_pauses() -> _ShortPauses:
    """For a `with` block. Several may overlap."""
    return _SHORT_PAUSES


async def in_turn(read: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, _without_trace, read)


def _without_trace(read: Callable[[], T]) -> T:
    """A refusal's traceback would keep what was read in memory while the next file is read."""
    try:
        return read()
    except Refusal as error:
        refusal = type(error)(error.code, error.detail)
    raise refusal
