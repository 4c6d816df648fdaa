"""The study's estimators and selectors against their definitions, worked out the slow way."""

import random

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from calibrant.engine.estimation.responses import ItemResponses
from tests.programme import ability, create, draw

SCALE = 1.702


def answered(estimator, a, b, seed, size=150, **settings):
    rng = random.Random(seed)
    calibration = create(
        1, scale=SCALE, estimator=estimator, target_responses=size, quality_checks=False, **settings
    )
    thetas = np.array([rng.gauss(0, 1) for _ in range(size)])
    scores = np.array([draw(rng, theta, SCALE * a, b) for theta in thetas])
    for number, (theta, score) in enumerate(zip(thetas, scores, strict=True)):
        calibration.answer(
            calibration.arrive(str(number), ability(theta), 0), "new0", int(score), 0
        )
    return calibration.items["new0"], thetas, scores


def information(thetas, a, b):
    thetas = np.atleast_1d(thetas)
    p = expit(SCALE * a * (thetas - b))
    gradient = SCALE * np.array([thetas - b, np.full_like(thetas, -a)])
    return (gradient * p * (1 - p)) @ gradient.T


@pytest.mark.parametrize("random_examinees", [0, 250])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("a", "b"), [(1, 0.5), (0.4, -2), (0.12, 6), (5, 0), (-0.5, 1)])
def test_jml_itpar_finds_the_maximum_within_the_bounds(a, b, seed, random_examinees):
    item, thetas, scores = answered("jml-itpar", a, b, seed, random_examinees=random_examinees)

    def loss(parameters):
        logit = SCALE * parameters[0] * (thetas - parameters[1])
        return -log_expit(np.where(scores, logit, -logit)).sum()

    fits = [minimize(loss, (1, start), bounds=[(0.01, 3), (-4, 4)], tol=1e-12) for start in (-3, 3)]
    best, estimate = min(fits, key=lambda fit: fit.fun), item.estimate
    assert loss((estimate.a, estimate.b)) == pytest.approx(best.fun, abs=1e-3)
    assert ("at_bound" in item.flags) == (best.x[0] in (0.01, 3) or abs(best.x[1]) == 4)
    errors = np.sqrt(np.diag(np.linalg.inv(information(thetas, estimate.a, estimate.b))))
    assert (estimate.se_a, estimate.se_b) == pytest.approx(errors, rel=0.01)


def test_oem_takes_one_newton_step_on_its_expected_counts():
    first = answered("oem", 1, 0.5, 0, size=140, random_examinees=140)[0]
    calibration = create(1, scale=SCALE, estimator="oem")
    item, thetas, scores = answered("oem", 1, 0.5, 0)
    last = first.estimate._replace(values=(0.7, 0.2, 0.0))
    stepped = calibration.estimator.fit(ItemResponses(item.model, item.sample, None), last, None)

    points = np.linspace(-4, 4, 33)
    posterior = np.exp(-0.5 * ((points - thetas[:, None]) / 0.3) ** 2 - 0.5 * points**2)
    posterior /= posterior.sum(axis=1, keepdims=True)
    total, right = posterior.sum(axis=0), scores @ posterior
    p = expit(SCALE * last.a * (points - last.b))
    gradient = SCALE * last.a * np.array([points - last.b, -np.ones(33)])
    step = np.linalg.solve(
        (gradient * total * p * (1 - p)) @ gradient.T, gradient @ (right - total * p)
    )
    assert (stepped.a, stepped.b) == pytest.approx(
        (last.a * np.exp(step[0]), last.b + step[1]), abs=2e-3
    )


@pytest.mark.parametrize("selector", ["mfi", "d-optimal", "bayesian-d-optimal"])
@pytest.mark.parametrize("model", ["1pl", "2pl"])
def test_selectors_score_their_criteria(selector, model):
    item, thetas, _ = answered("jml-itpar", 0.9, 0.5, 1, model=model)
    calibration = create(1, scale=SCALE, selector=selector, estimator="jml-itpar", model=model)
    calibration.items["new0"].estimate = estimate = item.estimate
    calibration.active.refresh()
    free = slice(None) if model == "2pl" else slice(1, 2)
    so_far = information(thetas, estimate.a, estimate.b)[free, free]
    for theta in (-2.0, 0.3, 1.5):
        added = information(theta, estimate.a, estimate.b)
        expected = {
            "mfi": added[1, 1],
            "d-optimal": np.linalg.det(so_far + added[free, free]),
            "bayesian-d-optimal": np.linalg.det(so_far + added[free, free]) - np.linalg.det(so_far),
        }
        evidence = calibration.score(ability(theta), 1)
        [score] = calibration.selector.priorities(
            calibration.active, 0, evidence, calibration.population
        )
        assert score == pytest.approx(expected[selector], rel=5e-3)
