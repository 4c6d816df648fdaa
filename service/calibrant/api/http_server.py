"""Uvicorn's server, which here also bounds how many connections stay open, and for how long."""

import socket
import sys
from functools import partial
from typing import cast

import structlog
import uvicorn
from fastapi import FastAPI

from calibrant.api.connection import Connection

BACKLOG = 2048
MAX_CONNECTIONS = 10_000
# File descriptors kept for the database, uploads and connections that are only just accepted.
_SPARE_FILES = 256
_ACCEPTED_AT_ONCE = 16
_EVICTED_SHARE = 0.05  # many at a time, since choosing them means looking at all
_TICK_SECONDS = 0.1  # uvicorn's pause between calls of `on_tick`
_TICKS_PER_COUNT = 5


class HttpServer(uvicorn.Server):
    def __init__(self, app: FastAPI, request_seconds: float) -> None:
        options = uvicorn.Config(
            app,
            http=cast(type[Connection], partial(Connection, self)),
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws="none",
            backlog=_ACCEPTED_AT_ONCE,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=20,
        )
        super().__init__(options)
        self.request_seconds = request_seconds
        self._connections = cast(set[Connection], self.server_state.connections)
        files = _allow_open_files(MAX_CONNECTIONS + _SPARE_FILES)
        self.connection_limit = max(files - _SPARE_FILES, files // 2)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # asyncio takes one number for both the queue's length and how many it accepts at once.
        # Accepting a whole queue would use up the file descriptors before `make_room` is called.
        for listener in sockets or []:
            listener.listen(BACKLOG)

    async def on_tick(self, counter: int) -> bool:
        # Ticks are counted, not the clock, so that a stall of the service costs clients no time.
        if counter % _TICKS_PER_COUNT == 0:
            for connection in list(self._connections):
                connection.count_down(_TICKS_PER_COUNT * _TICK_SECONDS)
        return await super().on_tick(counter)

    def make_room(self) -> None:
        """Past the limit, close the connections that have been silent for longest."""
        if len(self._connections) <= self.connection_limit:
            return
        count = 1 + int(self.connection_limit * _EVICTED_SHARE)
        waiting = [each for each in self._connections if each.waits_for_client]
        unused = [each for each in waiting if each.is_unused]
        # Spare the connections that platforms reuse, unless the only unused ones are newcomers.
        candidates = unused if len(unused) > 2 * count else waiting
        evicted = sorted(candidates, key=lambda each: each.heard_at)[:count]
        for connection in evicted:
            connection.evict()
        log = structlog.get_logger()
        log.warning("too_many_connections", limit=self.connection_limit, closed=len(evicted))


def _allow_open_files(wanted: int) -> int:
    """Raise this process's limit on open files toward `wanted`, and say how many it may use."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
