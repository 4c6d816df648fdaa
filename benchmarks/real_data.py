"""Real examinees replayed live, against R mirt's curves from the whole sample.

    python -m benchmarks.real_data [dichotomous] [polytomous] [mem] [--draws 20] [--seed 2027]

The gap is the root mean square difference between two curves, weighted by N(0, 1), over the items
whose reference has a > 0.3 and thresholds within ±4. A curve is the chance of reaching a score.
"""

import csv
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from calibrant.batch.calibrate import calibrate
from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.methods import MethodSettings
from calibrant.engine.settings import Settings
from calibrant.formats.items import read_bank
from calibrant.formats.responses import read_responses
from calibrant.irt.grid import GRID, normal_weights
from calibrant.irt.models import model_for
from calibrant_sim.in_process import estimates_of, feed
from calibrant_sim.scenario import Examinee

DICHOTOMOUS = {
    "pisa2012_us_math/2pl": "mem_normal_mirt",
    "enem2009_humanities/2pl": "mem_normal_mirt",
    "npi/2pl": "mem_normal_mirt",
    "enem2009_humanities/3pl_official": "mem_normal_mirt_cprior",
}
POLYTOMOUS = [
    "czmatura2019_math/gpcm",
    "pisa2009_us_reading/gpcm",
    "timss2007_rus_science/gpcm",
    "promis_depression/grm",
]


class RealSet:
    """A bank, its responses, and a reference's values (a, thresholds, c) for the other items."""

    def __init__(self, folder, method=None, table="reference.csv"):
        bank, table = ("operational.csv", "expected.csv") if method else ("bank.csv", table)
        self.bank = read_bank((folder / bank).read_bytes(), bank, 1.0)
        with (folder.parent / "responses.csv.gz").open("rb") as file:
            self.responses = read_responses(file, "responses.csv.gz")
        with (folder / table).open() as file:
            self.rows = {r["item_id"]: r for r in csv.DictReader(file) if r.get("method") == method}
        self.reference = {id_: self.numbers(row, "") for id_, row in self.rows.items()}
        self.pretest = [PretestItem(id=i, max_score=len(v) - 2) for i, v in self.reference.items()]
        self.placeable = [
            id_
            for id_, (a, *steps, _) in self.reference.items()
            if a > 0.3 and np.abs(steps).max() < 4
        ]

    @staticmethod
    def numbers(row, prefix):
        steps = [row[key] for key in row if key.rstrip("123456789") == f"{prefix}b" and row[key]]
        return np.array([row[f"{prefix}a"] or 0, *steps, row.get(f"{prefix}c") or 0], float)

    def examinees(self, rng):
        """In random order, each barred from the items that the file holds no answer to."""
        for k in rng.permutation(len(self.responses.examinees)).tolist():
            scores = self.responses.of(k)
            vector = [{"item_id": i.id, "score": scores[i.id]} for i in self.bank if i.id in scores]
            unanswered = [id_ for id_ in self.reference if id_ not in scores]
            arrival = Arrival(responses=vector, exclude=unanswered, prefetch=True)
            yield Examinee(str(k), arrival, scores)

    def live(self, rng, **options):
        """Each item's estimate, once all are retired or the examinees have run out."""
        settings = Settings(scale=1, seed=int(rng.integers(2**32)), pause_miskeyed=False, **options)
        calibration = Calibration.create(settings, self.bank, self.pretest)
        feed(calibration, self.examinees(rng))
        return estimates_of(calibration)

    def squared_errors(self, estimates):
        """Of a and of the curves, and the responses behind them."""
        for id_ in self.placeable:
            fit, reference = estimates[id_], self.reference[id_]
            model = model_for(fit.model, len(fit.thresholds))
            ours, theirs = (
                model.curves(model.to_parameters(np.array(each)), GRID)[:0:-1].cumsum(axis=0)
                for each in (fit.values, reference)
            )
            gap = ((ours - theirs) ** 2).mean(axis=0) @ normal_weights(0, 1)
            yield (fit.a - reference[0]) ** 2, gap, fit.responses**2

    def gaps_of_mem(self):
        """How far each value is from the reference's, and each standard error as a share."""
        found = calibrate(
            self.bank, self.responses, MethodSettings(scale=1), "mem", described=self.pretest
        )
        fits = {item.id: item.estimate for item in found.items}
        values, errors = (
            np.concatenate([self.numbers(self.rows[id_], prefix) for id_ in self.placeable])
            for prefix in ("", "se_")
        )
        ours = np.concatenate([fits[id_].values for id_ in self.placeable])
        variances = np.concatenate([np.diagonal(fits[id_].covariance) for id_ in self.placeable])
        return np.abs(ours - values)[errors > 0], np.abs(
            variances[errors > 0] ** 0.5 / errors[errors > 0] - 1
        )


def compare(name, real, draws, seed, *runs):
    for label, options in runs:
        fits = [real.live(np.random.default_rng((seed, draw)), **options) for draw in range(draws)]
        a, gap, count = np.sqrt(np.mean([e for f in fits for e in real.squared_errors(f)], axis=0))
        print(f"{name:34} {label:12} N = {count:4.0f}: RMSE of a {a:.3f}, gap {gap:.4f}")


def main(
    parts: Annotated[list[str] | None, typer.Argument()] = None,
    draws: int = 20,
    seed: int = 2027,
    data: Path = Path("../shared/data/real"),
):
    parts = parts or ["dichotomous", "polytomous", "mem"]
    for name, method in DICHOTOMOUS.items() if "dichotomous" in parts else ():
        random = {"estimator": "oem", "selector": "random", "items_per_examinee": 25}
        other = ("defaults", {}) if "3pl" in name else ("oem, random", random)
        runs = (
            ("defaults", {"target_responses": 250}),
            (other[0], other[1] | {"target_responses": 1000}),
        )
        compare(name, RealSet(data / name, method), draws, seed, *runs)
    for name in POLYTOMOUS if "polytomous" in parts else ():
        plain = {"estimator": "mml", "selector": "random", "target_responses": 400}
        runs = ("defaults", {"target_responses": 300}), ("mml, random", plain)
        compare(name, RealSet(data / name), draws, seed, *runs)
    for name in POLYTOMOUS if "mem" in parts else ():
        gaps, error_gaps = RealSet(data / name).gaps_of_mem()
        print(f"{name:34} mem: largest gap {gaps.max():.4f}, and {error_gaps.max():.2%} in SEs")


if __name__ == "__main__":
    with threadpool_limits(1):
        typer.run(main)
