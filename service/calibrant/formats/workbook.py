"""An xlsx workbook's sheets as rows of text."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from calibrant.errors import Refusal
from calibrant.formats.source import MEGABYTE, bad_file, too_large

MAX_UNZIPPED = 200 * MEGABYTE
MAX_CELLS = 20_000_000
MAX_SHEETS = 100

_ZERO_PADDED = re.compile("0{2,32}")


def sheets(content: io.BufferedReader, name: str) -> dict[str, Iterator[list[str]]]:
    """The visible sheets, by title. openpyxl parses with defusedxml, which refuses entities."""
    import openpyxl  # slow to import, and most files are text

    data = content.read(MAX_UNZIPPED)
    with _reading(name):
        # zipfile stops at a member's stated size, so the sum is a true bound.
        if content.peek(1) or (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist)
            > MAX_UNZIPPED
        ):
            raise too_large(name, f"{MAX_UNZIPPED // MEGABYTE} MB in a workbook, uncompressed")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    if len(book.worksheets) > MAX_SHEETS:
        raise too_large(name, f"{MAX_SHEETS} sheets")
    return {s.title: _rows(s, name) for s in book.worksheets if s.sheet_state == "visible"}


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise bad_file(name, f"this is not a readable xlsx workbook ({error!s:.100})") from None


def _rows(sheet: Any, name: str) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly, which would cut rows off
    cells = 0
    with _reading(name):
        for row in sheet.iter_rows():
            cells += max(len(row), 10)
            if cells > MAX_CELLS:
                raise too_large(name, f"{MAX_CELLS:,} cells in a sheet")
            yield ["" if cell.value is None else _text(cell) for cell in row]


def _text(cell: Any) -> str:
    # An id typed as 007 may be stored as 7, with a format that shows the zeros.
    if type(cell.value) is int and _ZERO_PADDED.fullmatch(cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return str(cell.value)
