"""`calibrant export`: estimates, the bank or raw responses, from a service."""

from typing import Annotated, Literal

import typer

from calibrant.cli import _options
from calibrant.cli._output import item_format, output
from calibrant.cli._service import CalibrationId, Url, connect
from calibrant.console import stages, warn
from calibrant.errors import Invalid

app = typer.Typer()


@app.command(
    epilog="The long layout of responses has a row for each response, with counted 0 where it "
    "doesn't count. The wide layout has only those that count. The API reference at /docs "
    "describes the columns."
)
def export(
    calibration: CalibrationId,
    what: Annotated[
        Literal["items", "bank", "responses", "dif"],
        typer.Argument(
            help="The pretest items' estimates, the bank, responses, or DIF comparisons."
        ),
    ] = "items",
    out: _options.Out = None,
    layout: _options.FormatOption = None,
    wide: Annotated[
        bool, typer.Option("--wide", help="Responses with a row to an examinee, not to a response.")
    ] = False,
    status: Annotated[
        list[str] | None,
        typer.Option(help="Only these: active, paused, retired, withdrawn or approved."),
    ] = None,
    verdict: _options.Verdicts = None,
    unusable: _options.Unusable = False,
    url: Url = None,
) -> None:
    """Export estimates, the bank or raw responses. An --out that ends in .gz is compressed."""
    chosen = item_format(layout, out)
    if what in ("responses", "dif") and chosen != "csv":
        subject = "Responses" if what == "responses" else "DIF comparisons"
        raise Invalid("bad_format", f"{subject} are exported as CSV, not as {chosen}.")
    if wide and what != "responses":
        raise Invalid("bad_format", "--wide is for `export CALIBRATION responses`.")
    if (status or verdict or unusable) and what != "items":
        raise Invalid(
            "bad_format", "--status, --verdict and --unusable choose among pretest items."
        )
    choice = _options.item_choice(unusable, status=status, verdict=verdict)
    with connect(url) as client, output(out) as stream:
        if what == "dif":
            stream.write(client.export_dif(calibration))
        elif what == "responses":
            with stages() as begin:
                advance = begin("Rows", None)
                for piece in client.export_responses(calibration, "wide" if wide else "long"):
                    stream.write(piece)
                    advance(piece.count(b"\n"))
        else:
            data = client.export_items(calibration, chosen, what, choice, lambda text: warn([text]))
            stream.write(data)
