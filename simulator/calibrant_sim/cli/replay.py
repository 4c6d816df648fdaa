"""`calibrant-sim replay`."""

from pathlib import Path
from typing import Annotated

import typer

from calibrant.console import warn
from calibrant.file_options import FILES, Reading, reads
from calibrant_sim.cli import _options as options
from calibrant_sim.cli._groups import CalibrationOptions, expanded

app = typer.Typer()


@app.command(
    epilog="Examinees arrive in an order drawn from --seed, and those with no evidence of ability "
    "are left out. Someone with a score on part of a set is taken to have omitted the rest. The "
    "replay ends when every item has retired or the examinees run out."
)
@expanded
@reads(*FILES)
def replay(
    reading: Reading,
    bank: Annotated[Path, typer.Option(help="The operational items' parameters.")],
    responses: Annotated[
        Path, typer.Option(help="Scores, wide or long. Items not in the bank are calibrated.")
    ],
    scale: Annotated[float, typer.Option(help="The bank's constant D: usually 1 or 1.702.")],
    items: Annotated[
        Path | None,
        typer.Option(
            help="The pretest items' max_score, model and set. One not listed is scored 0 or 1."
        ),
    ] = None,
    url: options.Url = None,
    name: options.Name = None,
    seed: options.Seed = 1,
    *,
    calibration: CalibrationOptions,
) -> None:
    """Take real examinees through a service. Nobody is given an item they never took."""
    from calibrant.formats.items import read_files
    from calibrant.formats.responses import read_responses
    from calibrant.formats.responses.keys import keys_of
    from calibrant_sim.cli._live import calibrate_live
    from calibrant_sim.replay import Recording

    bank_file, items_file, how = reading.beside_responses(bank, items, responses)
    operational, described, notes = read_files(bank_file, items_file, scale, units_are_sets=True)
    warn(notes)
    with responses.open("rb") as file:
        data = read_responses(file, responses.name, None, how, keys_of([*operational, *described]))
    warn(data.notes)
    recording = Recording(operational, data, described)
    settings = calibration.settings(scale, seed, recording.largest_set)
    calibrate_live(url, name, settings, operational, recording.pretest, recording.examinees(seed))
