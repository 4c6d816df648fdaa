"""Tables, for the terminal and as CSV files."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import rich.box
import rich.table
from rich.console import Console
from rich.text import Text


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1
    """How many leading columns hold words. The rest hold numbers."""


def print_table(table: Table) -> None:
    shown = rich.table.Table(box=rich.box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column, name in enumerate(table.header):
        shown.add_column(
            name, justify="left" if column < table.labels else "right", overflow="fold"
        )
    for row in table.rows:
        # As Text, so that an item's id is never read as markup.
        shown.add_row(*map(Text, row))
    console = Console()
    if not console.is_terminal:
        console.width = 200
    console.print(shown)


def write_csv(path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    """Numbers are written to six digits, and None as an empty cell."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(rows[0])
        for row in rows:
            writer.writerow(f"{x:.6g}" if isinstance(x, float) else x for x in row.values())


def number(value: float | None, form: str = ".3f") -> str:
    return "" if value is None else format(value, f"z{form}").replace("-", "−")
