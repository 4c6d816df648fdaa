"""Keeping exams moving during long work in another thread."""

import sys

# While another thread computes, an exam request has to win the GIL back dozens of times.
_HANDOVER_SECONDS = 0.0005


class _ShortPauses:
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
    """For a `with` block on the event loop. Several may overlap."""
    return _SHORT_PAUSES
