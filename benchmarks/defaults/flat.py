"""Flat and reversed items among the study's 25, at N = 333."""

from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.defaults.setup import Setup, mean_of, recovery
from calibrant.engine.settings import Settings
from calibrant_sim.in_process import calibrate
from calibrant_sim.recovery import errors
from calibrant_sim.scenario import Scenario

DOUBTS = {"flat_slope", "miskeyed"}


def with_slopes(slopes, seed, replication):
    """The first items get these slopes. Gives them as calibrated, and the others' errors."""
    scenario = Scenario.generated("2pl", (seed, replication))
    new, odd = scenario.pretest, len(slopes)
    scenario = replace(scenario, pretest=replace(new, a=np.append(slopes, new.a[odd:])))
    settings = Settings(scale=1, seed=replication, target_responses=333)
    items = list(calibrate(settings, scenario).items.values())
    sound = {item.id: item.estimate if k >= odd else None for k, item in enumerate(items)}
    found = [(item.estimate, item.flags) for item in items[:odd]]
    return found, errors(scenario.pretest, sound)


def flat(runs):
    level, weak, reverse = zip(*(found for found, _ in runs), strict=True)
    for true, most, items in ((0, 0.08, level), (0.2, 0.28, weak)):
        yield mean_of(f"a, for a true {true}", [e.a for e, _ in items], high=most)
        covered = [abs(e.a - true) <= 1.96 * e.se_a for e, _ in items]
        yield mean_of(f"Coverage of a true {true}", covered, low=0.85)
    yield mean_of("Flagged, at 0", [bool(DOUBTS & set(flags)) for _, flags in level], low=0.9)
    yield mean_of("a, for a true −1, when paused", [e.a for e, _ in reverse])
    yield mean_of("Reversed, with a rising curve", [e.a >= 0 for e, _ in reverse], high=0)


def among_flat(runs):
    yield from recovery("the sound items' a", [sound["a"] for _, sound in runs], rmse=0.142)


SETUPS = {
    "flat": Setup(partial(with_slopes, [0, 0.2, -1]), flat, 300),
    "five-flat": Setup(partial(with_slopes, [0, 0, 0.1, 0.2, 0.2]), among_flat, 100),
}
