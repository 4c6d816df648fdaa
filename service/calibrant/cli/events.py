"""Showing the history."""

import json
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from calibrant.cli._service import CalibrationId, Url, connect
from calibrant.cli._tables import print_table

app = typer.Typer()


@app.command()
def events(
    calibration: CalibrationId,
    item: Annotated[str | None, typer.Option(help="Only this item's.")] = None,
    after: Annotated[int, typer.Option(min=0, help="Only those after this event's id.")] = 0,
    url: Url = None,
) -> None:
    """Show what happened to a calibration and its items, oldest first. Times are UTC."""
    with connect(url) as client:
        rows = [
            [
                event.id,
                f"{event.at:%Y-%m-%d %H:%M:%S}",
                event.kind,
                event.item,
                event.key_label or event.key_id,
                _values(event.before, event.after),
                event.note,
            ]
            for event in client.events(calibration, item, after)
        ]
    print_table(["id", "time", "event", "item", "by", "values", "note"], rows)


def _values(before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    def text(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    return ", ".join(
        f"{name} {text(before[name])} -> {text(value)}"
        if before.get(name, value) != value
        else f"{name} {text(value)}"
        for name, value in after.items()
    )
