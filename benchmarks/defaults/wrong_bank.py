"""Banks that are misread in the usual ways, and sound ones that must raise no warning.

A sound bank has the error of 250 responses an item. Each is tried on a 15-item form and on a
35-item adaptive test, for 600 examinees.
"""

from dataclasses import replace

import numpy as np

from benchmarks.defaults.setup import Setup, mean_of
from benchmarks.quality.world import adaptive_test, miscalibrated, vectors
from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.settings import Settings
from calibrant.errors import Invalid
from calibrant_sim.items import draw_items

EXAMINEES = 600
# The bank's size, the test's length, and whether the platform has misread the bank too.
TESTS = {
    "form": (15, 15, False),
    "adaptive": (250, 35, False),
    "adaptive on the same bank": (250, 35, True),
}
# What is made of the bank, the cohort's mean, and what must come of it.
CASES = {
    "Sound": (lambda bank: bank, 0.0, None),
    "Sound, cohort at +2.5": (lambda bank: bank, 2.5, None),
    "Sound, cohort at −2.5": (lambda bank: bank, -2.5, None),
    "Intercepts under b": (lambda bank: replace(bank, b=-bank.a * bank.b), 0.0, "warned"),
    "Ids one row out": (
        lambda bank: replace(bank, a=np.roll(bank.a, 1), b=np.roll(bank.b, 1)),
        0.0,
        "warned",
    ),
    "500 + 45.5 b": (lambda bank: replace(bank, b=500 + 45.5 * bank.b), 0.0, "refused"),
}


def outcome(rng, case, test):
    """`refused`, `warned` at any time, or None."""
    (misread, mean, _), (size, length, shared) = CASES[case], TESTS[test]
    truth = draw_items(rng, size, "2pl", "op")
    sound = miscalibrated(truth, 250, rng)[0]
    bank = misread(sound)
    try:
        calibration = Calibration.create(Settings(scale=1, seed=0), bank.as_operational(), [])
    except Invalid:
        return "refused"
    cat = adaptive_test(truth, bank if shared else sound, length)
    for vector in vectors(cat, rng.normal(mean, 1, EXAMINEES), rng):
        calibration.forget(calibration.arrive("e", Arrival.model_construct(responses=vector), 0.0))
        if calibration.warnings:
            return "warned"
    return None


def replicate(seed, replication):
    rng = np.random.default_rng([seed, replication])
    return {(case, test): outcome(rng, case, test) for case in CASES for test in TESTS}


def summarise(runs):
    for case, test in runs[0]:
        found, wanted = [run[case, test] for run in runs], CASES[case][2]
        if wanted:
            yield mean_of(f"{case}, {test}: {wanted}", [f == wanted for f in found], low=0.9)
        else:
            yield mean_of(f"{case}, {test}: false warning", list(map(bool, found)), high=0)


SETUPS = {"wrong-bank": Setup(replicate, summarise, 20)}
