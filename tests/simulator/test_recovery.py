import numpy as np
import pytest

from calibrant.engine.estimation.estimate import Estimate
from calibrant_sim.items import Items, Polytomous
from calibrant_sim.recovery import Errors, accuracy, errors


def estimate(model, thresholds):
    """With a fixed at 1, and a standard error of 0.1 for each threshold."""
    covariance = np.diag([0, *[0.01] * len(thresholds), 0])
    return Estimate(model, 50, (1, *thresholds, 0), covariance.tolist())


def test_errors_leave_out_fixed_parameters_and_items_without_an_estimate():
    truth = Items(["x", "y", "z"], np.ones(3), np.array([0.0, 1.0, 2.0]), np.zeros(3))
    found = errors(truth, {"x": estimate("1pl", [0.1]), "y": estimate("1pl", [0.7]), "z": None})
    assert found == {"b": pytest.approx(Errors(-0.1, 0.05, 0.5)), "thresholds": found["b"]}


def test_each_threshold_of_each_item_counts_once():
    steps = {"y": Polytomous("pcm", [0.0, 1.0, 2.0])}
    truth = Items(["x", "y"], np.ones(2), np.array([0.0, 1.0]), np.zeros(2), steps)
    found = errors(truth, {"x": estimate("1pl", [0.1]), "y": estimate("pcm", [-0.3, 1.0, 2.4])})
    assert found["thresholds"] == pytest.approx(Errors(0.05, 0.065, 0.5))


def test_monte_carlo_errors_match_the_spread_between_studies():
    draws = np.random.default_rng(1).normal(0.05, 0.2, (400, 50, 25))
    studies = np.array(
        [
            accuracy([Errors(x.mean(), (x**2).mean(), (abs(x) < 0.3).mean()) for x in study])
            for study in draws
        ]
    )
    assert studies[:, 0].mean() == pytest.approx(np.hypot(0.05, 0.2), rel=0.01)
    assert studies[:, 3:].mean(axis=0) == pytest.approx(studies[:, :3].std(axis=0), rel=0.1)
