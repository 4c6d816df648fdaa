"""Statistics under the default selector, against those of a population that takes every item.

Under `3pl as 2pl` the items and the bank have a floor that the pretest items' model lacks.
"""

from dataclasses import replace
from itertools import islice

import numpy as np

from benchmarks.defaults.setup import Figure, Setup, mean_of
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.review.reference import Reference
from calibrant.engine.review.statistics import Context, item_statistics
from calibrant.engine.settings import Settings
from calibrant.irt.grid import GRID
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.in_process import calibrate
from calibrant_sim.scenario import Scenario

N, POPULATION = 333, 10_000
# The items' true model, the one fitted, the share that is polytomous, and the test's length.
CASES = {
    "2pl": ("2pl", "2pl", 0, 35),
    "3pl": ("3pl", "3pl", 0, 35),
    "3pl as 2pl": ("3pl", "2pl", 0, 35),
    "gpcm": ("2pl", "2pl", 1, 12),
    "2pl, 15-item test": ("2pl", "2pl", 0, 15),
}


def run(seed, truth, model, share, length):
    """A row for each item: the population's p and r, and its statistics."""
    scenario = Scenario.generated(truth, seed, polytomous_share=share)
    scenario = replace(scenario, design=CatDesign(length=length))
    calibration = calibrate(Settings(scale=1, seed=seed, model=model, target_responses=N), scenario)
    arrived = list(calibration.by_number.values())
    reference = Reference.of(as_sample(arrived), calibration.population)
    everyone = list(islice(scenario.examinees(), POPULATION))
    # The posterior mean under the true population, with nothing of the engine's learning.
    weights = np.exp([each.ability.log_likelihood - GRID**2 / 2 for each in everyone])
    measured, rows = weights @ GRID / weights.sum(axis=1), []
    for item in calibration.items.values():
        scores = np.array([each.answers[item.id] for each in everyone])
        found = item_statistics(calibration.responses_to(item), reference, Context())
        true = scores.mean() / item.model.max_score, np.corrcoef(scores, measured)[0, 1]
        raw, fit = (found.p_value, found.point_biserial), (found.infit, found.outfit)
        rows.append([*true, *raw, found.adjusted_p_value, found.adjusted_point_biserial, *fit])
    return np.array(rows, float)


def as_sample(examinees):
    sample = Sample()
    for each in examinees:
        sample.add(each.number, each.ability, 0, each.group)
    return sample


def replicate(seed, replication):
    own = int(np.random.default_rng([seed, replication]).integers(2**32))
    return {name: run(own, *case) for name, case in CASES.items()}


def summarise(runs):
    for name in CASES:
        p, r, raw_p, raw_r, adjusted_p, adjusted_r, infit, outfit = np.array(
            [each[name] for each in runs]
        ).transpose(2, 0, 1)
        for what, true, raw, adjusted in (("p", p, raw_p, adjusted_p), ("r", r, raw_r, adjusted_r)):
            errors = adjusted - true
            yield mean_of(f"{name}: bias of adjusted {what}", np.nanmean(errors, 1), -0.01, 0.01)
            low = true < np.median(true)
            for half, which in (("lower", low), ("upper", ~low)):
                bias = np.nanmean(errors[which])
                error = np.nanstd(errors[which]) / np.sqrt(which.sum())
                yield Figure(f"    in the {half} half", bias, error)
            yield Figure("    RMSE", np.sqrt(np.nanmean(errors**2)))
            yield Figure(f"    RMSE of raw {what}", np.sqrt(np.mean((raw - true) ** 2)))
        yield mean_of(f"{name}: infit", np.nanmean(infit, 1), 0.98, 1.02)
        yield mean_of(f"{name}: outfit", np.nanmean(outfit, 1), 0.98, 1.02)


SETUPS = {"statistics": Setup(replicate, summarise, 8)}
