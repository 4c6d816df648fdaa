"""How much a file may hold.

A small compressed file can hold millions of rows, cells or elements, and each takes time to read.
So those are limited as well as the bytes.
"""

from typing import NamedTuple

from calibrant.engine.inputs.items import MAX_ITEMS
from calibrant.formats.source import MEGABYTE, too_large


class Limits(NamedTuple):
    unpacked: int  # bytes, after gunzip or unzip
    zipped: int  # bytes of an xlsx file, which may itself have come gzipped
    rows: int  # empty ones too
    columns: int
    cells: int  # or values in JSON
    elements: int  # of XML


def of_item_file(size: int) -> Limits:
    """For a file of `size` bytes. The limits grow with it, so a small file is cheap to refuse.

    Real files stay well inside them, since their ids and numbers differ and so take room.
    """
    return Limits(
        unpacked=min(16 * MEGABYTE + 100 * size, 128 * MEGABYTE),
        zipped=min(MEGABYTE + 10 * size, 64 * MEGABYTE),
        rows=4 * MAX_ITEMS,
        columns=1_000,
        cells=min(1_000_000 + 5 * size, 5_000_000),
        elements=min(750_000 + 2 * size, 10_000_000),
    )


def of_response_file(size: int) -> Limits:
    """For an upload of `size` bytes. A wide file may be nearly all empty cells, which pack well."""
    return Limits(
        unpacked=min(16 * MEGABYTE + 200 * size, 512 * MEGABYTE),
        zipped=min(MEGABYTE + 10 * size, 64 * MEGABYTE),
        rows=min(1_000_000 + 5 * size, 10_000_000),
        columns=2 * MAX_ITEMS,
        cells=min(5_000_000 + 200 * size, 500_000_000),
        elements=min(750_000 + 2 * size, 20_000_000),
    )


class Budget:
    """Counts one thing as a file is read, and refuses the file when there is too much of it."""

    def __init__(self, name: str, limit: int, unit: str) -> None:
        self._name, self._limit, self._unit = name, limit, unit
        self._spent = 0

    def spend(self, amount: int) -> None:
        self._spent += amount
        if self._spent > self._limit:
            raise too_large(self._name, f"{self._limit:,} {self._unit}")
