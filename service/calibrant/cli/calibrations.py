"""Creating a calibration from files, adding to it, and seeing how it stands."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from calibrant.cli import _options
from calibrant.cli._service import (
    CalibrationId,
    DryRun,
    Note,
    Url,
    connect,
    print_items,
    print_table,
    print_verdicts,
)
from calibrant.console import warn
from calibrant.file_options import BANK, ITEMS, Reading, reads

app = typer.Typer()

ItemFile = Annotated[Path, typer.Argument(exists=True, dir_okay=False, metavar="FILE")]


@app.command()
@reads(BANK, ITEMS)
def create(
    reading: Reading,
    calibration: CalibrationId,
    scale: _options.Scale,
    bank: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="The operational items.")
    ] = None,
    items: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="The pretest items.")
    ] = None,
    model: Annotated[str | None, typer.Option(help="1pl, 2pl or 3pl. Default: the bank's.")] = None,
    polytomous_model: Annotated[
        str | None, typer.Option(help="gpcm, pcm or grm. Default: the bank's.")
    ] = None,
    selector: Annotated[str | None, typer.Option(help="Default: min-variance.")] = None,
    estimator: Annotated[str | None, typer.Option(help="Default: bayes.")] = None,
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
        model=model and model.lower(),
        polytomous_model=polytomous_model and polytomous_model.lower(),
        selector=selector and selector.lower(),
        estimator=estimator and estimator.lower(),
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
    file: ItemFile,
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


@app.command()
def status(
    calibration: Annotated[str | None, typer.Argument(metavar="[CALIBRATION]")] = None,
    flagged: Annotated[
        bool, typer.Option("--flagged", help="Only the flags, with their evidence.")
    ] = False,
    verdict: Annotated[
        Literal["pass", "fail", "undecided"] | None,
        typer.Option(case_sensitive=False, help="Only the items with this verdict, and why."),
    ] = None,
    url: Url = None,
) -> None:
    """Show every calibration, or one calibration's items."""
    if flagged and verdict:
        raise typer.BadParameter("Give either --flagged or --verdict.")
    with connect(url) as client:
        if calibration is None:
            if flagged or verdict:
                raise typer.BadParameter(
                    f"--{'flagged' if flagged else 'verdict'} needs a calibration."
                )
            columns = ["calibration", "phase", "examinees", "active", "paused", "retired"]
            states = client.calibrations()
            print_table(
                [*columns, "withdrawn", "approved"],
                (
                    [
                        each.id,
                        "closed" if each.closed else each.phase,
                        each.examinees,
                        *each.items_by_status.values(),
                    ]
                    for each in states
                ),
            )
            warn(f"{each.id}: {warning}" for each in states for warning in each.warnings)
        elif verdict:
            print_verdicts(client.items(calibration, verdict=verdict))
        elif flagged:
            rows = [
                [item.id, finding.flag, finding.evidence]
                for items in (client.items(calibration), client.bank(calibration))
                for item in items
                for finding in item.findings
            ]
            print_table(["item", "flag", "evidence"], rows)
            warn(client.calibration(calibration).warnings)
        else:
            state = client.calibration(calibration)
            phase = "closed" if state.closed else state.phase
            loaded = state.examinees_from_files
            more = f" and {loaded:,} from files" if loaded else ""
            typer.echo(
                f"{state.id}: {phase}, {state.examinees:,} examinees{more}; {state.model} by "
                f"{state.estimator} and {state.selector}, D = {state.scale:g}"
            )
            print_items(client.items(calibration))
            warn(state.warnings)
