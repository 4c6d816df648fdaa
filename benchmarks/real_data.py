"""Real examinees replayed live, against R mirt's curves from the whole sample.

    python benchmarks/real_data.py [--draws 20] [--seed 2027] [--data ../shared/data/real]

The gap is the root mean square difference between two curves, weighted by N(0, 1), over the items
whose reference has a > 0.3 and |b| < 4.
"""

import csv
from pathlib import Path

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from calibrant.engine.calibration import Calibration
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.inputs import Arrival, PretestItem
from calibrant.engine.settings import Settings
from calibrant.formats.items import read_bank
from calibrant.formats.responses import read_responses
from calibrant.irt.grid import GRID, normal_weights
from calibrant.irt.response import probability
from calibrant_sim.in_process import feed
from calibrant_sim.scenario import Examinee

SETS = [
    ("pisa2012_us_math/2pl", "2pl", "mem_normal_mirt"),
    ("enem2009_humanities/2pl", "2pl", "mem_normal_mirt"),
    ("npi/2pl", "2pl", "mem_normal_mirt"),
    ("enem2009_humanities/3pl_official", "3pl", "mem_normal_mirt_cprior"),
]


class RealSet:
    def __init__(self, folder, model, method):
        self.model = model
        self.bank = read_bank((folder / "operational.csv").read_bytes(), "bank", 1.0)
        with (folder.parent / "responses.csv.gz").open("rb") as file:
            self.responses = read_responses(file, "responses.csv.gz")
        with (folder / "expected.csv").open() as file:
            rows = [row for row in csv.DictReader(file) if row["method"] == method]
        self.reference = {row["item_id"]: [float(row[name]) for name in "abc"] for row in rows}

    def start(self, **options):
        settings = Settings(scale=1, seed=1, pause_miskeyed=False, **options)
        return Calibration.create(settings, self.bank, [PretestItem(id=i) for i in self.reference])

    def examinees(self, rng):
        """In random order, each barred from the items that the file holds no answer to."""
        for k in rng.permutation(len(self.responses.examinees)).tolist():
            scores = self.responses.of(k)
            vector = [{"item_id": i.id, "score": scores[i.id]} for i in self.bank if i.id in scores]
            unanswered = [id_ for id_ in self.reference if id_ not in scores]
            arrival = Arrival(responses=vector, exclude=unanswered, prefetch=True)
            yield Examinee(str(k), arrival, scores)

    def live(self, rng, target):
        calibration = self.start(model=self.model, target_responses=target)
        for examinee in self.examinees(rng):
            feed(calibration, [examinee])
            if calibration.phase == "complete":
                return {item.id: item.estimate for item in calibration.items.values()}
        raise RuntimeError("The file ran out of examinees.")

    def oem(self, rng, target):
        state = self.start(estimator="oem")
        rows = {id_: [] for id_ in self.reference}
        for k, examinee in enumerate(self.examinees(rng)):
            ability = state.score(examinee.arrival, state.bank.version)
            for id_ in rows.keys() & examinee.answers:
                rows[id_].append((k, ability, examinee.answers[id_], None))
            if min(map(len, rows.values())) >= target:
                break
        return {
            id_: state.estimator.fit(Sample(sample[:target]), None, state.population, state.prior)
            for id_, sample in rows.items()
        }

    def squared_errors(self, estimates):
        for id_, (a, b, c) in self.reference.items():
            if a > 0.3 and abs(b) < 4:
                fit = estimates[id_]
                gap = probability(GRID, fit.a, fit.b, fit.c, 1) - probability(GRID, a, b, c, 1)
                yield (fit.a - a) ** 2, gap**2 @ normal_weights(0, 1)


def main(draws: int = 20, seed: int = 2027, data: Path = Path("../shared/data/real")):
    for name, model, method in SETS:
        real = RealSet(data / name, model, method)
        other = ("oem", real.oem) if model == "2pl" else ("defaults", real.live)
        for (label, fit), target in ((("defaults", real.live), 250), (other, 1000)):
            fits = [fit(np.random.default_rng((seed, draw)), target) for draw in range(draws)]
            a, gap = np.sqrt(np.mean([e for f in fits for e in real.squared_errors(f)], axis=0))
            print(f"{name:34} {label:8} N = {target:4}: RMSE of a {a:.3f}, gap {gap:.4f}")


if __name__ == "__main__":
    with threadpool_limits(1):
        typer.run(main)
