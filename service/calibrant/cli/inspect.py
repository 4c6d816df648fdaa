"""`calibrant inspect`: a file as Calibrant reads it, with no server."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from calibrant.cli import _options
from calibrant.cli._output import output
from calibrant.file_options import BANK, ITEMS, RESPONSES, Reading, reads

app = typer.Typer()

_ROWS_AT_A_TIME = 10_000


@app.command()
@reads(BANK, RESPONSES)
def inspect(
    reading: Reading,
    file: _options.File,
    scale: Annotated[
        float | None,
        typer.Option(min=0.1, max=10, help="The bank's constant D: usually 1 or 1.702."),
    ] = None,
    pretest: Annotated[
        bool, typer.Option("--pretest", help="Read pretest items, not a bank.")
    ] = False,
    responses: Annotated[
        bool, typer.Option("--responses", help="Read responses, not a bank.")
    ] = False,
    out: _options.Out = None,
) -> None:
    """Print a file as it is read. The layout, and what is left out, go to standard error."""
    from calibrant.formats.exports import as_read
    from calibrant.formats.exports.results import csv_bytes
    from calibrant.formats.items import inspection

    if responses:
        return _inspect_responses(reading, file, out)
    if scale is None and not pretest:
        raise typer.BadParameter("A bank needs its constant D.", param_hint="--scale")
    upload = reading.upload(ITEMS if pretest else BANK, file)
    found = inspection.inspect(upload, "items" if pretest else "bank", scale or 1.0)
    if pretest:
        rows = as_read.pretest_table(found.pretest_items)
    else:
        rows = as_read.bank_table(found.operational_items)
    with output(out, inputs=[file]) as stream:
        stream.write(csv_bytes(rows))
    for line in (f"Layout: {found.layout}. Items: {found.count:,}.", *found.warnings):
        typer.echo(line, err=True)


def _inspect_responses(reading: Reading, file: Path, out: Path | None) -> None:
    from calibrant.formats.exports.results import csv_bytes
    from calibrant.formats.responses import inspection as response_inspection
    from calibrant.formats.responses.file import LIMITS, MOST, read_with_rows

    (options,) = reading.of(responses=file)
    with file.open("rb") as content:
        read = read_with_rows(content, str(file), LIMITS, MOST, None, options)
    rows = response_inspection.rows(read)
    with output(out, inputs=[file]) as stream:
        stream.write(csv_bytes([response_inspection.COLUMNS]))
        while some := list(islice(rows, _ROWS_AT_A_TIME)):
            stream.write(csv_bytes(some))
    found = response_inspection.inspect(read, 0)
    counts = f"Examinees: {found.examinees:,}. Items: {found.count:,}."
    summary = f"Layout: {found.layout}. {counts} Responses: {found.response_count:,}."
    for line in (summary, *found.warnings):
        typer.echo(line, err=True)
