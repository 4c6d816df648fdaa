from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import norm

from calibrant.engine.estimation.estimators.bayes import Bayes
from calibrant.engine.estimation.estimators.mml import Mml
from calibrant.engine.items.bank import Bank
from calibrant.engine.learning.prior import Prior, learn_priors
from calibrant.engine.methods import MethodSettings
from calibrant.engine.settings import Settings
from calibrant.irt.models import MODELS
from calibrant_sim.in_process import calibrate
from calibrant_sim.scenario import Scenario
from tests.curves import chances, draw_scores, probability
from tests.engine.quality.samples import findings
from tests.engine.simulated import answers, bank_of, estimate_of, fit, measured, sample_of
from tests.engine.test_marginal_estimators import log_likelihood, prior_density

THETAS = np.linspace(-2, 2, 9)


def with_slopes(slopes, **options):
    scenario = Scenario.generated("2pl", 7)
    a = np.append(slopes, scenario.pretest.a[len(slopes) :])
    scenario = replace(scenario, pretest=replace(scenario.pretest, a=a))
    return calibrate(Settings(scale=1, seed=1, **options), scenario)


@pytest.mark.parametrize(("seed", "count", "a"), [(1, 150, 0.0), (2, 100, 0.0), (3, 20, -0.8)])
def test_the_slope_is_the_posterior_mean_under_the_whole_mixture(seed, count, a):
    sample = answers(seed, count, a, 0.5)
    slope, intercept = np.meshgrid(np.linspace(-2.49, 2.51, 251), np.linspace(-1.5, 1.5, 61))
    b, rising = -intercept / slope, np.abs(slope)
    usual = prior_density(np.log(rising) / 0.5, 1.5) / 0.5 * prior_density(b / 1.5) / 1.5
    usual *= (slope > 0) / rising**2
    flat = 0.8 * norm.pdf(slope, 0.1, 0.2) + 0.2 * norm.pdf(slope, -1, 0.4)
    parts = np.array([0.99 * usual, 0.01 * flat * prior_density(intercept)])
    parts *= np.exp(log_likelihood(sample, slope, b, 0.0))
    weights = parts.sum(axis=0) / parts.sum()
    mean = (weights * slope).sum()
    sd = (weights * (slope - mean) ** 2).sum() ** 0.5

    estimate = fit(Bayes, sample)
    assert estimate.flat_chance == pytest.approx(parts[1].sum() / parts.sum(), abs=0.05)
    assert estimate.flat_chance > 0.05
    assert estimate.a == pytest.approx(mean, abs=0.15 * sd)
    assert estimate.se_a == pytest.approx(sd, rel=0.1)


@pytest.mark.parametrize("slope", [0.0, 0.1, -1.0])
@pytest.mark.parametrize(
    ("model", "intercepts"), [("2pl", [0.8]), ("gpcm", [0.5, 0, -0.6]), ("grm", [1.5, 0.2, -1])]
)
def test_a_flat_or_reversed_item_gets_its_curve(model, intercepts, slope):
    rng = np.random.default_rng(4)
    thetas, true = rng.normal(size=3000), (slope + 1e-9, -np.array(intercepts) / (slope + 1e-9))
    curve = "gpcm" if model == "2pl" else model
    sample = sample_of(measured(rng, thetas), draw_scores(rng, chances(curve, thetas, *true)))
    item = {"model": model, "max_score": len(intercepts)}
    estimate = fit(Bayes, sample, item=item)
    assert estimate.se_a == pytest.approx(fit(Mml, sample, item=item).se_a, rel=0.25)
    found = chances(curve, THETAS, estimate.a, np.array(estimate.thresholds))
    assert found == pytest.approx(chances(curve, THETAS, *true), abs=0.04)


@pytest.mark.parametrize("a", [1e-9, -1.2])
def test_the_same_holds_with_guessing(a):
    true = a, -0.5 / a, 0.2
    estimate = fit(Bayes, answers(5, 3000, *true), model="3pl")
    found = estimate.c + (1 - estimate.c) * expit(estimate.a * (THETAS - estimate.b))
    assert found == pytest.approx(probability(THETAS, *true, 1.0), abs=0.04)


def test_a_keyed_distractor_is_not_taken_for_a_very_hard_3pl_item():
    rng = np.random.default_rng(8)
    samples = [
        sample_of(measured(rng, thetas), rng.random(250) < expit(-1.5 * thetas) / 3)
        for thetas in rng.normal(size=(20, 250))
    ]
    flagged = [sample for sample in samples if "miskeyed" in findings(sample, model="3pl")]
    assert len(flagged) > 5
    assert all(fit(Bayes, sample, model="3pl").a < 0 for sample in flagged)


def test_a_sound_item_is_estimated_as_without_the_flat_part():
    sample = answers(6, 300, 1.0, 0.5)
    assert fit(Bayes, sample) == fit(Bayes, sample, flat_prior=False)
    assert fit(Bayes, answers(6, 300, -1.0, 0.5), flat_prior=False).a > 0


def test_flat_items_raise_their_share_and_leave_the_rest_of_the_prior_alone():
    settings, rng = MethodSettings(scale=1), np.random.default_rng(0)
    bank = bank_of(rng.lognormal(0, 0.25, 200).tolist(), rng.normal(size=200).tolist())
    start = {"logistic": Prior.start(settings, bank, "logistic")}
    sound = [estimate_of(300, item.a, item.b, 0.0, 0.1, 0.1) for item in bank.items[:20]]
    flat = [estimate_of(300, 0.1, 6.0, 0.0, 0.1, 5.0)._replace(flat_chance=1.0)] * 5
    without, among = (
        learn_priors(settings, bank, start, each)["logistic"] for each in (sound, sound + flat)
    )
    assert (among.mean, among.sd) == (without.mean, without.sd)
    assert without.flat_share < 0.01 < 0.1 < among.flat_share < 0.2


def test_an_item_that_looks_flat_does_not_raise_its_own_odds():
    start = Prior.start(MethodSettings(scale=1), Bank(1), "logistic")
    sound = [estimate_of(300, 1.0, 0.0, 0.0, 0.1, 0.1)] * 24
    flat = estimate_of(300, 0.1, 6.0, 0.0, 0.1, 5.0)._replace(flat_chance=0.9)
    others, everyone = (start.learned(MODELS["2pl"], each) for each in (sound, [*sound, flat]))
    assert everyone.flat_share_without(flat) == pytest.approx(others.flat_share)
    assert everyone.flat_share_without(sound[0]) > 5 * others.flat_share


def test_five_flat_items_are_found_live_and_do_not_widen_the_prior():
    slopes = [0, 0, 0.1, 0.2, 0.2]
    run = with_slopes(slopes, target_responses=333)
    flat = list(run.items.values())[:5]
    assert np.mean([item.estimate.a for item in flat]) == pytest.approx(0.1, abs=0.12)
    assert all({"flat_slope", "miskeyed"} & set(item.flags) for item in flat[:2])
    assert run.priors["logistic"].sd[0] == pytest.approx(0.25, abs=0.06)


@pytest.mark.parametrize("update_every", [10, 1000])
def test_a_paused_reversed_item_shows_a_falling_curve(update_every):
    run = with_slopes([-1.0, -1.5, -0.8], target_responses=200, update_every=update_every)
    for item in list(run.items.values())[:3]:
        assert item.status == "paused"
        assert item.estimate.a < -0.3
