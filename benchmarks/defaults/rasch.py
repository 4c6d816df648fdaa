"""True slopes vary, under a model that fixes the slope: `min-variance` beside `random`."""

from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from benchmarks.defaults.setup import Figure, Setup, mean_of
from calibrant.engine.settings import Settings
from calibrant_sim.in_process import calibrate
from calibrant_sim.items import Items, Polytomous
from calibrant_sim.recovery import accuracy, errors
from calibrant_sim.scenario import Scenario

SLOPES, PLACES = np.array(list(product([0.5, 0.7, 1, 1.4, 2], [-1.5, -0.75, 0, 0.75, 1.5]))).T
SELECTORS = "min-variance", "random"


class FittedAsPcm(Items):
    def as_pretest(self):
        return [item.model_copy(update={"model": "pcm"}) for item in super().as_pretest()]


def calibrated(scenario, replication, **options):
    settings = Settings(scale=1, seed=replication, **options)
    return calibrate(settings, scenario).items.values()


def varying(model, seed, replication):
    """By selector: each item's b, and whether it is flagged `misfit`."""
    scenario = Scenario.generated("1pl", (seed, replication))
    new = replace(scenario.pretest, a=SLOPES, b=PLACES)
    if model == "pcm":
        steps = [Polytomous("gpcm", [b - 0.6, b, b + 0.6]) for b in PLACES.tolist()]
        new = FittedAsPcm(new.ids, new.a, new.b, new.c, dict(zip(new.ids, steps, strict=True)))
    scenario = replace(scenario, pretest=new)
    runs = (calibrated(scenario, replication, selector=each) for each in SELECTORS)
    return [[(item.estimate.b, "misfit" in item.flags) for item in run] for run in runs]


def differences(runs):
    (b, misfit), (random_b, random_misfit) = np.transpose(runs, (1, 3, 0, 2))
    # Items at b and −b are mirror images, so each pair is one case.
    outward = ((b - random_b) * np.sign(PLACES)).reshape(len(runs), 5, 5)
    pairs = (outward + outward[..., ::-1])[..., :2].reshape(len(runs), -1) / 2
    worst = pairs[:, np.abs(pairs.mean(axis=0)).argmax()]
    yield mean_of("Largest move of b from `random`", worst, -0.08, 0.08)
    off = SLOPES != 1
    found = misfit[:, off].mean(axis=1) / random_misfit[:, off].mean()
    yield mean_of("Misfit found, over `random`'s", found, low=0.75)


def alike(seed, replication):
    scenario = Scenario.generated("1pl", (seed, replication))
    choices = {"selector": "random"}, {}, {"trust_common_slope": True}
    runs = (calibrated(scenario, replication, **each) for each in choices)
    return [errors(scenario.pretest, {item.id: item.estimate for item in run})["b"] for run in runs]


def gains(runs):
    names = "`random`", "the defaults", "`trust_common_slope`"
    for name, found in zip(names, map(accuracy, zip(*runs, strict=True)), strict=True):
        yield Figure(f"RMSE of b, {name}", found.rmse, found.mcse_rmse)


SETUPS = {
    "1pl-slopes-vary": Setup(partial(varying, "1pl"), differences, 60),
    "pcm-slopes-vary": Setup(partial(varying, "pcm"), differences, 20),
    "1pl-slopes-alike": Setup(alike, gains, 60),
}
