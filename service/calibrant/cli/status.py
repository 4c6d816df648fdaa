"""`calibrant status`: how the calibrations, or one calibration's items, stand."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from calibrant.cli._service import Url, connect
from calibrant.cli._tables import print_items, print_table, print_verdicts
from calibrant.console import warn

if TYPE_CHECKING:
    from calibrant.client import Client
    from calibrant.schemas.calibrations import CalibrationState
    from calibrant.schemas.items import ItemStatus

app = typer.Typer()

_STATUSES: "tuple[ItemStatus, ...]" = ("active", "paused", "retired", "withdrawn", "approved")


@app.command()
def status(
    calibration: Annotated[
        str | None, typer.Argument(metavar="[CALIBRATION]", help="Default: a list of all.")
    ] = None,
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
    if calibration is None and (flagged or verdict):
        raise typer.BadParameter(f"--{'flagged' if flagged else 'verdict'} needs a calibration.")
    with connect(url) as client:
        if calibration is None:
            _print_calibrations(client.calibrations())
        elif verdict:
            print_verdicts(client.items(calibration, verdict=verdict))
        elif flagged:
            _print_flags(client, calibration)
        else:
            _print_calibration(client, calibration)


def _print_calibrations(states: list["CalibrationState"]) -> None:
    rows = (
        [each.id, _phase(each), each.examinees, *map(each.items_by_status.get, _STATUSES)]
        for each in states
    )
    print_table(["calibration", "phase", "examinees", *_STATUSES], rows)
    warn(f"{each.id}: {warning}" for each in states for warning in each.warnings)


def _print_flags(client: "Client", calibration: str) -> None:
    rows = [
        [item.id, finding.flag, finding.evidence]
        for items in (client.items(calibration), client.bank(calibration))
        for item in items
        for finding in item.findings
    ]
    print_table(["item", "flag", "evidence"], rows)
    warn(client.calibration(calibration).warnings)


def _print_calibration(client: "Client", calibration: str) -> None:
    state = client.calibration(calibration)
    loaded = state.examinees_from_files
    more = f" and {loaded:,} from files" if loaded else ""
    typer.echo(
        f"{state.id}: {_phase(state)}, {state.examinees:,} examinees{more}; {state.model} by "
        f"{state.estimator} and {state.selector}, D = {state.scale:g}"
    )
    print_items(client.items(calibration))
    warn(state.warnings)


def _phase(state: "CalibrationState") -> str:
    return "closed" if state.closed else state.phase
