"""An xlsx file as what it is: a zip archive of XML parts that point to one another."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from calibrant.formats.limits import Limits
from calibrant.formats.markup import Element, Markup
from calibrant.formats.source import MEGABYTE, bad_file, too_large

MAX_PARTS = 10_000

_PART_SIGNATURE = b"PK\x01\x02"
# zipfile unpacks the other methods without a bound, and no spreadsheet writes them.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# From zipfile, and from a value that is missing or is not what its place calls for.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, ValueError)


class Link(NamedTuple):
    kind: str  # such as worksheet or styles
    path: str


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise bad_file(name, f"this is not a readable xlsx workbook ({error!s:.100})") from None


class Parts:
    def __init__(self, content: io.BufferedReader, name: str, limits: Limits) -> None:
        data = content.read(limits.zipped)
        if content.peek(1):
            raise too_large(name, f"{limits.zipped // MEGABYTE:,} MB in a workbook")
        # Counted first, since zipfile makes an object for each.
        if data.count(_PART_SIGNATURE) > MAX_PARTS:
            raise too_large(name, f"{MAX_PARTS:,} parts in a workbook")
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._markup = Markup(name, limits)

    def __contains__(self, path: str) -> bool:
        return path in self._archive.namelist()

    def elements(self, path: str) -> Iterator[Element]:
        if self._archive.getinfo(path).compress_type not in _METHODS:
            raise ValueError("it is compressed in an unusual way")
        with self._archive.open(path) as part:
            yield from self._markup.elements(part)

    def links(self, path: str) -> dict[str, Link]:
        """What a part points to, by the link's id. The path "" is the file as a whole."""
        folder, file = posixpath.split(path)
        links = {}
        for _, tag, attributes, _ in self.elements(posixpath.join(folder, "_rels", f"{file}.rels")):
            if tag == "Relationship":
                links[attributes["Id"]] = attributes["Type"], attributes["Target"]
                if len(links) > MAX_PARTS:
                    raise ValueError("it has too many links between its parts")
        return {
            key: Link(
                posixpath.basename(kind),
                posixpath.normpath(posixpath.join(folder, target)).lstrip("/"),
            )
            for key, (kind, target) in links.items()
        }
