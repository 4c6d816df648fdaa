"""Whether the b that a `drift` flag gives is one to revise the bank by.

The bank of 250 has the error of 500 responses an item, and 12 of its items shift. The estimate is
read when an item is first flagged, and again when the examinees run out.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.defaults.setup import Setup, mean_of
from benchmarks.quality.world import adaptive_test, miscalibrated, vectors
from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.settings import Settings
from calibrant_sim.items import draw_items

SHIFTS = np.array([0.9, -0.9] * 3 + [0.5, -0.5, 1.5, -1.5, 2.5, -2.5])
BLOCK = 250


def replicate(before, seed, replication, examinees=3000):
    """By time of reading, each flagged item's true shift, its new b's error, and its SE."""
    rng = np.random.default_rng([seed, replication])
    truth = draw_items(rng, 250, "2pl", "op")
    bank, *_ = miscalibrated(truth, 500, rng)
    # Steep items of middling difficulty are the ones that get exposed.
    exposed = np.argsort(-truth.a * (np.abs(truth.b) < 1))[:48]
    shift = np.zeros(len(truth))
    shift[rng.choice(exposed, len(SHIFTS), replace=False)] = SHIFTS
    calibration = Calibration.create(Settings(scale=1, seed=0), bank.as_operational(), [])
    first, last = {}, {}
    for moved, count in ((0 * shift, before), (shift, examinees)):
        cat = adaptive_test(replace(truth, b=truth.b + moved), bank)
        for _ in range(count // BLOCK):
            for vector in vectors(cat, rng.normal(size=BLOCK), rng):
                arrival = Arrival.model_construct(responses=vector)
                calibration.forget(calibration.arrive("e", arrival, now=0.0))
            calibration.journal.clear()
            last = {
                row: (moved[row], bank.b[row] + found.size - truth.b[row] - moved[row], found.error)
                for row, found in calibration.drift.shifts(calibration.bank).items()
                if moved[row]
            }
            first = last | first
    return {"first flagged": np.array([*first.values()]), "at the end": np.array([*last.values()])}


def summarise(runs):
    for when in runs[0]:
        read = [run[when].T for run in runs]
        for what, chosen in (("0.9", lambda s: abs(s) == 0.9), ("other", lambda s: abs(s) != 0.9)):
            own = [each[:, chosen(each[0])] for each in read]
            name = f"Shifts of {what}, {when}" if what != "other" else f"Other shifts, {when}"
            covered = [np.mean(np.abs(error) <= 1.96 * se) for _, error, se in own]
            yield mean_of(f"{name}: coverage", covered, low=0.9)
            yield mean_of(f"{name}: overstated by", [np.mean(np.sign(s) * e) for s, e, _ in own])
            yield mean_of(f"{name}: standard error", [np.mean(se) for *_, se in own])
    yield mean_of("Flagged at the end", [len(run["at the end"]) / len(SHIFTS) for run in runs])


SETUPS = {
    "drift": Setup(partial(replicate, 0), summarise, 60),
    "late-drift": Setup(partial(replicate, 3000), summarise, 60),
}
