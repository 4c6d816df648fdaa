"""`calibrant statistics`: what a committee reads, as a table."""

from typing import TYPE_CHECKING, Annotated

import typer

from calibrant.cli._service import CalibrationId, Url, connect
from calibrant.cli._tables import print_table

if TYPE_CHECKING:
    from calibrant.schemas.items import ItemState, Statistics

app = typer.Typer()

_COLUMNS = {
    "responses": "responses",
    "omitted": "omitted",
    "p": "p_value",
    "adj. p": "adjusted_p_value",
    "r": "point_biserial",
    "adj. r": "adjusted_point_biserial",
    "infit": "infit",
    "outfit": "outfit",
}


@app.command()
def statistics(
    calibration: CalibrationId,
    item: Annotated[
        str | None, typer.Argument(metavar="[ITEM]", help="Only this one, with its options.")
    ] = None,
    url: Url = None,
) -> None:
    """Show pretest items' p-values, point-biserials (r) and fit. `export` has every figure."""
    with connect(url) as client:
        items = [client.item(calibration, item)] if item else client.items(calibration, True)
    print_table(["item", *_COLUMNS, "key", "suggested"], map(_row, items))
    if item and (figures := items[0].statistics) and figures.options:
        typer.echo("\nEach option's share, in all and in each fifth of the population:")
        _print_options(figures)


def _row(item: "ItemState") -> list[object]:
    figures = (getattr(item.statistics, name) for name in _COLUMNS.values())
    return [item.id, *figures, item.key, item.suggested_key]


def _print_options(figures: "Statistics") -> None:
    print_table(
        ["option", "scored", "responses", "r", "all", "weakest", "2nd", "3rd", "4th", "ablest"],
        (
            [
                each.option,
                "right" if each.is_key else "wrong",
                each.responses,
                each.point_biserial,
                each.share,
                *each.share_by_ability,
            ]
            for each in figures.options
        ),
    )
