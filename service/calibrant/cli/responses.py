"""Loading responses that were gathered elsewhere."""

import typer

from calibrant.cli import _options
from calibrant.cli._service import CalibrationId, DryRun, Note, Url, connect
from calibrant.console import warn
from calibrant.file_options import RESPONSES, Reading, reads

app = typer.Typer()


@app.command()
@reads(RESPONSES)
def add_responses(
    reading: Reading,
    calibration: CalibrationId,
    file: _options.File,
    note: Note = None,
    dry_run: DryRun = False,
    url: Url = None,
) -> None:
    """Load a file of responses, or of pending answers' scores. Safe to repeat."""
    with connect(url) as client:
        upload = reading.upload(RESPONSES, file)
        loaded = client.upload_responses(calibration, upload, note=note, dry_run=dry_run)
    warn(loaded.warnings)
    if dry_run:
        typer.echo("Nothing was changed. Loading the file would give:")
    typer.echo(
        f"Examinees added: {loaded.examinees:,}. Pretest responses added: {loaded.responses:,}, "
        f"of which {loaded.counted:,} count. Responses stored already: {loaded.unchanged:,}."
    )
