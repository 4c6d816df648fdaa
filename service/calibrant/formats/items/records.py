"""The lines of a program's own parameter file, whose values go by position."""

from collections.abc import Iterable, Iterator, Sequence

from calibrant.formats.cells import text
from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.source import bad_file


def numbered(lines: Iterable[str], context: Context) -> Iterator[tuple[Entry, str]]:
    """Each line that holds something, with a new entry at its place."""
    for row, line in enumerate(lines, 1):
        if line.strip():
            yield Entry(f"{context.name}, row {row}"), line.rstrip()


def tabbed(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip().split("\t")]


def name_item(entry: Entry, cell: str, place: str) -> None:
    entry.values["id"], entry.columns["id"] = text(cell), place


def number_at(entry: Entry, cells: Sequence[str], column: int, key: str) -> float:
    entry.columns[key] = f"column {column + 1}"
    return entry.number(key, cells[column] if column < len(cells) else "")


def fixed_numbers(entry: Entry, line: str, start: int, keys: Sequence[str]) -> list[float]:
    """Fields of ten characters each, which may touch."""
    found = []
    for k, key in enumerate(keys):
        first = start + 10 * k
        entry.columns[key] = f"characters {first + 1} to {first + 10}"
        found.append(entry.number(key, line[first : first + 10]))
    return found


def parameters(entry: Entry, cells: Sequence[str], first: int, *counts: int) -> list[float]:
    """The numbers from column `first` on, of which there must be one of `counts`."""
    if (count := len(cells) - first) not in counts:
        expected = " or ".join(map(str, counts))
        raise entry.refuse(None, f"this model has {expected} parameters, and the row {count}")
    return [number_at(entry, cells, k, "parameters") for k in range(first, len(cells))]


def scale_remark(program: str, context: Context) -> None:
    if context.purpose != "pretest":
        context.notes.remark(
            f"{program} doesn't write D to this file, so it is taken to be {context.scale:g}. "
            "The command file that made it says whether D was 1 or 1.7."
        )


def check_count(count: int, expected: float | None, context: Context) -> None:
    if expected is not None and count < expected:
        cause = f"the file is cut short: its row 3 counts {expected:g} items, and it has {count}"
        raise bad_file(context.name, cause)
