"""What the commands that operate a service share."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.table import Column, Table

if TYPE_CHECKING:
    from calibrant.client import Client
    from calibrant.schemas.items import ItemState

Url = Annotated[str | None, typer.Option(help="The service. Default: CALIBRANT_URL.")]
CalibrationId = Annotated[str, typer.Argument(metavar="CALIBRATION")]
Note = Annotated[str | None, typer.Option(help="Why, for the history.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")
]

_NUMERIC = {
    "responses",
    "pending",
    *("omitted", "p", "adj. p", "r", "adj. r", "infit", "outfit"),
    "a",
    "b",
    "c",
    "se_a",
    "se_b",
    "examinees",
    "active",
    "paused",
    "retired",
    "withdrawn",
    "approved",
}


def connect(url: str | None) -> "Client":
    from calibrant.client import Client

    # Long enough for a large workbook; a person at a terminal won't wait long for a dead service.
    return Client(url, timeout=120, retry_seconds=3)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Users' text is printed as it is, with no markup, and in a pipe no line is wrapped."""
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 10_000
    headings = [
        Column(name, justify="right" if name in _NUMERIC else "left", overflow="fold")
        for name in columns
    ]
    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(_shown, row))
    console.print(table)


def print_items(items: Sequence["ItemState"]) -> None:
    numbers = ["a", "se_a", "b", "se_b", *(["c"] if any(item.c for item in items) else [])]
    is_polytomous = any(item.max_score > 1 for item in items)
    fields = ["model", *numbers, "thresholds"] if is_polytomous else numbers
    fields = ["pending", *fields] if any(item.pending for item in items) else fields
    fields += ["set"] if any(item.set for item in items) else []
    fields += ["suggested_key"] if any(item.suggested_key for item in items) else []
    fields += ["dif_class"] if any(item.dif for item in items) else []
    fields += ["verdict"] if any(item.reasons or item.verdict == "pass" for item in items) else []
    print_table(
        ["item", "status", "responses", *fields, "flags"],
        (
            [
                item.id,
                "starved" if item.starved else "queued" if item.queued else item.status,
                f"{item.responses}/{item.target_responses}",
                *(getattr(item, name) for name in fields),
                " ".join(item.flags),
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


def _shown(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_shown, value))
    return "-" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
