"""A keep-alive HTTP client for ready-made bodies. httpx would cost more than the service does."""

import asyncio
from typing import NamedTuple, cast

import httptools
import httpx


class Reply(NamedTuple):
    status: int
    body: bytes
    retry_after: int


class _Connection(asyncio.Protocol):
    """One request at a time. The `on_` methods are called by the parser."""

    def __init__(self) -> None:
        self._parser = httptools.HttpResponseParser(self)
        self._reply: asyncio.Future[Reply] | None = None

    def exchange(self, request: bytes) -> asyncio.Future[Reply]:
        self._body, self._retry_after = b"", 0
        self._reply = asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self._reply

    def fail(self, error: OSError) -> None:
        self.transport.abort()
        if self._reply is not None and not self._reply.done():
            self._reply.set_exception(error)

    def time_out(self) -> None:
        self.fail(TimeoutError())

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.fail(ConnectionResetError())

    def data_received(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserError:
            self.fail(ConnectionAbortedError())

    def on_header(self, name: bytes, value: bytes) -> None:
        if name.lower() == b"retry-after" and value.isdigit():
            self._retry_after = int(value)

    def on_body(self, body: bytes) -> None:
        self._body += body

    def on_message_complete(self) -> None:
        if not self._parser.should_keep_alive():
            self.transport.close()
        if self._reply is not None and not self._reply.done():
            status = self._parser.get_status_code()
            self._reply.set_result(Reply(status, self._body, self._retry_after))


class Server:
    """The connections to one URL, opened as they are needed."""

    def __init__(self, url: str, key: str, timeout: float) -> None:
        parsed = httpx.URL(url)
        self._secure = parsed.scheme == "https"
        self._address = parsed.host, parsed.port or (443 if self._secure else 80)
        self._start = b"PUT " + parsed.raw_path.rstrip(b"/")
        self._headers = (
            b" HTTP/1.1\r\nHost: %b\r\nAuthorization: Bearer %b\r\n"
            b"Content-Type: application/json\r\nContent-Length: " % (parsed.netloc, key.encode())
        )
        self._timeout = timeout
        self._idle: list[_Connection] = []

    async def put(self, path: bytes, body: bytes) -> Reply:
        """Raises OSError where no reply comes in time."""
        loop = asyncio.get_running_loop()
        while self._idle and self._idle[-1].transport.is_closing():
            self._idle.pop()
        if self._idle:
            connection = self._idle.pop()
        else:
            async with asyncio.timeout(self._timeout):
                _, connection = await loop.create_connection(
                    _Connection, *self._address, ssl=self._secure or None
                )
        request = b"%b%b%b%d\r\n\r\n%b" % (self._start, path, self._headers, len(body), body)
        alarm = loop.call_later(self._timeout, connection.time_out)
        try:
            return await connection.exchange(request)
        finally:
            alarm.cancel()
            self._idle.append(connection)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().transport.abort()
