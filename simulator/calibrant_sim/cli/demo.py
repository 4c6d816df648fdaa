"""`calibrant-sim demo`."""

import signal
from contextlib import suppress
from typing import Annotated

import typer

from calibrant_sim.cli import _options as options

app = typer.Typer()


@app.command()
def demo(
    rate: Annotated[
        float, typer.Option(help="Examinees a second, in each calibration.", min=0.1, max=200)
    ] = 20,
    seed: options.Seed = 1,
) -> None:
    """Watch simulated examinees calibrate items, a few of them bad, on a throwaway service."""
    from calibrant_sim.demo.exam import stream
    from calibrant_sim.demo.mathematics import mathematics
    from calibrant_sim.demo.reading import reading
    from calibrant_sim.local_service import local_service

    # As Ctrl-C does, so that the service is stopped and its data removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    typer.echo("Starting a throwaway service...", err=True)
    with suppress(KeyboardInterrupt), local_service() as service, service.client() as client:
        exams = [reading(seed), mathematics(seed)]
        for exam in exams:
            client.create(exam.request)
        typer.echo(f"\nOpen the dashboard: {service.url}/#key={service.key}\n")
        for exam in exams:
            typer.echo(f"{exam.description}\n")
        typer.echo("Ctrl-C ends the demo and deletes its data.")
        stream(client, exams, rate)
