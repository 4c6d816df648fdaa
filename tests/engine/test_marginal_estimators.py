import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import beta, norm

from calibrant.engine.estimation.estimate import FitError
from calibrant.engine.estimation.estimators.bayes import Bayes
from calibrant.engine.estimation.estimators.mml import Mml
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.methods import MethodSettings
from calibrant.engine.selection.selectors.min_variance import MinVariance
from calibrant.irt.grid import GRID
from calibrant.irt.models import MODELS, model_for
from tests.curves import probability
from tests.engine.simulated import answers, fit, measured, numbers, sample_of


def log_likelihood(sample, a, b, c):
    """From each examinee's conjugate normal posterior, by Gauss–Hermite: no grid involved."""
    observed, right = np.array([[each.theta for each in sample.abilities], sample.scores])
    nodes, weights = np.polynomial.hermite_e.hermegauss(7)
    thetas = observed[:, None] / 1.09 + math.sqrt(0.09 / 1.09) * nodes
    a, b, c = (np.asarray(each)[..., None, None] for each in (a, b, c))
    chance = probability(thetas, a, b, c, 1.0) @ weights / weights.sum()
    return np.log(np.where(right, chance, 1 - chance).clip(1e-300)).sum(axis=-1)


def prior_density(z, wider_above=3.0):
    return 0.98 * norm.pdf(z) + 0.02 / 3 * norm.pdf(z / np.where(z > 0, wider_above, 3.0))


@pytest.mark.parametrize(("a", "b"), [(1.3, 0.5), (-0.8, 1.0), (0.6, -2.5)])
def test_mml_is_the_maximum_of_the_marginal_likelihood(a, b):
    sample = answers(1, 800, a, b)
    best = minimize(lambda x: -log_likelihood(sample, *x, 0.0), [a, b], method="Nelder-Mead")
    estimate = fit(Mml, sample)
    assert (estimate.a, estimate.b) == pytest.approx(best.x, abs=2e-3)


def test_mml_puts_a_beta_prior_on_c():
    sample = answers(2, 1500, 1.5, 0.5, 0.2)
    best = minimize(
        lambda x: -log_likelihood(sample, *x) - beta.logpdf(x[2], 5, 17),
        [1.5, 0.5, 0.2],
        method="Nelder-Mead",
    )
    assert fit(Mml, sample, model="3pl").values == pytest.approx(best.x, abs=3e-3)


def test_mml_standard_errors_match_the_spread_of_estimates():
    fits = np.array([numbers(fit(Mml, answers(seed, 400, 1.2, 0.8)))[:5] for seed in range(150)])
    assert fits[:, 3:].mean(axis=0) == pytest.approx(fits[:, :2].std(axis=0), rel=0.15)


def test_mml_refuses_data_with_no_finite_maximum():
    abilities = measured(np.random.default_rng(0), np.linspace(-2, 2, 12), se=0.1)
    with pytest.raises(FitError, match="Every answer so far is right"):
        fit(Mml, sample_of(abilities, [1] * 12))
    with pytest.raises(FitError, match="no finite maximum"):
        fit(Mml, sample_of(abilities, [0] * 6 + [1] * 6))


@pytest.mark.parametrize(
    ("model", "count", "b"), [("1pl", 40, 1), ("2pl", 10, 0), ("2pl", 200, 2), ("3pl", 150, 0.5)]
)
def test_bayes_is_the_posterior_mean_and_sd(model, count, b):
    sample = answers(3, count, 1.2, b, 0.2 if model == "3pl" else 0.0)
    axes = (
        np.linspace(-4.5, 4.5, 31) if model != "1pl" else [0.0],
        np.linspace(-4, 5, 35 if model == "3pl" else 121) / (3 if model == "3pl" else 1),
        np.linspace(-4, 4, 13) if model == "3pl" else [0.0],
    )
    z_a, z_b, z_c = (each.ravel() for each in np.meshgrid(*axes))
    values = np.array([np.exp(0.5 * z_a), 1.5 * z_b, expit(0.5 * z_c - 1.4) * (model == "3pl")])
    weights = np.exp(log_likelihood(sample, *values))
    weights *= prior_density(z_a, 1.5) * prior_density(z_b) * prior_density(z_c)
    mean = np.average(values, axis=1, weights=weights)
    sd = np.average((values - mean[:, None]) ** 2, axis=1, weights=weights) ** 0.5

    estimate = fit(Bayes, sample, model=model)
    assert np.all(np.abs(estimate.values - mean) <= 0.05 * sd + 1e-9)
    assert list(numbers(estimate)[3:]) == pytest.approx(sd.tolist(), rel=0.08, abs=1e-9)


@pytest.mark.parametrize("estimator", [Bayes, Mml])
def test_the_last_estimate_only_saves_time(estimator):
    sample = answers(4, 500, 1.4, -0.7)
    cold = fit(estimator, sample)
    for earlier in (sample[:490], answers(5, 300, 0.5, 2.0)):
        assert numbers(fit(estimator, sample, fit(estimator, earlier))) == pytest.approx(
            numbers(cold), abs=2e-3
        )


@pytest.mark.parametrize("estimator", [Bayes, Mml])
def test_scale_changes_only_the_slope(estimator):
    sample = answers(6, 300, 1.4, 0.3)
    one, other = fit(estimator, sample), fit(estimator, sample, scale=1.702)
    assert (1.702 * other.a, 1.702 * other.se_a, other.b) == pytest.approx(
        (one.a, one.se_a, one.b), abs=1e-3
    )


@pytest.mark.parametrize("estimator", [Bayes, Mml])
def test_fixed_parameters_have_no_standard_error(estimator):
    rasch = fit(estimator, answers(7, 2000, 1.0, 1.0, scale=1.702), model="1pl", scale=1.702)
    assert (rasch.a, rasch.se_a, rasch.b) == (1.0, None, pytest.approx(1.0, abs=0.1))
    held = fit(estimator, answers(7, 3000, 1.5, 0.0, 0.25), model="3pl", fixed_c=0.25)
    assert (held.c, held.se_c, held.a) == (0.25, None, pytest.approx(1.5, abs=0.25))


def test_a_guess_of_difficulty_matters_until_the_data_outweigh_it():
    def moved(count):
        sample = answers(8, count, 1.0, 0.0)
        return fit(Bayes, sample, b_guess=2.0).b - fit(Bayes, sample).b

    assert moved(3) > 0.5
    assert 0 < moved(2000) < 0.01


@settings(max_examples=90)
@given(
    seed=st.integers(0, 1000),
    model=st.sampled_from(list(MODELS)),
    scale=st.sampled_from([0.1, 1.0, 1.702, 10.0]),
    centre=st.sampled_from([-6.0, 0.0, 6.0]),
    spread=st.sampled_from([0.0, 1.0, 3.0]),
    se=st.sampled_from([0.1, 0.4, 1e3]),
    rule=st.sampled_from(["right", "wrong", "sorted", "reversed", "coin"]),
)
def test_any_data_give_a_finite_estimate_or_a_reason(seed, model, scale, centre, spread, se, rule):
    rng = np.random.default_rng(seed)
    thetas = rng.normal(centre, spread, 400)
    abilities = [Ability(-0.5 * ((GRID - theta) / se) ** 2) for theta in thetas]
    scores = {
        "right": np.ones(400),
        "wrong": np.zeros(400),
        "sorted": thetas > centre,
        "reversed": thetas < centre,
        "coin": rng.random(400) < 0.5,
    }[rule]
    highest = 3 if MODELS[model].polytomous else 1
    scores = scores * highest
    selector = MinVariance(MethodSettings(scale=scale, target_se=0.1), seed)
    for estimator in (Bayes, Mml):
        last = None
        for count in (1, 10, 20, 390, 400):
            sample = sample_of(abilities[:count], scores[:count])
            try:
                last = fit(
                    estimator,
                    sample,
                    last,
                    item={"model": model, "max_score": highest},
                    scale=scale,
                )
            except FitError:
                assert estimator is Mml
                continue
            assert all(
                type(x) is float and math.isfinite(x) for x in sum(last.covariance, last.values)
            )
            assert np.isfinite(
                selector.describe(model_for(model, highest, scale), last, None)
            ).all()
