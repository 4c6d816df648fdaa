import numpy as np
import pytest

from calibrant.engine.estimation.estimate import Estimate
from calibrant_sim.items import Items
from calibrant_sim.recovery import Errors, accuracy, errors
from calibrant_sim.study.findings import findings
from calibrant_sim.study.results import Results, published


def test_errors_leave_out_fixed_parameters_and_items_without_an_estimate():
    truth = Items(["x", "y", "z"], np.ones(3), np.array([0.0, 1.0, 2.0]), np.zeros(3))
    estimates = {
        "x": Estimate(50, a=1, b=0.1, c=0, se_a=None, se_b=0.1),
        "y": Estimate(50, a=1, b=0.7, c=0, se_a=None, se_b=0.1),
        "z": None,
    }
    assert errors(truth, estimates) == {"b": pytest.approx(Errors(-0.1, 0.05, 0.5))}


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


def verdicts(change):
    unknown = dict.fromkeys(["bias_a", "bias_b", "examinees", "unevenness"])
    rows = {
        condition: unknown | {name: change(rmse) for name, rmse in row.items()}
        for condition, row in published().rows.items()
    }
    return [finding.holds for finding in findings(Results(rows))]


def test_the_papers_own_table_passes_every_finding_that_it_can_show():
    assert [x for x in verdicts(lambda rmse: rmse) if x is not None] == [True] * 9


def test_the_table_turned_upside_down_fails_every_finding_that_has_a_direction():
    assert verdicts(lambda rmse: 1 / rmse).count(False) >= 7
