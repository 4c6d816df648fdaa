"""Creating a calibration from files, and adding pretest items to it."""

from pathlib import Path
from typing import Annotated

import typer

from calibrant.cli import _options
from calibrant.cli._service import CalibrationId, DryRun, Note, Url, connect
from calibrant.console import warn
from calibrant.file_options import BANK, ITEMS, Reading, reads

app = typer.Typer()


@app.command()
@reads(BANK, ITEMS)
def create(
    reading: Reading,
    calibration: CalibrationId,
    scale: _options.Scale,
    bank: Annotated[Path | None, _options.input_file("The operational items.")] = None,
    items: Annotated[Path | None, _options.input_file("The pretest items.")] = None,
    model: _options.Model = None,
    polytomous_model: _options.PolytomousModel = None,
    selector: Annotated[str | None, _options.method_name("Default: min-variance.")] = None,
    estimator: Annotated[str | None, _options.method_name("Default: bayes.")] = None,
    target_responses: Annotated[int | None, typer.Option(help="N. Default: 500.")] = None,
    items_per_examinee: Annotated[int | None, typer.Option(help="Default: 5.")] = None,
    seed: Annotated[int | None, typer.Option(help="Default: drawn.")] = None,
    further: _options.Further = None,
    url: Url = None,
) -> None:
    """Create a calibration from files. Safe to repeat."""
    settings = _options.settings_from(
        further,
        id=calibration,
        scale=scale,
        model=model,
        polytomous_model=polytomous_model,
        selector=selector,
        estimator=estimator,
        target_responses=target_responses,
        items_per_examinee=items_per_examinee,
        seed=seed,
    )
    with connect(url) as client:
        state = client.create_from_files(settings, *reading.uploads(bank=bank, items=items))
        operational = len(client.bank(calibration))
    warn(state.warnings)
    pretest = sum(state.items_by_status.values())
    typer.echo(f"{state.id} has {operational:,} operational and {pretest:,} pretest items.")


@app.command()
@reads(ITEMS)
def add(
    reading: Reading,
    calibration: CalibrationId,
    file: _options.File,
    note: Note = None,
    dry_run: DryRun = False,
    url: Url = None,
) -> None:
    """Add the pretest items in a file to a calibration."""
    with connect(url) as client:
        accepted = client.upload(calibration, "items", reading.upload(ITEMS, file), note, dry_run)
    warn(accepted.warnings)
    what = "Nothing was changed. Pretest items that would be" if dry_run else "Pretest items"
    typer.echo(f"{what} added: {accepted.changed:,}.")
