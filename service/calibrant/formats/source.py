"""A file's content as a stream of bounded size, whether or not it is compressed."""

import gzip
import io
import zlib
from collections.abc import Callable
from typing import IO, Any

from calibrant.errors import Invalid, TooLarge

MEGABYTE = 2**20
MAX_LINE = 16 * MEGABYTE

WORKBOOK = b"PK\x03\x04"
_BUFFER = 2**16
_GZIP = b"\x1f\x8b"
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"


def bad_file(place: str, cause: str) -> Invalid:
    return Invalid("bad_file", f"{place}: {cause.rstrip('.')}.")


def too_large(name: str, limit: str) -> TooLarge:
    return TooLarge("file_too_large", f"{name}: over the limit of {limit}.")


def unpack(
    file: IO[bytes], name: str, max_bytes: int, advance: Callable[[int], None] | None = None
) -> io.BufferedReader:
    """Goes by the first bytes, since files are often misnamed. `advance` is told of each read."""
    stored: io.BufferedReader = io.BufferedReader(_Bounded(file, name, max_bytes, advance), _BUFFER)
    start = stored.peek(4)[:4]
    if not start:
        raise bad_file(name, "the file is empty")
    if start == _OLD_WORKBOOK:
        raise bad_file(name, "this is an .xls or an encrypted workbook; save it as plain .xlsx")
    if start.startswith(_GZIP):
        return io.BufferedReader(_Bounded(gzip.GzipFile(fileobj=stored), name, max_bytes), _BUFFER)
    return stored


class _Bounded(io.RawIOBase):
    def __init__(
        self,
        content: IO[bytes] | gzip.GzipFile,
        name: str,
        max_bytes: int,
        advance: Callable[[int], None] | None = None,
    ) -> None:
        self.advance = advance
        self.content = content
        self.name = name
        self.max_bytes = max_bytes
        self.size = self.line = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            chunk = self.content.read(len(buffer))
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise bad_file(self.name, f"the gzip data is damaged or cut short ({error})") from None
        self.size += len(chunk)
        self.line = 0 if b"\n" in chunk or b"\r" in chunk else self.line + len(chunk)
        if self.size > self.max_bytes:
            raise too_large(self.name, f"{self.max_bytes // MEGABYTE:,} MB, uncompressed")
        if self.line > MAX_LINE:
            raise too_large(self.name, f"{MAX_LINE // MEGABYTE} MB in one line")
        if self.advance:
            self.advance(len(chunk))
        buffer[: len(chunk)] = chunk
        return len(chunk)
