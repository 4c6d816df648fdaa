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
    for module in _modules(package):
        app.add_typer(importlib.import_module(f"{package}.{module}").app)
    try:
        app()
    except ValidationError as error:
        sys.exit(f"error: {explain(error.errors())}")
    except (Refusal, OSError) as error:
        sys.exit(f"error: {error}")


def _modules(package: str) -> list[str]:
    """Only the module named like the command asked for, if there is one, to start sooner."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    names = [module.name for module in found if not module.name.startswith("_")]
    for name in set(names).intersection(sys.argv[1:2]):
        commands = importlib.import_module(f"{package}.{name}").app.registered_commands
        if any(command.callback.__name__ == name for command in commands):
            return [name]
    return names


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
