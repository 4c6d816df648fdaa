"""Changing the operational bank."""

from typing import TYPE_CHECKING

import typer

from calibrant.cli import _options
from calibrant.cli._service import CalibrationId, DryRun, ItemIds, Note, Url, connect
from calibrant.cli._tables import print_table
from calibrant.console import warn
from calibrant.file_options import BANK, Reading, reads

if TYPE_CHECKING:
    from calibrant.schemas.bank import BankRevisionAccepted

app = typer.Typer()


@app.command()
@reads(BANK)
def revise_bank(
    reading: Reading,
    calibration: CalibrationId,
    file: _options.File,
    note: Note = None,
    dry_run: DryRun = False,
    url: Url = None,
) -> None:
    """Add operational items, or change the columns in the file, on the calibration's scale."""
    with connect(url) as client:
        accepted = client.upload_bank(calibration, reading.upload(BANK, file), note, dry_run)
    _say(accepted, dry_run, f"added: {accepted.added:,}; changed: {accepted.revised:,}")


@app.command()
def remove_from_bank(
    calibration: CalibrationId,
    items: ItemIds,
    note: Note = None,
    dry_run: DryRun = False,
    url: Url = None,
) -> None:
    """Take operational items out of use. Later arrivals' scores on them are left out."""
    with connect(url) as client:
        accepted = client.revise_bank(calibration, remove=items, note=note, dry_run=dry_run)
    _say(accepted, dry_run, f"removed: {accepted.removed:,}")


@app.command()
def recalibrate(
    calibration: CalibrationId,
    items: ItemIds,
    note: Note = None,
    dry_run: DryRun = False,
    url: Url = None,
) -> None:
    """Take drifted items out of the bank, and calibrate them afresh."""
    with connect(url) as client:
        count = len(client.recalibrate(calibration, items, note, dry_run).items)
    said = "Nothing was changed. Items that would go" if dry_run else "Items sent"
    typer.echo(f"{said} back to the field: {count:,}.")


def _say(accepted: "BankRevisionAccepted", dry_run: bool, counts: str) -> None:
    warn(accepted.warnings)
    if not dry_run:
        typer.echo(f"Operational items {counts}.")
        if accepted.id is not None:
            typer.echo(f"This is revision {accepted.id}, which `calibrant undo` takes back.")
        return
    typer.echo(f"Nothing was changed. Operational items that would be {counts}.")
    rows = [
        [each.item, name, each.before[name], value]
        for each in accepted.items
        if each.before
        for name, value in each.after.items()
    ]
    if rows:
        print_table(["item", "field", "before", "after"], rows)
