"""What the commands that operate a service share."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from calibrant.client import Client

Url = Annotated[str | None, typer.Option(help="The service. Default: CALIBRANT_URL.")]
CalibrationId = Annotated[str, typer.Argument(metavar="CALIBRATION", help="The calibration's id.")]
ItemIds = Annotated[list[str], typer.Argument(metavar="ITEM...", help="The items' ids.")]
Note = Annotated[str | None, typer.Option(help="Why, for the history.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")
]


def connect(url: str | None) -> "Client":
    from calibrant.client import Client

    # The time-out allows for a large workbook. Retries are brief, since a person is waiting.
    return Client(url, timeout=120, retry_seconds=3)
