"""Accuracy and coverage where the model is true: the study's design, and the same under the 3PL."""

from functools import partial
from math import inf

from benchmarks.defaults.setup import Setup, recovery
from calibrant.engine.settings import Settings
from calibrant_sim.in_process import calibrate, estimates_of
from calibrant_sim.recovery import errors
from calibrant_sim.scenario import Scenario

COVERAGE = (0.93, 0.97)


def replicate(model, responses, seed, replication):
    scenario = Scenario.generated(model, (seed, replication))
    settings = Settings(scale=1, seed=replication, target_responses=responses)
    return errors(scenario.pretest, estimates_of(calibrate(settings, scenario)))


def summarise(limits, runs):
    for name, rmse in limits.items():
        yield from recovery(name, [run[name] for run in runs], rmse, coverage=COVERAGE)


THREE = partial(summarise, dict.fromkeys("abc", inf))
SETUPS = {
    "headline": Setup(
        partial(replicate, "2pl", 333), partial(summarise, {"a": 0.137, "b": 0.150}), 200
    ),
    "3pl-500": Setup(partial(replicate, "3pl", 500), THREE, 100),
    "3pl-2000": Setup(partial(replicate, "3pl", 2000), THREE, 100),
}
