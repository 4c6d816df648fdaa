"""`calibrant-sim replay`."""

from pathlib import Path
from typing import Annotated

import typer

from calibrant_sim.cli import _options as options

app = typer.Typer()


@app.command()
def replay(
    bank: Annotated[Path, typer.Option(help="The operational items' parameters.")],
    responses: Annotated[
        Path, typer.Option(help="Scores, wide or long. Items not in the bank are calibrated.")
    ],
    scale: Annotated[float, typer.Option(help="The bank's constant D: usually 1 or 1.702.")],
    url: options.Url = None,
    name: options.Name = None,
    seed: options.Seed = 1,
    model: options.Model = None,
    selector: options.Selector = None,
    estimator: options.Estimator = None,
    target_responses: options.TargetResponses = None,
    random_examinees: options.RandomExaminees = None,
    items_per_examinee: options.ItemsPerExaminee = None,
    pause_miskeyed: options.PauseMiskeyed = False,
) -> None:
    """Take real examinees through a service. An item they never took counts as omitted."""
    from calibrant.formats.items import read_bank
    from calibrant.formats.responses import read_responses
    from calibrant_sim.cli._live import calibrate_live, settings_from
    from calibrant_sim.replay import Recording

    settings = settings_from(
        scale=scale,
        seed=seed,
        model=model,
        selector=selector,
        estimator=estimator,
        target_responses=target_responses,
        random_examinees=random_examinees,
        items_per_examinee=items_per_examinee,
        pause_miskeyed=pause_miskeyed,
    )
    operational = read_bank(bank.read_bytes(), bank.name, scale)
    with responses.open("rb") as file:
        recording = Recording(operational, read_responses(file, responses.name))
    calibrate_live(url, name, settings, operational, recording.pretest, recording.examinees(seed))
