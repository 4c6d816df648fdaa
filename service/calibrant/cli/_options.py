"""Options that several commands share."""

import json
from collections.abc import Mapping
from copy import copy
from pathlib import Path
from typing import Annotated, Any

import typer

from calibrant.errors import Invalid
from calibrant.schemas.files import ItemChoice, ItemFormat


def input_file(text: str) -> Any:
    """An option that names a file to read."""
    return typer.Option(exists=True, dir_okay=False, help=text)


def method_name(text: str) -> Any:
    """An option that names a model or a method, in any letter case."""
    return typer.Option(parser=str.lower, metavar="NAME", help=text)


File = Annotated[
    Path, typer.Argument(exists=True, dir_okay=False, metavar="FILE", help="The file to read.")
]
Model = Annotated[
    str | None, method_name("1pl, 2pl or 3pl, for items scored 0 or 1. Default: the bank's.")
]
PolytomousModel = Annotated[str | None, method_name("gpcm, pcm or grm. Default: the bank's.")]
Scale = Annotated[
    float, typer.Option(help="The constant D of the parameters, in and out: usually 1 or 1.702.")
]
Out = Annotated[Path | None, typer.Option(dir_okay=False, help="Default: standard output.")]
FormatOption = Annotated[
    ItemFormat | None,
    typer.Option(
        "--format", case_sensitive=False, help="Default: by the ending of --out, else csv."
    ),
]
Verdicts = Annotated[
    list[str] | None, typer.Option("--verdict", help="Only these: pass, fail or undecided.")
]
Unusable = Annotated[
    bool,
    typer.Option(
        "--unusable", help="Keep withdrawn, failed and badly flagged items in a program's format."
    ),
]
Further = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME=VALUE", help="Any other setting, such as criteria.min_a=0.5."
    ),
]


def item_choice(unusable: bool, **lists: list[str] | None) -> ItemChoice:
    """Each option may be repeated, or be a comma list."""
    chosen = {
        name: [word.strip().lower() for value in values or () for word in value.split(",")]
        for name, values in lists.items()
    }
    return ItemChoice.model_validate({**chosen, "unusable": unusable})


def settings_from(
    further: list[str] | None, present: Mapping[str, Any] | None = None, /, **options: Any
) -> dict[str, Any]:
    """The options that were given and the `--set` pairs, as the API's nested fields.

    A pair such as `criteria.min_a=0.5` keeps the other parts of the `present` setting.
    """
    settings = {name: value for name, value in options.items() if value is not None}
    for pair in further or []:
        path, equals, text = (part.strip() for part in pair.rpartition("="))
        name, _, key = path.partition(".")
        name = name.replace("-", "_")
        if not equals:
            raise Invalid("bad_setting", f"--set takes NAME=VALUE, not {pair!r}.")
        if name in options:
            raise Invalid("bad_setting", f"Use --{name.replace('_', '-')}, not --set {name}.")
        try:
            value = json.loads(text)
        except ValueError:
            value = text
        if key and name not in settings:
            settings[name] = copy((present or {}).get(name)) or {}
        if key and isinstance(settings[name], dict):
            settings[name][key] = value
        else:
            settings[name] = value
    return settings
