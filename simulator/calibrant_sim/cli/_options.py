"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import TypeAdapter, ValidationError

from calibrant.errors import Invalid
from calibrant.validation import explain


def in_test(help: str, **limits: Any) -> Any:
    return typer.Option(help=help, rich_help_panel="Operational test and cohort", **limits)


Out = Annotated[Path, typer.Option(help="The folder for the results.", file_okay=False)]
Seed = Annotated[int, typer.Option(help="The same seed gives the same results.", min=0)]
Jobs = Annotated[int | None, typer.Option(help="Processes.", min=1, show_default="all cores")]
Url = Annotated[
    str | None,
    typer.Option(
        help="A running service, whose key is in CALIBRANT_ADMIN_KEY.",
        show_default="a throwaway service",
    ),
]

Name = Annotated[
    str | None, typer.Option("--id", help="The new calibration's id.", show_default="random")
]
SetSize = Annotated[
    int, typer.Option(help="The pretest items come in sets of this many.", min=1, max=500)
]
Groups = Annotated[
    str | None,
    typer.Option(
        help="A comma list of NAME:WEIGHT:SHIFT, such as g3:1:-0.5,g4:2. Examinees come from the "
        "groups by weight, shifted in ability, and each set or lone item is kept to one group."
    ),
]

Length = Annotated[int, in_test("Operational items per examinee.", min=1)]


def comma_list(option: str, text: str, kind: Any) -> tuple[Any, ...]:
    """The distinct values of a comma list, each checked to be of this kind."""
    try:
        values = [TypeAdapter(kind).validate_python(x.strip().lower()) for x in text.split(",")]
    except ValidationError as error:
        raise Invalid("invalid_option", f"{option}: {explain(error.errors())}") from None
    return tuple(dict.fromkeys(values))
