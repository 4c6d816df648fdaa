"""Printing tables. Users' text is printed as it is, with no markup."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import typer
from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table

if TYPE_CHECKING:
    from calibrant.schemas.items import ItemState

_GAP = "  "
_NUMBER = re.compile(r"[-\d./]*")  # such as -0.412, 120/500, or - for no value
_BREAKS = re.compile(r"[\t\r\n\u2028\u2029]+")  # a note may have these, and a row may not


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers stand to the right. Only in a terminal that is too narrow are cells wrapped."""
    lines = [list(columns), *([_shown(value) for value in row] for row in rows)]
    by_column = list(zip(*lines, strict=True))
    widths = [max(map(cell_len, cells)) for cells in by_column]
    numeric = [all(map(_NUMBER.fullmatch, cells[1:])) for cells in by_column]
    console = Console(markup=False, emoji=False, highlight=False)
    if console.is_terminal and sum(widths) + len(_GAP) * (len(widths) - 1) > console.width:
        console.print(_wrapping(lines, numeric))
    else:  # Rich would take a second for every thousand rows
        padded = (_GAP.join(map(_padded, line, widths, numeric)).rstrip() for line in lines)
        typer.echo("\n".join(padded))


def _padded(cell: str, width: int, is_number: bool) -> str:
    spaces = " " * (width - cell_len(cell))
    return spaces + cell if is_number else cell + spaces


def _wrapping(lines: list[list[str]], numeric: list[bool]) -> Table:
    headings = [
        Column(name, justify="right" if is_number else "left", overflow="fold")
        for name, is_number in zip(lines[0], numeric, strict=True)
    ]
    table = Table(*headings, box=None, pad_edge=False)
    for line in lines[1:]:
        table.add_row(*line)
    return table


def _shown(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, list):
        return " ".join(map(_shown, value))
    return f"{value:.3f}" if isinstance(value, float) else _BREAKS.sub(" ", str(value))


def print_items(items: Sequence["ItemState"]) -> None:
    """A column that would say nothing about any of these items is left out."""
    is_polytomous = any(item.max_score > 1 for item in items)
    is_shown = {
        "pending": any(item.pending for item in items),
        "model": is_polytomous,
        **dict.fromkeys(["a", "se_a", "b", "se_b"], True),
        "c": any(item.c for item in items),
        "thresholds": is_polytomous,
        "set": any(item.set for item in items),
        "suggested_key": any(item.suggested_key for item in items),
        "dif_class": any(item.dif for item in items),
        "verdict": any(item.reasons or item.verdict == "pass" for item in items),
    }
    fields = [name for name in is_shown if is_shown[name]]
    print_table(
        ["item", "status", "responses", *fields, "flags"],
        (
            [
                item.id,
                "starved" if item.starved else "queued" if item.queued else item.status,
                f"{item.responses}/{item.target_responses}",
                *(getattr(item, name) for name in fields),
                item.flags,
            ]
            for item in items
        ),
    )


def print_verdicts(items: Sequence["ItemState"]) -> None:
    print_table(
        ["item", "status", "responses", "verdict", "reasons"],
        (
            [
                item.id,
                "stopped early" if item.stopped_early and item.status == "retired" else item.status,
                f"{item.responses}/{item.target_responses}",
                item.verdict,
                [reason.evidence for reason in item.reasons],
            ]
            for item in items
        ),
    )
