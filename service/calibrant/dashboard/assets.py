"""The files that a browser may fetch, each compressed once."""

import gzip
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from calibrant.errors import NotFound

# Not `mimetypes`, which asks the system, and on Windows often calls a script plain text.
_MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}


class Asset(NamedTuple):
    media_type: str
    etag: str
    plain: bytes
    gzipped: bytes


@cache
def asset(name: str) -> Asset:
    source = _sources().get(name)
    if source is None:
        raise NotFound("no_such_route", "The dashboard has no such file.")
    content = source.read_bytes()
    etag = f'W/"{hashlib.sha256(content).hexdigest()[:32]}"'
    return Asset(_MEDIA_TYPES[_suffix(name)], etag, content, gzip.compress(content, 6))


@cache
def _sources() -> dict[str, Traversable]:
    return dict(_files_in(files("calibrant.dashboard") / "static"))


def _files_in(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files_in(entry, f"{prefix}{entry.name}/")
        elif _suffix(entry.name) in _MEDIA_TYPES:
            yield prefix + entry.name, entry


def _suffix(name: str) -> str:
    return name.rpartition(".")[2]
