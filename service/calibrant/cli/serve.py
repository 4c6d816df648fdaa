"""The commands that need no running service: serving, backing up, and the API's schema."""

import gc
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()

# Start-up makes many objects and little garbage. Collecting seldom saves a sixth of its time.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines connect.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Apply migrations and serve the API and the dashboard."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from calibrant.api import server
    from calibrant.config import Config

    server.serve(Config(), host, port)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Copy the SQLite store, consistently, while the service runs."""
    from calibrant.config import Config
    from calibrant.store.backup import back_up

    back_up(Config().database_url.get_secret_value(), file)
    typer.echo(f"Wrote {file}.")


@app.command(hidden=True)
def openapi() -> None:
    """Print the API's schema, as kept in openapi.yaml."""
    import yaml

    from calibrant.api.app import create_app

    typer.echo(yaml.safe_dump(create_app(None).openapi(), sort_keys=False, width=100), nl=False)
