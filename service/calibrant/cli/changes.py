"""Changing a running calibration or one of its items, and closing and deleting a calibration."""

from typing import Annotated, Any

import typer

from calibrant.cli import _options
from calibrant.cli._service import CalibrationId, Note, Url, connect
from calibrant.cli._tables import print_items, print_table
from calibrant.wording import changed_parts

app = typer.Typer()


def _listed(what: str) -> Any:
    return typer.Option(help=f'{what} Repeatable, and replaces the list; "" empties it.')


@app.command()
def change(
    calibration: CalibrationId,
    target_responses: Annotated[int | None, typer.Option(help="N, for open items too.")] = None,
    items_per_examinee: Annotated[int | None, typer.Option(help="For later arrivals.")] = None,
    selector: Annotated[str | None, _options.method_name("How items are chosen.")] = None,
    further: _options.Further = None,
    note: Note = None,
    url: Url = None,
) -> None:
    """Change a running calibration's settings."""
    from calibrant.schemas.calibrations import SettingsChange

    options = {
        "target_responses": target_responses,
        "items_per_examinee": items_per_examinee,
        "selector": selector,
        "note": None,  # so that --set refuses it
    }
    if not _options.settings_from(further, **options):
        raise typer.BadParameter("Give a setting to change.")
    with connect(url) as client:
        before = client.calibration(calibration).model_dump(mode="json")
        sent = _options.settings_from(further, before, **options)
        SettingsChange.model_validate(sent)  # an unknown name might be one of `change`'s own
        after = client.change(calibration, note, **sent).model_dump(mode="json")
    rows = (row for name in sent for row in changed_parts(name, before[name], after[name]))
    print_table(["setting", "before", "now"], rows)


@app.command()
def close(calibration: CalibrationId, note: Note = None, url: Url = None) -> None:
    """End the window: no more items are given out, and answers still out are taken."""
    with connect(url) as client:
        client.change(calibration, note, closed=True)
    typer.echo(f"{calibration} is closed.")


@app.command("open")
def open_again(calibration: CalibrationId, note: Note = None, url: Url = None) -> None:
    """Open a closed calibration again."""
    with connect(url) as client:
        client.change(calibration, note, closed=False)
    typer.echo(f"{calibration} is open.")


@app.command()
def delete(
    calibration: CalibrationId,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
    note: Note = None,
    url: Url = None,
) -> None:
    """Delete a calibration that is closed or has had no examinee, for good."""
    with connect(url) as client:
        state = client.calibration(calibration)
        if not yes:
            responses = state.answers + state.responses_from_files
            question = f"Delete {calibration} and its {responses:,} pretest responses for good?"
            typer.confirm(question, abort=True)
        is_done = client.delete(calibration, note)
    rest = "" if is_done else " The service is still removing its rows."
    typer.echo(f"Deleted {calibration}.{rest}")


@app.command()
def change_item(
    calibration: CalibrationId,
    item: Annotated[str, typer.Argument(metavar="ITEM", help="The item's id.")],
    label: Annotated[str | None, typer.Option(help='"" removes it.')] = None,
    content: Annotated[str | None, typer.Option(help='The content area; "" removes it.')] = None,
    item_set: Annotated[str | None, typer.Option(help='Its set; "" takes it out.')] = None,
    b_guess: Annotated[float | None, typer.Option(help="The author's guess of b.")] = None,
    key: Annotated[
        list[str] | None, _listed("A right option. Rescores the stored options.")
    ] = None,
    enemy: Annotated[list[str] | None, _listed("An item not to be met with it.")] = None,
    group: Annotated[list[str] | None, _listed("A group that may get it.")] = None,
    requires: Annotated[list[str] | None, _listed("An operational item that opens it.")] = None,
    note: Note = None,
    url: Url = None,
) -> None:
    """Change a pretest item's description."""
    single = {"label": label, "content": content, "set": item_set, "b_guess": b_guess}
    lists = {"key": key, "enemies": enemy, "groups": group, "requires": requires}
    fields: dict[str, Any] = {k: None if v == "" else v for k, v in single.items() if v is not None}
    fields |= {name: [each for each in values if each] for name, values in lists.items() if values}
    if "key" in fields and len(fields["key"]) < 2:
        fields["key"] = next(iter(fields["key"]), None)
    if not fields:
        raise typer.BadParameter("Give a field to change.")
    with connect(url) as client:
        print_items([client.change_item(calibration, item, note, **fields)])
