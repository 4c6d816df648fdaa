"""What the two command-line programs share: finding commands, progress and error messages."""

import importlib
import pkgutil
import sys
from collections.abc import Iterable

import typer
from pydantic import ValidationError
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from calibrant.errors import Refusal
from calibrant.validation import explain


def run(package: str, summary: str) -> None:
    """Run the commands of every module in `package`, each of which defines a Typer `app`."""
    app = typer.Typer(
        help=summary, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        if not module.name.startswith("_"):
            app.add_typer(importlib.import_module(f"{package}.{module.name}").app)
    try:
        app()
    except ValidationError as error:
        sys.exit(f"error: {explain(error.errors())}")
    except (Refusal, OSError) as error:
        sys.exit(f"error: {error}")


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        typer.echo(f"warning: {warning}", err=True)


def progress() -> Progress:
    """A progress bar on standard error, which leaves standard output to the results."""
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        redirect_stdout=False,
    )
