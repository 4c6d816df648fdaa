"""One client's connection: uvicorn's HTTP/1.1 protocol, with the limits that it lacks."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import Any, Protocol, cast

import httptools
import structlog
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from calibrant.api.joined_writes import JoinedWrites
from calibrant.api.problems import problem

HEAD_LIMIT = 64 * 1024  # bytes in the request line and the headers together
SLOWEST_BODY = 4 * 1024  # bytes a second; a body that keeps this pace never runs out of time
_PIPELINE_LIMIT = 1000  # requests sent ahead of their turn, all of which uvicorn would keep
# Closing at once would reset a client that is still sending, before it has read the refusal.
_LINGER_SECONDS = 2.0


class Owner(Protocol):
    """What a connection needs of the server."""

    request_seconds: float

    def make_room(self) -> None: ...


class Connection(HttpToolsProtocol):
    def __init__(self, owner: Owner, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._owner = owner
        self.heard_at = monotonic()
        self._seconds_left = owner.request_seconds
        self._head_bytes = 0
        self._reading_body = False
        self._refused = False

    @property
    def is_unused(self) -> bool:
        """The client has not yet sent the headers of any request."""
        return self.cycle is None

    @property
    def waits_for_client(self) -> bool:
        """The client has yet to send a request, to finish one, or to read its reply."""
        if self._refused or self.transport.get_write_buffer_size():
            return True
        if self.flow.read_paused:
            return False
        return self.cycle is None or self.cycle.response_complete or self._reading_body

    @property
    def _in_mid_request(self) -> bool:
        return self._head_bytes > 0 or self._reading_body

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._owner.make_room()

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self.heard_at = monotonic()
        while data and not self._refused:
            # The parser would keep headers of any size, so it gets no more than still fits.
            room = HEAD_LIMIT - self._head_bytes
            piece = data[:room]
            self._head_bytes += len(piece)
            try:
                self.parser.feed_data(piece)
                data = data[room:]
            except httptools.HttpParserUpgrade as upgrade:
                data = self._decline_upgrade() + data[upgrade.args[0] :]
            except httptools.HttpParserError as error:
                self._refuse(400, "invalid_http", f"This is not valid HTTP/1.1: {error}.")
            if self._head_bytes >= HEAD_LIMIT:
                detail = f"The URL and the headers may be at most {HEAD_LIMIT // 1024} KB together."
                self._refuse(431, "headers_too_large", detail)
            elif len(self.pipeline) > _PIPELINE_LIMIT:
                self._refuse(503, "overloaded", "Too many requests were sent ahead.")

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            self.cycle.transport = cast(asyncio.Transport, JoinedWrites(self.transport, self.loop))
            self._reading_body = True

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0  # between the chunks of a body, it counts their sizes and trailers
        if not self.cycle.response_complete:
            earned = self._seconds_left + len(body) / SLOWEST_BODY
            self._seconds_left = min(earned, self._owner.request_seconds)
            super().on_body(body)

    def on_message_complete(self) -> None:
        if self._reading_body:
            self._reading_body = False
            self._head_bytes = 0
            self._seconds_left = self._owner.request_seconds
            super().on_message_complete()

    def count_down(self, seconds: float) -> None:
        """Take `seconds` off the client's time to send a request, and end it at zero."""
        if not self._refused:
            # Uvicorn times the pause between requests, and a long export may be read slowly.
            exempt = self.timeout_keep_alive_task or self.transport.get_write_buffer_size()
            if (exempt and not self._reading_body) or not self.waits_for_client:
                return
        self._seconds_left -= seconds
        if self._seconds_left >= 0:
            return
        if self._refused:
            self.transport.abort()
        elif not self._in_mid_request:
            structlog.get_logger().info("silent_connection_closed")
            self.transport.abort()
        else:
            # Not 408: a platform gives an answer up after a 4xx, and this one should come again.
            allowed = self._owner.request_seconds
            detail = f"The request did not arrive in full within {allowed:g} seconds."
            self._refuse(503, "request_unfinished", detail)

    def evict(self) -> None:
        """Close now, to free a file descriptor."""
        if self._in_mid_request:
            self._refuse(503, "overloaded", "Too many connections are open.")
        self.connections.discard(self)
        self.transport.abort()

    def _decline_upgrade(self) -> bytes:
        """The request's head without its `Upgrade` header, to be parsed again.

        The parser skips the body of a request that offers another protocol, as Java's client
        offers HTTP/2 by default. A server may ignore the offer (RFC 9110, section 7.8).
        """
        kept = [b"%s:%s" % header for header in self.headers if header[0] != b"upgrade"]
        if len(kept) == len(self.headers):
            self._refuse(400, "invalid_http", "This is not a proxy, and opens no tunnels.")
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        # The old parser reads nothing more if the request also said `Connection: close`.
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does
        return b"\r\n".join([b"%s %s HTTP/%s" % (method, self.url, version), *kept, b"\r\n"])

    def _refuse(self, status: int, code: str, detail: str) -> None:
        """Reply with a problem where that is still possible, and take no further request."""
        if self._refused or self.transport.is_closing():
            return
        self._refused, self._seconds_left = True, _LINGER_SECONDS
        structlog.get_logger().info("request", route="other", status=status, code=code)
        cycle = self.cycle
        if cycle is not None and not cycle.response_complete and not self._reading_body:
            # The fault lies after a whole request, whose reply will be the connection's last.
            cycle.keep_alive, self._seconds_left = False, self._owner.request_seconds
            return
        if self.pipeline:  # an earlier request is being answered, and replies must keep their order
            self.transport.abort()
            return
        if not (self._reading_body and cycle.response_started):
            reply = problem(status, code, detail)
            headers = [*self.server_state.default_headers, *reply.raw_headers]
            lines = [b"%s: %s\r\n" % header for header in [*headers, (b"connection", b"close")]]
            self.transport.write(b"".join([STATUS_LINE[status], *lines, b"\r\n", reply.body]))
        if cycle is not None:
            cycle.disconnected, cycle.waiting_for_100_continue = True, False
            cycle.message_event.set()
        self.flow.resume_reading()
        with suppress(OSError):  # the client may have gone
            self.transport.write_eof()
