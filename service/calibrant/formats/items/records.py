"""The lines of a program's own parameter file, whose values go by position."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from calibrant.formats.cells import text
from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry, cached_number
from calibrant.formats.source import bad_file

# By the program's number for a model: a function that reads an entry's parameters from a row's
# cells, given its number of thresholds.
Models = Mapping[str, Callable[[Entry, list[str], int], None]]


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


def fixed_numbers(entry: Entry, line: str, start: int, count: int) -> list[float]:
    """Fields of ten characters each, which may touch."""
    found = []
    for first in range(start, start + 10 * count, 10):
        try:
            found.append(cached_number(line[first : first + 10]))
        except ValueError as error:
            raise entry.refuse(
                None, f"in characters {first + 1} to {first + 10}, {error}"
            ) from None
    return found


def read_model(entry: Entry, cells: list[str], first: int, models: Models) -> None:
    """flexMIRT and IRTPRO both give dimensions, model and categories, from column `first` on."""
    if number_at(entry, cells, first, "dimensions") != 1:
        raise entry.refuse("dimensions", "only one dimension is supported")
    model, categories = cells[first + 1 : first + 3]
    entry.columns.update(model=f"column {first + 2}", max_score=f"column {first + 3}")
    if model not in models:
        raise entry.refuse("model", "the model must be 1 (3PL), 2 (graded) or 3 (partial credit)")
    steps = entry.count("max_score", categories, lowest=2) - 1
    if model == "1" and steps > 1:
        raise entry.refuse("max_score", "a 3PL item has two categories")
    models[model](entry, cells, steps)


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
