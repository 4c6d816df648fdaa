"""How far the scale moves when each bank is replaced whole by the items calibrated on it.

python -m benchmarks.quality.generations
"""

import numpy as np
import typer
from scipy.special import ndtri

from benchmarks.quality.world import adaptive_test, examinees, vectors
from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.items import lifecycle
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.population import Population
from calibrant.engine.settings import Settings
from calibrant_sim.in_process import feed
from calibrant_sim.items import Items, draw_items

GENERATIONS = 5
COHORT = ndtri((np.arange(4000) + 0.5) / 4000)


def scale_of(calibration, cat, rng):
    """The mean and SD that the bank gives a cohort that is truly N(0, 1)."""
    abilities = [
        calibration.score(Arrival.model_construct(responses=vector), calibration.bank.version)
        for vector in vectors(cat, COHORT, rng)
    ]
    cohort = [Evidence(k, ability, None) for k, ability in enumerate(abilities)]
    population = Population.start(calibration.settings).updated(cohort, calibration.settings)
    return population.mean, population.sd


def replicate(rng, settings, size, length):
    truth = draw_items(rng, size, "2pl", "g0-")
    calibration = Calibration.create(settings, truth.as_operational(), [])
    cat = adaptive_test(truth, truth, length)
    for generation in range(1, GENERATIONS + 1):
        truth = draw_items(rng, size, "2pl", f"g{generation}-")
        lifecycle.add_items(calibration, truth.as_pretest())
        feed(calibration, examinees(cat, truth, rng))
        for examinee in list(calibration.by_id.values()):
            calibration.forget(examinee)
        retired = np.array([calibration.items[id_].status == "retired" for id_ in truth.ids])
        ids = np.array(truth.ids)[retired].tolist()
        lifecycle.approve(calibration, ids)
        truth = Items(ids, truth.a[retired], truth.b[retired], truth.c[retired])
        cat = adaptive_test(truth, Items.of(calibration.bank.items[-len(ids) :]), length)
        yield scale_of(calibration, cat, rng)


def main(
    replications: int = 4,
    seed: int = 6006,
    size: int = 150,
    length: int = 35,
    responses: int = 500,
    estimator: str = "bayes",
):
    runs = []
    for replication in range(replications):
        settings = Settings(
            scale=1, seed=replication, target_responses=responses, estimator=estimator
        )
        rng = np.random.default_rng([seed, replication])
        runs.append(np.array(list(replicate(rng, settings, size, length))) - (0, 1))
        print(f"drift by generation: mean {runs[-1][:, 0].round(3)}, SD {runs[-1][:, 1].round(3)}")
    last = np.array(runs)[:, -1]
    print(f"after {GENERATIONS} generations, drift of mean and SD:")
    print(f"  average {last.mean(axis=0).round(3)}, largest {np.abs(last).max(axis=0).round(3)}")


if __name__ == "__main__":
    typer.run(main)
