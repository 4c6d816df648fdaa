"""Ending work that hangs in a writer's thread while it holds a calibration's lock."""

import ctypes
import sys
import threading
import time
import traceback

from sqlalchemy import Connection

from calibrant.store import sqlite


class Interrupted(BaseException):
    """Raised in the thread that hangs. Not an Exception, so that the work can't swallow it."""


class Watch:
    """The writer's thread enters it around the work, and other threads may end that work."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._thread = threading.get_ident()
        # Keeps an interruption from reaching a thread that has gone on to other work.
        self._lock = threading.Lock()
        self.began: float | None = None  # None outside the work
        self.interrupted_at: float | None = None

    def __enter__(self) -> None:
        self.began = time.monotonic()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with self._lock:
            self.began = None
        if self.interrupted_at is not None and kind is not Interrupted:
            raise Interrupted

    def stack(self) -> str:
        """Where the work is now. It shows code, and no values."""
        return "".join(traceback.format_stack(sys._current_frames().get(self._thread)))

    def interrupt(self) -> None:
        """Takes effect at the thread's next line of Python, so not while it is blocked in C."""
        with self._lock:
            if self.began is not None:
                self.interrupted_at = time.monotonic()
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self._thread), ctypes.py_object(Interrupted)
                )

    def free_connection(self) -> None:
        """For work that an interruption didn't end: let others write without waiting for it."""
        with self._lock:
            if self.began is None:
                return
            # PostgreSQL rolls an idle transaction back by itself.
            if self._connection.dialect.name == "sqlite":
                sqlite.disarm(self._connection)
            self._connection.detach()
