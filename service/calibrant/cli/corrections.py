"""Correcting stored responses, and undoing that."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from calibrant.cli import _options
from calibrant.cli._service import CalibrationId, DryRun, Note, Url, connect
from calibrant.cli._tables import print_table
from calibrant.console import warn
from calibrant.errors import Invalid
from calibrant.wording import some

if TYPE_CHECKING:
    from calibrant.schemas.corrections import Correction

app = typer.Typer()

ExamineeIds = Annotated[
    list[str] | None, typer.Argument(metavar="[EXAMINEE]...", help="Their ids; or give --file.")
]
ExamineeFile = Annotated[
    Path | None,
    typer.Option("--file", exists=True, dir_okay=False, help="A table with an examinee_id column."),
]
_ITEMS_SHOWN = 20


@app.command()
def rescore(
    calibration: CalibrationId,
    item: Annotated[str, typer.Argument(metavar="ITEM", help="A pretest item or a bank item.")],
    key: Annotated[
        list[str] | None,
        typer.Option(metavar="OPTION", help="Score the options by this key. Repeat it for two."),
    ] = None,
    reverse: Annotated[
        bool, typer.Option("--reverse", help="Reverse the scores: 0 becomes the highest.")
    ] = False,
    drop: Annotated[bool, typer.Option("--drop", help="Stop counting the scores so far.")] = False,
    scores: Annotated[Path | None, _options.input_file("A table of examinee_id and score.")] = None,
    before: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%dT%H:%M:%S%z", "%Y-%m-%dT%H:%M%z"],
            metavar="2027-03-01T09:30Z",
            help="Only what was received before this time.",
        ),
    ] = None,
    role: Annotated[
        str | None,
        typer.Option(metavar="pretest|operational", help="Which of an approved item's scores."),
    ] = None,
    note: Note = None,
    dry_run: DryRun = False,
    url: Url = None,
) -> None:
    """Correct the scores of one item whose key was wrong."""
    from calibrant.formats.examinee_lists import read_scores
    from calibrant.schemas.corrections import Rescore

    right = read_scores(scores.read_bytes(), scores.name) if scores else None
    how = {"key": key or None, "reverse": reverse, "drop": drop, "scores": right, "before": before}
    request = Rescore.model_validate({"item": item, "role": role, "note": note, **how})
    with connect(url) as client:
        _say(client.rescore(calibration, request, dry_run))


@app.command()
def void(
    calibration: CalibrationId,
    examinees: ExamineeIds = None,
    file: ExamineeFile = None,
    note: Note = None,
    dry_run: DryRun = False,
    url: Url = None,
) -> None:
    """Stop counting examinees' responses, which stay stored."""
    with connect(url) as client:
        _say(client.void(calibration, _listed(examinees, file), note, dry_run))


@app.command()
def rapid_guesses(
    calibration: CalibrationId,
    seconds: Annotated[
        float, typer.Argument(metavar="SECONDS", help="The shortest time that counts.")
    ],
    note: Note = None,
    dry_run: DryRun = False,
    url: Url = None,
) -> None:
    """Stop counting responses, past and future, that took less than this."""
    with connect(url) as client:
        _say(client.leave_out_rapid_guesses(calibration, seconds, note, dry_run))


@app.command()
def erase(
    calibration: CalibrationId,
    examinees: ExamineeIds = None,
    file: ExamineeFile = None,
    note: Note = None,
    dry_run: DryRun = False,
    url: Url = None,
) -> None:
    """Delete examinees' evidence and responses. This can't be undone."""
    with connect(url) as client:
        erasure = client.erase(calibration, _listed(examinees, file), note, dry_run)
    _say(erasure, f"Examinees erased: {erasure.examinees:,}. ")


@app.command()
def erase_person(
    person: Annotated[
        str, typer.Argument(metavar="PERSON_ID", help="As sent with their arrivals.")
    ],
    note: Note = None,
    dry_run: DryRun = False,
    url: Url = None,
) -> None:
    """Delete every test of one person, in all calibrations. This can't be undone."""
    with connect(url) as client:
        erasure = client.erase_person(person, note, dry_run)
    _say(erasure, f"Tests erased: {erasure.examinees:,}. ")


@app.command()
def undo(
    calibration: CalibrationId,
    correction: Annotated[int, typer.Argument(metavar="ID", help="See `calibrant corrections`.")],
    note: Note = None,
    dry_run: DryRun = False,
    url: Url = None,
) -> None:
    """Undo a correction or a bank revision."""
    with connect(url) as client:
        _say(client.undo(calibration, correction, note, dry_run), done="Undid correction")


@app.command()
def corrections(calibration: CalibrationId, url: Url = None) -> None:
    """List the corrections, oldest first. Times are UTC."""
    with connect(url) as client:
        rows = [
            [
                each.id,
                f"{each.at:%Y-%m-%d %H:%M:%S}",
                each.kind,
                ", ".join(f"{name} {value}" for name, value in each.detail.items()),
                each.responses,
                "undone" if each.undone else "in force",
                each.note,
            ]
            for each in client.corrections(calibration)
        ]
    print_table(["id", "time", "kind", "of", "responses", "state", "note"], rows)


def _listed(examinees: list[str] | None, file: Path | None) -> list[str]:
    from calibrant.formats.examinee_lists import read_ids

    if not (examinees or file):
        raise Invalid("invalid_request", "Name the examinees, or give a --file of them.")
    return [*(examinees or ()), *(read_ids(file.read_bytes(), file.name) if file else ())]


def _say(reply: "Correction", first: str = "", done: str = "Correction") -> None:
    warn(reply.warnings)
    if reply.dry_run:
        typer.echo("A dry run: nothing was changed. This is what would happen.")
    elif reply.id is not None:
        first = f"{done} {reply.id}. {first}"
    typer.echo(f"{first}Responses changed: {reply.responses:,}.")
    if reply.bank:
        typer.echo(f"Operational items put back: {some([each.item for each in reply.bank])}.")
    if reply.items:
        rows = [[each.item, each.changed, each.before, each.after] for each in reply.items]
        print_table(["item", "changed", "counted before", "counted after"], rows[:_ITEMS_SHOWN])
    if len(reply.items) > _ITEMS_SHOWN:
        typer.echo(f"And {len(reply.items) - _ITEMS_SHOWN:,} more items.")
    if reply.refitting:
        typer.echo(f"Items still being refitted: {reply.refitting:,}.")
