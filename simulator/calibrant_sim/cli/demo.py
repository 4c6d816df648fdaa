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
    from calibrant_sim.demo import planted, programmes, stream
    from calibrant_sim.local_service import local_service

    # As Ctrl-C does, so that the service is stopped and its data removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    typer.echo("Starting a throwaway service...", err=True)
    with suppress(KeyboardInterrupt), local_service() as service, service.client() as client:
        running = programmes(seed)
        for programme in running:
            client.create(programme.request)
        typer.echo(f"\nOpen the dashboard: {service.url}/#key={service.key}\n")
        typer.echo("In the calibration `mathematics`, see the service find out that:")
        for fault in (*planted(running[-1]), "one operational item is easier than the bank says"):
            typer.echo(f"  {fault}")
        typer.echo("The calibration `reading` has partial-credit items among the rest.")
        typer.echo("\nCtrl-C ends the demo and deletes its data.")
        stream(client, running, rate)
