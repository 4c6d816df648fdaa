from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from calibrant.engine.calibration import Calibration
from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.engine.selection.selectors.min_variance import MinVariance
from calibrant.engine.settings import Settings
from calibrant.irt.coarse import COARSE
from calibrant.irt.grid import GRID
from calibrant.irt.models import MODELS, model_for
from calibrant_sim.in_process import calibrate, feed
from calibrant_sim.scenario import Scenario
from tests.curves import chances, probability
from tests.engine.simulated import estimate_of

SELECTOR = MinVariance(MethodSettings(scale=1), seed=0)
SCENARIO = Scenario.generated("2pl", 5)


def choice(estimates, theta, places_left=(100, 100), probes=(None, None)):
    table = np.array(
        [SELECTOR.describe(MODELS["2pl"], *each) for each in zip(estimates, probes, strict=True)]
    )
    field = SimpleNamespace(table=table, places_left=np.array(places_left, dtype=float))
    ability = Ability(-0.5 * ((GRID - theta) / 0.3) ** 2)
    return SELECTOR.priorities(field, 0, ability, Population(0.0, 1.0)).argmax()


def test_an_answers_worth_is_the_fall_in_variance():
    covariance = np.array([[0.04, -0.024], [-0.024, 0.09]])
    row = SELECTOR.describe(
        MODELS["2pl"], estimate_of(100, 1.3, 0.4, 0.0, 0.2, 0.3, r_ab=-0.4), None
    )
    for theta, worth in zip(COARSE[10:23], row[10:23], strict=True):
        right, gradient = probability(theta, 1.3, 0.4, 0, 1), np.array([theta - 0.4, -1.3])
        added = right * (1 - right) * np.outer(gradient, gradient)
        fall = covariance - np.linalg.inv(np.linalg.inv(covariance) + added)
        assert worth == pytest.approx(2 * fall[0, 0] + fall[1, 1])


@pytest.mark.parametrize("name", ["gpcm", "grm"])
def test_an_answers_worth_counts_every_threshold(name):
    model, values = model_for(name, 3), np.array([1.2, -0.8, 0.1, 0.9])
    root = np.random.default_rng(0).normal(0, 0.1, (4, 6))
    covariance = root @ root.T
    row = SELECTOR.describe(
        model, Estimate.of(model, 99, np.append(values, 0), np.pad(covariance, (0, 1))), None
    )
    for theta, worth in zip(COARSE[10:23], row[10:23], strict=True):

        def curves(x, theta=theta):
            return chances(name, theta, x[0], x[1:])

        gradients = approx_fprime(values, curves, 1e-7)
        added = gradients.T / curves(values) @ gradients
        fall = covariance - np.linalg.inv(np.linalg.inv(covariance) + added)
        assert worth == pytest.approx(2 * fall[0, 0] + fall.diagonal()[1:].mean(), rel=1e-4)


def test_an_examinee_gets_the_item_they_can_place_unless_the_other_lags():
    easy, hard = (estimate_of(50, 1.0, b, 0.0, 0.05, 0.5) for b in (-1.5, 1.5))
    assert [choice([easy, hard], theta) for theta in (-1.5, 1.5)] == [0, 1]
    assert choice([easy, hard], 1.5, places_left=(300, 50)) == 0


def test_an_item_in_doubt_goes_to_examinees_unlike_those_it_has_had():
    item = estimate_of(20, 1.0, 1.0, 0.0, 0.2, 0.5)
    assert [choice([item, item], theta, probes=(None, 1.0)) for theta in (1.0, -1.5)] == [0, 1]


@pytest.mark.parametrize(
    ("model", "estimator"), [("2pl", "bayes"), ("2pl", "mml"), ("1pl", "oem"), ("3pl", "bayes")]
)
def test_all_items_finish_together(model, estimator):
    settings = Settings(scale=1, model=model, estimator=estimator, target_responses=100, seed=1)
    assert 500 <= calibrate(settings, SCENARIO).examinees <= 503


def test_no_item_waits_long_when_n_is_large():
    settings = Settings(scale=1, target_responses=10_000, seed=1)
    run = Calibration.create(
        settings, SCENARIO.bank.as_operational(), SCENARIO.pretest.as_pretest()
    )
    feed(run, islice(SCENARIO.examinees(), 1000))
    assert min(item.responses for item in run.items.values()) > 60


def test_a_stop_on_precision_takes_fewer_examinees_than_under_random():
    def examinees(selector):
        options = {"target_se": 0.25, "target_responses": 10_000, "min_responses": 50}
        return calibrate(
            Settings(scale=1, selector=selector, seed=1, **options), SCENARIO
        ).examinees

    assert examinees("min-variance") < 0.9 * examinees("random")


@pytest.mark.parametrize(("model", "highest"), [("1pl", 1), ("pcm", 3)])
def test_a_fixed_slope_item_meets_the_whole_cohort_unless_its_slope_is_trusted(model, highest):
    def abilities(**options):
        fixed = model_for(model, highest)
        selector = MinVariance(MethodSettings(scale=1, **options), seed=0)
        steps = np.linspace(-0.1, 0.1, highest)
        errors = 0.04 * np.eye(highest + 2)
        rows = [Estimate.of(fixed, 99, np.array([1, *steps + b, 0]), errors) for b in (-1.5, 1.5)]
        rng = np.random.default_rng(0)
        field = SimpleNamespace(
            table=np.array([selector.describe(fixed, row, None) for row in rows]),
            places_left=np.array([100.0, 100.0]),
            salts=rng.integers(2**64, size=2, dtype=np.uint64) | 1,
        )
        return [
            theta
            for k, theta in enumerate(rng.normal(size=2000))
            if selector.priorities(
                field, k, Ability(-0.5 * ((GRID - theta) / 0.3) ** 2), Population(0.0, 1.0)
            ).argmax()
        ]

    hard = abilities()
    assert 0 < np.mean(hard) < 0.2
    assert np.std(hard) == pytest.approx(1, abs=0.06)
    assert np.mean(abilities(trust_common_slope=True)) > 0.7
