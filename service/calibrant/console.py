"""What the two command-line programs share: finding commands, progress and error messages."""

import importlib
import inspect
import pkgutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import typer
from pydantic import ValidationError

from calibrant.errors import Refusal
from calibrant.validation import explain

if TYPE_CHECKING:
    from rich.progress import Progress


def run(package: str, summary: str) -> None:
    """Run the command that the command line names, and turn a refusal into an error message."""
    try:
        program(package, summary, *sys.argv[1:2])()
    except ValidationError as error:
        sys.exit(f"error: {explain(error.errors())}")
    except (Refusal, OSError) as error:
        sys.exit(f"error: {error}")


def program(package: str, summary: str = "", command: str | None = None) -> typer.Typer:
    """The commands of the modules in `package`, each of which defines a Typer `app`."""
    app = typer.Typer(
        help=summary, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    for module in _modules(package, command):
        app.add_typer(importlib.import_module(f"{package}.{module}").app)
    return app


def _modules(package: str, command: str | None) -> list[str]:
    """Only the module named like the command, if it holds that command, to start sooner."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    names = [module.name for module in found if not module.name.startswith("_")]
    if command in names:
        commands = importlib.import_module(f"{package}.{command}").app.registered_commands
        if any(each.callback.__name__ == command for each in commands):
            return [command]
    return names


def with_parameters(
    command: Callable[..., None], parameters: Iterable[inspect.Parameter]
) -> Callable[..., None]:
    """Replace the command's signature, which is where Typer finds its options."""
    by_name = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters]
    command.__signature__ = inspect.Signature(by_name)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in by_name}
    return command


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        typer.echo(f"warning: {warning}", err=True)


def progress() -> "Progress":
    """A progress bar on standard error, which leaves standard output to the results."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        redirect_stdout=False,
    )


@contextmanager
def stages() -> Iterator[Callable[[str, int | None], Callable[..., None]]]:
    """Call it with a stage's name and size, and what it gives with each advance.

    Away from a terminal it shows nothing, and costs no time.
    """
    if not sys.stderr.isatty():
        yield lambda name, size: lambda *amount: None
        return
    with progress() as bar:
        yield lambda name, size: partial(bar.advance, bar.add_task(name, total=size))
        for task in bar.tasks:
            bar.update(task.id, total=task.completed)
