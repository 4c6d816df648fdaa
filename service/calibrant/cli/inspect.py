"""`calibrant inspect`: an item file as Calibrant reads it, with no server."""

from pathlib import Path
from typing import Annotated

import typer

from calibrant.cli import _options
from calibrant.file_options import BANK, ITEMS, Reading, reads

app = typer.Typer()


@app.command()
@reads(BANK)
def inspect(
    reading: Reading,
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, metavar="FILE")],
    scale: Annotated[
        float | None,
        typer.Option(min=0.1, max=10, help="The bank's constant D: usually 1 or 1.702."),
    ] = None,
    pretest: Annotated[
        bool, typer.Option("--pretest", help="Read pretest items, not a bank.")
    ] = False,
    out: _options.Out = None,
) -> None:
    """Print a bank as it is read. The layout, and what is left out, go to standard error."""
    from calibrant.formats import as_read
    from calibrant.formats.items import inspection
    from calibrant.formats.results import csv_bytes

    if scale is None and not pretest:
        raise typer.BadParameter("A bank needs its constant D.", param_hint="--scale")
    upload = reading.upload(ITEMS if pretest else BANK, file)
    found = inspection.inspect(upload, "items" if pretest else "bank", scale or 1.0)
    if pretest:
        rows = as_read.pretest_table(found.pretest_items)
    else:
        rows = as_read.bank_table(found.operational_items)
    with _options.output(out, inputs=[file]) as stream:
        stream.write(csv_bytes(rows))
    for line in (f"Layout: {found.layout}. Items: {found.count:,}.", *found.warnings):
        typer.echo(line, err=True)
