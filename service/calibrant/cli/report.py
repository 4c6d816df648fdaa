"""`calibrant report`: the technical report of a calibration, from a service."""

import typer

from calibrant.cli import _options
from calibrant.cli._output import output
from calibrant.cli._service import CalibrationId, Url, connect

app = typer.Typer()


@app.command()
def report(calibration: CalibrationId, out: _options.Out = None, url: Url = None) -> None:
    """Write the technical report, as one HTML file. A viewer's key will do."""
    with connect(url) as client, output(out) as stream:
        stream.write(client.report(calibration))
