"""XML as a stream of elements. No tree is built, so memory doesn't grow with the file."""

from collections.abc import Iterator
from typing import IO, NoReturn
from xml.parsers import expat

from calibrant.formats.limits import Budget, Limits
from calibrant.formats.source import bad_file, too_large

MAX_DEPTH = 64
MAX_TOKEN = 2**18  # one tag or one text; expat reads an unfinished tag anew with every chunk

_CHUNK = 2**14
_ATTRIBUTES_PER_ELEMENT = 8  # this many attributes take about as long to parse as one element

# An element: its parent's name ("" for the root), its own name, its attributes, and its text if it
# is a leaf.
Element = tuple[str, str, dict[str, str], str]


class Markup:
    """The XML of one file. A workbook has several documents, which share its limits."""

    def __init__(self, name: str, limits: Limits) -> None:
        self._name = name
        self._bytes = Budget(name, limits.unpacked, "bytes, uncompressed")
        self._elements = Budget(name, limits.elements, "XML elements")

    def elements(self, document: IO[bytes]) -> Iterator[Element]:
        """The elements in the order they end, so children first. Names lose their prefix."""
        name = self._name
        unclosed: list[tuple[str, dict[str, str]]] = [("", {})]
        texts: list[str] = []
        ended: list[Element] = []

        def start(tag: str, attributes: dict[str, str]) -> None:
            if len(unclosed) > MAX_DEPTH:
                raise too_large(name, f"{MAX_DEPTH} levels of XML")
            unclosed.append((tag.rpartition(":")[2] if ":" in tag else tag, attributes))
            texts.clear()

        def end(_: str) -> None:
            tag, attributes = unclosed.pop()
            ended.append((unclosed[-1][0], tag, attributes, "".join(texts)))
            texts.clear()

        def doctype(*_: object) -> NoReturn:  # entities can be declared nowhere else
            raise bad_file(name, "XML with a DTD or entities is refused")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = texts.append, doctype
        fed, is_last = 0, False
        while not is_last:
            chunk = document.read(_CHUNK)
            fed, is_last = fed + len(chunk), not chunk
            self._spend(chunk)
            try:
                parser.Parse(chunk, is_last)
            except (expat.ExpatError, LookupError, ValueError) as error:
                raise bad_file(name, f"this is not well-formed XML: {error!s:.100}") from None
            if max(fed - parser.CurrentByteIndex, sum(map(len, texts))) > MAX_TOKEN:
                raise too_large(name, f"{MAX_TOKEN:,} characters in one XML tag or text")
            yield from ended
            ended.clear()

    def _spend(self, chunk: bytes) -> None:
        self._bytes.spend(len(chunk))
        opened = chunk.count(b"<") - chunk.count(b"</")
        self._elements.spend(opened + chunk.count(b"=") // _ATTRIBUTES_PER_ELEMENT)
