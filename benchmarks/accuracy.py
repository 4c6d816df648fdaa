"""The default methods' accuracy on the study's design and on departures from it.

    python -m benchmarks.accuracy [GROUP ...] [--replications 200] [--seed 2028] [--jobs J]

On a polytomous item, b stands for each of its thresholds. A replication of one row takes about a
second.
"""

from dataclasses import replace
from functools import partial
from typing import Annotated

import numpy as np
import typer

from calibrant.engine.settings import Settings
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.cohort import Cohort
from calibrant_sim.in_process import calibrate, estimates_of
from calibrant_sim.items import draw_items, with_polytomous
from calibrant_sim.parallel import run_tasks
from calibrant_sim.recovery import accuracy, errors
from calibrant_sim.reports.table import Table, number, print_table
from calibrant_sim.scenario import Scenario

THIRD = {"target_responses": 333}
PAPER = {"estimator": "oem", "selector": "bayesian-d-optimal"}
PLAIN = {"estimator": "mml", "selector": "random"}
# The model and the share of the new items that are scored 0 to 3. The bank stays the study's, so
# the prior has to learn what they are like from the pool alone.
POLYTOMOUS = {
    "gpcm": ("gpcm", 1.0),
    "grm": ("grm", 1.0),
    "half-gpcm": ("gpcm", 0.5),
    "half-grm": ("grm", 0.5),
}

# Each row changes the study's scenario and the default settings. The rows of a group that leave
# the scenario alone share their examinees.
GROUPS = {
    "study": {"defaults": ({}, THIRD)},
    "gains": {
        "oem, random": ({}, THIRD | {"estimator": "oem", "selector": "random"}),
        "mml, random": ({}, THIRD | PLAIN),
        "bayes, random": ({}, THIRD | {"selector": "random"}),
        "mml, min-variance": ({}, THIRD | {"estimator": "mml"}),
    },
    "unlike": {"defaults": ({}, THIRD), "oem, bayesian-d-optimal": ({}, PAPER)},
    "departures": {
        "cohort N(1, 1.5)": ({"cohort": Cohort(mean=1, sd=1.5)}, {}),
        "15 items": ({"design": CatDesign(length=15)}, {}),
        "WLE and SE": ({"evidence": "wle"}, {}),
        "EAP and SD": ({"evidence": "eap"}, {}),
        "D = 1.702": ({"scale": 1.702}, {}),
    },
    **{
        group: {"defaults": ({}, THIRD), "mml, random": ({}, THIRD | PLAIN)} for group in POLYTOMOUS
    },
}
BINS = {"a": [0, 0.7, 0.85, 1.15, 1.45, np.inf], "b": [-np.inf, -2, -1, 1, 2, np.inf]}


def replicate(group, seed, replication):
    study = Scenario.generated("2pl", (seed, replication))
    rng = np.random.default_rng((seed, replication, 1))
    if group in POLYTOMOUS:
        study = replace(study, pretest=with_polytomous(rng, study.pretest, *POLYTOMOUS[group]))
    if group == "unlike":
        unlike = draw_items(rng, 25, "2pl", "new", log_a=(-0.25, 0.4), b=(0.5, 1.2))
        study = replace(study, pretest=unlike)
    results = []
    for departure, options in GROUPS[group].values():
        scenario = replace(study, **departure) if departure else study
        settings = Settings(scale=scenario.scale, seed=replication, pause_miskeyed=False, **options)
        calibration = calibrate(settings, scenario)
        estimates = estimates_of(calibration)
        results.append((scenario.pretest, estimates, calibration.examinees))
    return results


def summary(runs):
    found = [errors(truth, estimates) for truth, estimates, _ in runs]
    a, b = (accuracy([each[name] for each in found]) for name in ("a", "thresholds"))
    examinees = [run[2] for run in runs]
    return [
        *(f"{each.rmse:.4f} ± {number(each.mcse_rmse, '.4f')}" for each in (a, b)),
        *(number(each.bias, ".4f") for each in (a, b)),
        *(number(each.coverage, ".1%") for each in (a, b)),
        f"{np.mean(examinees):.0f} (most {max(examinees)})",
    ]


def by_true_value(runs):
    for name, edges in BINS.items():
        true = np.concatenate([getattr(truth, name) for truth, _, _ in runs])
        fits = [estimates[id_] for truth, estimates, _ in runs for id_ in truth.ids]
        value, se = np.array([(getattr(e, name), getattr(e, f"se_{name}")) for e in fits]).T
        bins = np.digitize(true, edges) - 1
        for k in np.unique(bins):
            error = (value - true)[bins == k]
            yield [
                f"{name} from {edges[k]} to {edges[k + 1]}",
                str(error.size),
                number(error.mean(), ".3f"),
                number(np.mean(np.abs(error) <= 1.96 * se[bins == k]), ".0%"),
            ]


def main(
    groups: Annotated[list[str] | None, typer.Argument(help=", ".join(GROUPS))] = None,
    replications: int = 200,
    seed: int = 2028,
    jobs: int | None = None,
):
    measures = [f"{what} {name}" for what in ("RMSE", "bias", "coverage") for name in "ab"]
    for group in groups or GROUPS:
        results = run_tasks(partial(replicate, group, seed), range(replications), jobs)
        by_row = dict(zip(GROUPS[group], zip(*results, strict=True), strict=True))
        rows = [[name, *summary(runs)] for name, runs in by_row.items()]
        print_table(Table([group, *measures, "examinees"], rows))
        if group == "study":
            header = ["true value", "items", "bias", "coverage"]
            print_table(Table(header, list(by_true_value(by_row["defaults"]))))


if __name__ == "__main__":
    typer.run(main)
