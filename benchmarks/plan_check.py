"""A plan's forecast RMSE against independent replications at its recommended N.

    calibrant-sim plan --bank ../shared/data/banks/enem_math.csv --scale 1 --cohort-mean 1.9 \\
        --examinees-a-day 200 --max-responses 1000 --out plan
    python -m benchmarks.plan_check plan/results.csv [--replications 200] [--jobs J]

Unlike the plan, these draw their new items at random and run with the service's default settings.
"""

import csv
from functools import partial
from pathlib import Path

import numpy as np
import typer

from calibrant.engine.items.bank_models import models_of
from calibrant.formats.items import read_bank
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.cohort import Cohort
from calibrant_sim.in_process import calibrate, estimates_of
from calibrant_sim.items import Items
from calibrant_sim.parallel import run_tasks
from calibrant_sim.plan.programme import Method, Programme
from calibrant_sim.recovery import accuracy, errors


def replicate(programme, method, responses, replication):
    seed = (2027, replication)
    scenario = programme.scenario(np.random.default_rng(seed).choice(programme.sound, 25), seed)
    calibration = calibrate(programme.settings(method, responses, replication), scenario)
    return errors(scenario.pretest, estimates_of(calibration))


def main(
    results: Path,
    bank: Path = Path("../shared/data/banks/enem_math.csv"),
    replications: int = 200,
    jobs: int | None = None,
):
    rows = [row for row in csv.DictReader(results.read_text().splitlines()) if row["responses"]]
    best = min(rows, key=lambda row: int(row["responses"]))
    items = read_bank(bank.read_bytes(), bank.name, 1.0)
    programme = Programme(
        Items.of(items), 1.0, models_of(items), 25, 5, Cohort(mean=1.9), CatDesign()
    )
    work = partial(replicate, programme, Method(*best["method"].split("/")), int(best["responses"]))
    runs = list(run_tasks(work, range(replications), jobs))
    print(f"{best['method']} at N = {best['responses']}")
    for name, measured in (("a", "a"), ("b", "thresholds")):
        forecast, found = float(best[f"rmse_{name}"]), accuracy([run[measured] for run in runs])
        print(
            f"RMSE of {name}: forecast {forecast:.3f}, found {found.rmse:.3f} ± "
            f"{found.mcse_rmse:.3f} ({forecast / found.rmse - 1:+.1%}); "
            f"bias {found.bias:+.3f}, coverage {found.coverage:.1%}"
        )


if __name__ == "__main__":
    typer.run(main)
