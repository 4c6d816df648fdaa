"""Moving pretest items through their life. If one item can't take an action, none does."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from calibrant.cli._service import CalibrationId, ItemIds, Note, Url, connect
from calibrant.cli._tables import print_items

if TYPE_CHECKING:
    from calibrant.schemas.items import Action

app = typer.Typer()

ItemsOrNone = Annotated[
    list[str] | None, typer.Argument(metavar="[ITEM...]", help="The items' ids.")
]
DecisionOption = Annotated[
    str | None,
    typer.Option(
        metavar="rescore|drop|key_is_right",
        help="For a miskeyed item's responses so far: reverse their scores, stop counting them, "
        "or keep them.",
    ),
]


def _act(
    url: str | None, calibration: str, action: "Action", items: list[str] | None, **options: Any
) -> None:
    with connect(url) as client:
        print_items(client.act(calibration, action, items or None, **options))


def _verdict(items: list[str] | None, is_chosen: bool, verdict: str) -> str | None:
    """The verdict that --passed or --failed chooses items by, or None if items are named."""
    if bool(items) == is_chosen:
        raise typer.BadParameter(f"Give either items or --{verdict}ed.")
    return verdict if is_chosen else None


@app.command()
def pause(calibration: CalibrationId, items: ItemIds, note: Note = None, url: Url = None) -> None:
    """Stop giving out items, until they are resumed."""
    _act(url, calibration, "pause", items, note=note)


@app.command()
def resume(
    calibration: CalibrationId,
    items: ItemIds,
    decision: DecisionOption = None,
    note: Note = None,
    url: Url = None,
) -> None:
    """Give out paused items again."""
    _act(url, calibration, "resume", items, note=note, decision=decision)


@app.command()
def withdraw(
    calibration: CalibrationId,
    items: ItemsOrNone = None,
    failed: Annotated[
        bool, typer.Option("--failed", help="Every item whose verdict is fail.")
    ] = False,
    note: Note = None,
    url: Url = None,
) -> None:
    """Take items out of a calibration. Their responses are kept."""
    _act(url, calibration, "withdraw", items, note=note, verdict=_verdict(items, failed, "fail"))


@app.command()
def reopen(
    calibration: CalibrationId,
    items: ItemIds,
    target_responses: Annotated[int, typer.Option(help="The items' new N.")],
    decision: DecisionOption = None,
    note: Note = None,
    url: Url = None,
) -> None:
    """Collect more responses to retired or withdrawn items."""
    _act(
        url,
        calibration,
        "reopen",
        items,
        note=note,
        target_responses=target_responses,
        decision=decision,
    )


@app.command()
def retire(calibration: CalibrationId, items: ItemIds, note: Note = None, url: Url = None) -> None:
    """End items at the responses they have, so that they can be approved."""
    _act(url, calibration, "retire", items, note=note)


@app.command()
def approve(
    calibration: CalibrationId,
    items: ItemsOrNone = None,
    passed: Annotated[
        bool, typer.Option("--passed", help="Every retired item whose verdict is pass.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Even if flagged miskeyed, at_bound or fit_failed.")
    ] = False,
    note: Note = None,
    url: Url = None,
) -> None:
    """Move retired items into the operational bank, with their estimates."""
    _act(
        url,
        calibration,
        "approve",
        items,
        note=note,
        force=force,
        verdict=_verdict(items, passed, "pass"),
    )


@app.command()
def unapprove(
    calibration: CalibrationId, items: ItemIds, note: Note = None, url: Url = None
) -> None:
    """Take approved items out of the bank again. They are then retired."""
    _act(url, calibration, "unapprove", items, note=note)
