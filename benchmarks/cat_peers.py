"""The study's 35-item test from 250 items, as PyPI's catsim and mirt give it.

Each function tests the examinees and returns their final ability estimates.
"""

import os
import time

os.environ["RAYON_NUM_THREADS"] = "1"  # mirt's Rust code would otherwise use every core

import numpy as np
from catsim.estimation import NumericalSearchEstimator
from catsim.initialization import RandomInitializer
from catsim.selection import MaxInfoSelector
from catsim.simulation import Simulator
from catsim.stopping import MinErrorStopper
from mirt.cat import CATEngine
from mirt.models import TwoParameterLogistic

from calibrant_sim.scenario import Scenario

BANK = Scenario.generated("2pl", seed=0).bank
LENGTH = 35


def catsim(thetas):
    items = np.column_stack([BANK.a, BANK.b, BANK.c, np.ones(len(BANK))])
    simulator = Simulator(items, thetas)
    simulator.simulate(
        RandomInitializer(dist_params=(-0.5, 0.5)),
        MaxInfoSelector(),
        NumericalSearchEstimator(),
        MinErrorStopper(1e-9, max_items=LENGTH),
    )
    return np.array(simulator.latest_estimations)


def mirt(scoring, thetas):
    model = TwoParameterLogistic(n_items=len(BANK))
    model.set_parameters(discrimination=BANK.a, difficulty=BANK.b)
    model._is_fitted = True
    engine = CATEngine(model, scoring_method=scoring, se_threshold=1e-9, max_items=LENGTH, seed=1)
    assert engine._can_use_rust_simulation() == (scoring == "EAP")
    return np.array([result.theta for result in engine.run_batch_simulation(thetas)])


def measure(test, examinees):
    """CPU seconds per examinee, and the RMSE of ability."""
    thetas = np.random.default_rng(1).normal(size=examinees)
    start = time.process_time()
    estimates = test(thetas)
    seconds = time.process_time() - start
    return seconds / examinees, np.sqrt(np.mean((estimates - thetas) ** 2))
