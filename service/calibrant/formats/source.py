"""A file's content as a stream of bounded size: unpacked, and in UTF-8 if it is text."""

import gzip
import io
import zlib
from collections.abc import Callable
from typing import IO, Any, Protocol

from calibrant.errors import Invalid, TooLarge

MEGABYTE = 2**20
MAX_LINE = 16 * MEGABYTE

WORKBOOK = b"PK\x03\x04"
_BUFFER = 2**16
_GZIP = b"\x1f\x8b"
_SAVE = "; save its table as CSV or xlsx"
# By their first bytes.
_NOT_READ: dict[bytes | tuple[bytes, ...], str] = {
    b"\xd0\xcf\x11\xe0": "an .xls or an encrypted workbook; save it as plain .xlsx",
    (b"$FL2", b"$FL3"): "an SPSS file" + _SAVE,
    b"<stata_dta>": "a Stata file" + _SAVE,
    bytes(12) + b"\xc2\xea\x81\x60": "a SAS file" + _SAVE,
    (b"RDX2\n", b"RDX3\n", b"X\n\0\0\0"): "a file of R's own, .RData or .rds" + _SAVE,
    (b"PAR1\x15", b"ARROW1\0"): "a Parquet or Arrow file" + _SAVE,
    b"%PDF-": "a PDF" + _SAVE,
    (b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"): "compressed, but not by gzip; unpack it",
}


def bad_file(place: str, cause: str) -> Invalid:
    return Invalid("bad_file", f"{place}: {cause.rstrip('.')}.")


def too_large(name: str, limit: str) -> TooLarge:
    return TooLarge("file_too_large", f"{name}: over the limit of {limit}.")


def not_text(name: str, encoding: str, error: UnicodeError) -> Invalid:
    where = ""
    if isinstance(error, UnicodeDecodeError):
        near = error.object[max(error.start - 20, 0) : error.end + 20].replace(b"\0", b"")
        where = f" near {near.decode(errors='replace')!r}"
    advice = (
        "name its encoding with --encoding, such as cp1252 for Excel's plain CSV or utf-16 for its "
        "Unicode text, or save it as 'CSV UTF-8' or as xlsx"
    )
    return bad_file(name, f"the text is not {encoding}{where}; {advice}")


def unpack(
    file: IO[bytes],
    name: str,
    max_bytes: int,
    advance: Callable[[int], None] | None = None,
    encoding: str | None = None,
) -> io.BufferedReader:
    """The file's content. `advance` is told the size of each read, for a progress bar.

    The kind of file is told by its first bytes, since files are often misnamed.
    """

    def bounded(content: _Content, told: Callable[[int], None] | None) -> io.BufferedReader:
        return io.BufferedReader(_Bounded(content, name, max_bytes, told), _BUFFER)

    content = bounded(file, advance)
    if content.peek().startswith(_GZIP):
        content = bounded(gzip.GzipFile(fileobj=content), None)
    if not (start := content.peek()):
        raise bad_file(name, "the file is empty")
    for signature, kind in _NOT_READ.items():
        if start.startswith(signature):
            raise bad_file(name, f"this is {kind}")
    if encoding and not start.startswith(WORKBOOK):
        return bounded(_Recoded(content, name, encoding), None)
    return content


class _Content(Protocol):
    def read(self, size: int, /) -> bytes: ...


class _Recoded:
    """Text in the user's encoding, read as UTF-8."""

    def __init__(self, content: io.BufferedReader, name: str, encoding: str) -> None:
        self.text = io.TextIOWrapper(content, encoding, newline="")
        self.name = name
        self.ready = io.BytesIO()

    def read(self, size: int) -> bytes:
        if not (data := self.ready.read(size)):
            try:
                self.ready = io.BytesIO(self.text.read(_BUFFER).encode())
            except UnicodeError as error:
                raise not_text(self.name, self.text.encoding, error) from None
        return data or self.ready.read(size)


class _Bounded(io.RawIOBase):
    """A stream that refuses the file once it, or one of its lines, is too long."""

    def __init__(
        self,
        content: _Content,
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
