"""A pool of 32 in which a quarter clearly fail a ≥ 0.5 and −2.5 ≤ b ≤ 2.5, at N = 500.

Four of those have slopes from 0 to 0.3, and four lie 3.5 to 4.5 from the mean. The other 24 are the
study's. Of them, the clearly good ones have a ≥ 0.7 and |b| ≤ 2.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks.defaults.setup import Figure, Setup, mean_of, recovery
from calibrant.engine.review.cases import review_of
from calibrant.engine.settings import Settings
from calibrant.irt.models import MODELS
from calibrant_sim.in_process import calibrate
from calibrant_sim.items import Polytomous
from calibrant_sim.recovery import accuracy, errors, standard_error
from calibrant_sim.scenario import Scenario

CRITERIA = {"min_a": 0.5, "min_b": -2.5, "max_b": 2.5}
POOL, FLAT, BAD, N = 32, 4, 8, 500
# The rival's error falls as 1 / √N, so one N near the crossing gives the N of equal precision.
RIVAL_N = 750


class Run(NamedTuple):
    responses: np.ndarray
    stopped: np.ndarray
    passed: np.ndarray
    is_good: np.ndarray
    errors: dict  # of the items that passed


def scenario_of(model, seed, replication):
    polytomous = MODELS[model].polytomous
    scenario = Scenario.generated(
        "2pl" if polytomous else model,
        (seed, replication),
        pretest_size=POOL,
        polytomous_model=model,
        polytomous_share=float(polytomous),
    )
    rng, new = np.random.default_rng([seed, replication, 1]), scenario.pretest
    a, b = new.a.copy(), new.b.copy()
    a[:FLAT] = rng.uniform(0, 0.3, FLAT)
    b[FLAT:BAD] = rng.uniform(3.5, 4.5, BAD - FLAT) * [1, -1, 1, -1]
    steps = {}
    for k, (id_, (name, own)) in enumerate(new.polytomous.items()):
        # A flat item keeps its scores' shares, which takes thresholds that lie further apart.
        spread = (np.array(own) - new.b[k]) * new.a[k] / a[k]
        steps[id_] = Polytomous(name, (b[k] + spread).tolist())
    return replace(scenario, pretest=replace(new, a=a, b=b, polytomous=steps))


def run(scenario, replication, stop_early=True, **settings):
    settings = {"target_responses": N, "criteria": CRITERIA | {"stop_early": stop_early}} | settings
    calibration = calibrate(Settings(scale=1, seed=replication, **settings), scenario)
    items, truth = list(calibration.items.values()), scenario.pretest
    reviews = [review_of(item, calibration) for item in items]
    passed = np.array([each.verdict == "pass" for each in reviews])
    accepted = {
        item.id: item.estimate if ok else None for item, ok in zip(items, passed, strict=True)
    }
    return Run(
        np.array([item.responses for item in items]),
        np.array([each.stopped_early for each in reviews]),
        passed,
        (truth.a >= 0.7) & (np.abs(truth.b) <= 2),
        errors(truth, accepted),
    )


def replicate(model, seed, replication, **settings):
    return run(scenario_of(model, seed, replication), replication, **settings)


def summarise(runs):
    yield mean_of("Bad items' share of N", [r.responses[:BAD].mean() / N for r in runs], high=0.35)
    yield mean_of("  of the flat ones", [r.responses[:FLAT].mean() / N for r in runs])
    yield mean_of("  of the far ones", [r.responses[FLAT:BAD].mean() / N for r in runs])
    yield mean_of("Bad items that pass", [r.passed[:BAD].mean() for r in runs])
    yield mean_of("Good items stopped", [r.stopped[r.is_good].mean() for r in runs], high=0.01)
    yield mean_of("Good items that pass", [r.passed[r.is_good].mean() for r in runs])
    for name in sorted(runs[0].errors.keys() & {"a", "b"}):
        yield from recovery(f"accepted {name}", [r.errors[name] for r in runs], bias=0.02)
    yield mean_of("Responses per accepted item", list(map(_paid, runs)))


def against_rival(seed, replication):
    """The rival has the same criteria, and runs every item to its N."""
    scenario = scenario_of("2pl", seed, replication)
    rival = {"estimator": "mml", "selector": "random", "target_responses": RIVAL_N}
    # It is fitted less often, which saves time and changes neither its assignments nor its result.
    return run(scenario, replication), run(scenario, replication, False, update_every=300, **rival)


def compare(pairs):
    own, rival = zip(*pairs, strict=True)
    yield from summarise(own)
    for name in "ab":
        rmse = accuracy([r.errors[name] for r in rival])
        yield Figure(f"The rival's RMSE of {name}, N = {RIVAL_N}", rmse.rmse, rmse.mcse_rmse)
    for names in ("a", "b", "ab"):
        # Responses times squared error: what a unit of precision costs.
        costs = np.array(
            [
                [_paid(r) * sum(r.errors[k].mse for k in names) for r in runs]
                for runs in (own, rival)
            ]
        )
        ratio = costs[0].mean() / costs[1].mean()
        error = standard_error((costs[0] - ratio * costs[1]) / costs[1].mean())
        yield Figure(f"Responses against the rival's, for {' and '.join(names)}", ratio, error)


def _paid(run):
    """The responses spent for each item that passed."""
    return run.responses.sum() / run.passed.sum()


SETUPS = {
    "hopeless": Setup(against_rival, compare, 50),
    "hopeless-mml": Setup(
        partial(replicate, "2pl", estimator="mml", selector="random"), summarise, 20
    ),
    # Under guessing, a very hard item looks like a weak one that would pass.
    "hopeless-3pl": Setup(partial(replicate, "3pl"), summarise, 20),
    **{
        f"hopeless-{model}": Setup(partial(replicate, model), summarise, 20)
        for model in ("1pl", "gpcm", "grm")
    },
}
