"""Timing and logging every request, by its route's pattern and so without the ids in its path."""

import logging
from time import perf_counter

import structlog
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from calibrant.api.problems import failure

_METHODS = frozenset({"GET", "HEAD", "PUT", "POST", "PATCH", "DELETE"})
# Replies hold exam secrets, and users' text that no browser may take for a page.
_HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]
_HUNG_UP = 499


class Observe:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._log = structlog.get_logger().bind()
        self._logs_every_request = self._log.is_enabled_for(logging.DEBUG)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, status = perf_counter(), 0

        async def watched(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                if scope["path"].startswith("/v1/"):
                    message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        try:
            await self._app(scope, receive, watched)
        except ClientDisconnect:
            status = _HUNG_UP
        except Exception:
            if status:
                raise
            await failure()(scope, receive, watched)
        finally:
            seconds = perf_counter() - start
            method = scope["method"] if scope["method"] in _METHODS else "other"
            route = getattr(scope.get("route"), "path", "other")
            scope["app"].state.service.metrics.time_request(method, route, status, seconds)
            if status >= 400 or self._logs_every_request:
                log = self._log.info if status >= 400 else self._log.debug
                outcome = {"status": status, "code": scope.get("calibrant.code")}
                log("request", method=method, route=route, **outcome, seconds=seconds)
