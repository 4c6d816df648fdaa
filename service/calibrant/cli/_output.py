"""Where a command writes its result, and in which format."""

import gzip
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from calibrant.errors import Invalid
from calibrant.schemas.files import ItemFormat

_BY_SUFFIX: dict[str, ItemFormat] = {".xlsx": "xlsx", ".json": "json", ".xml": "qti"}


def item_format(chosen: ItemFormat | None, out: Path | None) -> ItemFormat:
    if chosen == "xlsx" and out is None and sys.stdout.isatty():
        raise Invalid("needs_out", "A workbook can't be shown here; give --out.")
    name = out.name.lower().removesuffix(".gz") if out else ""
    return chosen or _BY_SUFFIX.get(Path(name).suffix, "csv")


@contextmanager
def output(
    out: Path | None, inputs: Iterable[Path | None] = (), option: str = "--out"
) -> Iterator[IO[bytes]]:
    """Standard output, or a file that only its owner may read, which appears once it is whole."""
    if out is None:
        yield sys.stdout.buffer
        return
    if out.exists() and any(each and out.samefile(each) for each in inputs):
        raise Invalid("bad_out", f"{out} is one of the input files; choose another {option}.")
    if not out.parent.is_dir():
        raise Invalid("bad_out", f"There is no folder {out.parent}.")
    if out.exists() and not out.is_file():  # a pipe or a device, which must not be replaced
        with out.open("wb") as stream:
            yield stream
        return
    out = out.resolve()
    handle, draft = tempfile.mkstemp(dir=out.parent, prefix=".calibrant-")
    try:
        with open(handle, "wb") as file:  # noqa: PTH123
            if out.suffix.lower() == ".gz":
                with gzip.open(file, "wb", compresslevel=4) as packed:
                    yield packed  # type: ignore[misc]
            else:
                yield file
        Path(draft).replace(out)
    finally:
        Path(draft).unlink(missing_ok=True)
