"""Options that several commands share."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import IO, Annotated, Any

import typer

from calibrant.errors import Invalid
from calibrant.schemas.files import ItemChoice, ItemFormat

_BY_SUFFIX: dict[str, ItemFormat] = {".xlsx": "xlsx", ".json": "json", ".xml": "qti"}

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


def item_format(chosen: ItemFormat | None, out: Path | None) -> ItemFormat:
    if chosen == "xlsx" and out is None and sys.stdout.isatty():
        raise Invalid("needs_out", "A workbook can't be shown here; give --out.")
    return chosen or _BY_SUFFIX.get(out.suffix.lower() if out else "", "csv")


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
        parts = (present or {}).get(name)
        if key and isinstance(settings.setdefault(name, copy(parts) or {}), dict):
            settings[name][key] = value
        else:
            settings[name] = value
    return settings


@contextmanager
def output(
    out: Path | None, inputs: Iterable[Path | None] = (), option: str = "--out"
) -> Iterator[IO[bytes]]:
    """Standard output, or a file for its owner's eyes that appears only once it is whole."""
    import gzip
    import tempfile

    if out is None:
        yield sys.stdout.buffer
        return
    if out.exists() and any(each and out.samefile(each) for each in inputs):
        raise Invalid("bad_out", f"{out} is one of the input files; choose another {option}.")
    if not out.parent.is_dir():
        raise Invalid("bad_out", f"There is no folder {out.parent}.")
    if out.exists() and not out.is_file():  # a pipe or a device, which must not be replaced
        with out.open("wb") as stream:
            yield stream
        return
    out = out.resolve()
    handle, draft = tempfile.mkstemp(dir=out.parent, prefix=".calibrant-")
    try:
        with open(handle, "wb") as file:  # noqa: PTH123
            if out.suffix.lower() == ".gz":
                with gzip.open(file, "wb", compresslevel=4) as packed:
                    yield packed  # type: ignore[misc]
            else:
                yield file
        Path(draft).replace(out)
    finally:
        Path(draft).unlink(missing_ok=True)
