"""Items with more than two scores, through estimation, the checks and a calibration's life."""

import math
import random

import numpy as np
import pytest
from pydantic import ValidationError
from scipy.optimize import approx_fprime, minimize
from scipy.special import expit, log_expit
from scipy.stats import norm

from calibrant.engine.estimation.estimators.bayes import Bayes
from calibrant.engine.estimation.estimators.mml import Mml
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items import lifecycle
from calibrant.errors import Invalid
from calibrant.irt.models import MODELS, ResponseModel
from tests import corrections
from tests.curves import chances, draw_scores
from tests.engine.simulated import fit, numbers, scored
from tests.findings import by_flag
from tests.programme import BANK, ability, create, seat

STEPS = [-0.8, 0.1, 0.9]
every_model = pytest.mark.parametrize("model", ["gpcm", "pcm", "grm"])
both_estimators = pytest.mark.parametrize("estimator", ["bayes", "mml"])


def log_likelihood(sample, model, a, thresholds):
    """From each examinee's conjugate normal posterior, by Gauss–Hermite: no grid involved."""
    observed = np.array([each.theta for each in sample.abilities])
    nodes, weights = np.polynomial.hermite_e.hermegauss(7)
    thetas = observed[:, None] / 1.09 + math.sqrt(0.09 / 1.09) * nodes
    own = chances(model, thetas, a, thresholds)[np.arange(len(sample)), :, sample.scores]
    return np.log((own @ weights / weights.sum()).clip(1e-300)).sum()


def answering(model, a=1.0, steps=STEPS, change=lambda score: score):
    def score(person, item_id):
        rng = np.random.default_rng([1, person.number, int(item_id.removeprefix("new"))])
        return change(int(draw_scores(rng, chances(model, person.theta, a, steps))))

    return score


def calibrated(model, score, count=400, **settings):
    item = PretestItem(id="new0", max_score=3, model=model)
    calibration = create([item], target_responses=count, pause_miskeyed=False, **settings)
    seat(calibration, range(count), score)
    return calibration, calibration.items["new0"]


@pytest.mark.parametrize("model", ["gpcm", "grm"])
def test_mml_is_the_maximum_of_the_marginal_likelihood(model):
    sample = scored(1, 1500, model, 1.3, STEPS)

    def loss(x):
        return -log_likelihood(sample, model, x[0], x[1:])

    best = minimize(loss, [1.3, *STEPS]).x
    hessian = approx_fprime(best, lambda x: approx_fprime(x, loss, 1e-4), 1e-4)
    estimate = fit(Mml, sample, item={"model": model, "max_score": 3})
    assert estimate.values[:-1] == pytest.approx(best, abs=2e-3)
    covariance = np.array(estimate.covariance)[:-1, :-1]
    assert covariance == pytest.approx(np.linalg.inv(hessian), rel=0.1, abs=1e-4)
    assert estimate.b == pytest.approx(best[1:].mean(), abs=2e-3)


@pytest.mark.parametrize("model", ["gpcm", "grm"])
def test_bayes_is_the_posterior_mean_and_sd(model):
    """By importance sampling, with the prior written out for three thresholds."""
    sample, family = scored(2, 60, model, 1.2, STEPS), MODELS[model]
    estimate = fit(Bayes, sample, item={"model": model, "max_score": 3})
    rng = np.random.default_rng(0)
    root = 1.4 * np.linalg.cholesky(np.array(estimate.covariance)[:-1, :-1])
    standard = rng.normal(size=(6000, 4))
    draws = estimate.values[:-1] + standard @ root.T
    valid = (draws[:, 0] > 0) & (np.diff(draws[:, 1:]).min(axis=1) > (0 if model == "grm" else -99))
    (a, low, middle, high), standard = draws[valid].T, standard[valid]
    if model == "grm":
        gaps = np.log([middle - low, high - middle])
        spread, unevenness = gaps.mean(axis=0) + np.log(2), (gaps[1] - gaps[0]) / 2**0.5
        jacobian = 1 / (a * np.exp(gaps.sum(axis=0)))
    else:
        spread, unevenness = a * (high - low) / 2, a * (low - 2 * middle + high) / 6**0.5
        jacobian = a
    priors = family.usual_log_slope, (0, 1.5), family.usual_spread, family.usual_unevenness
    coordinates = np.log(a), (low + middle + high) / 3, spread, unevenness
    z = np.array([(x - mean) / sd for x, (mean, sd) in zip(coordinates, priors, strict=True)])
    logs = np.array([log_likelihood(sample, model, x[0], x[1:]) for x in draws[valid]])
    weights = np.exp(logs - logs.max() + (standard**2).sum(axis=1) / 2) * jacobian
    weights *= (0.98 * norm.pdf(z) + 0.02 / 3 * norm.pdf(z / 3)).prod(axis=0)
    mean = np.average(draws[valid], axis=0, weights=weights)
    sd = np.average((draws[valid] - mean) ** 2, axis=0, weights=weights) ** 0.5
    assert np.all(np.abs(estimate.values[:-1] - mean) < 0.1 * sd)
    assert (estimate.se_a, *estimate.se_thresholds) == pytest.approx(sd, rel=0.12)


@pytest.mark.parametrize(("model", "twin"), [("gpcm", "2pl"), ("grm", "2pl"), ("pcm", "1pl")])
@both_estimators
def test_two_scores_give_the_results_of_the_logistic_model(model, twin, estimator):
    def run(name):
        items = [PretestItem(id=f"new{n}", model=name) for n in range(8)]
        calibration = create(items, estimator=estimator, target_responses=100, random_examinees=20)
        given = seat(calibration, range(165))
        return given, [numbers(item.estimate) for item in calibration.items.values()]

    (given, estimates), (expected_given, expected) = run(model), run(twin)
    assert given == expected_given
    assert np.array(estimates) == pytest.approx(np.array(expected), abs=1e-4)


@pytest.mark.parametrize("estimator", [Bayes, Mml])
@pytest.mark.parametrize("model", ["gpcm", "grm"])
@pytest.mark.parametrize("highest", [4, 10, 20])
def test_long_scales_are_recovered(estimator, model, highest):
    a = 1.6 if model == "grm" else 1.5 / highest**0.7
    errors = []
    for seed in range(4):
        steps = np.sort(np.random.default_rng(seed).normal(0, 0.8, highest))
        sample = scored(seed, 300, model, a, steps)
        estimate = fit(estimator, sample, item={"model": model, "max_score": highest})
        errors += list(
            (estimate.values[:-1] - np.append(a, steps)) / numbers(estimate)[highest + 2 : -1]
        )
    assert np.mean(np.abs(errors) < 2) > 0.8


@every_model
@both_estimators
def test_a_sound_item_is_recovered_with_no_flag_and_approved_whole(model, estimator):
    calibration, item = calibrated(model, answering(model), estimator=estimator)
    estimate = item.estimate
    assert item.flags == []
    assert np.all(
        np.abs(np.subtract(estimate.thresholds, STEPS)) < 3 * np.array(estimate.se_thresholds)
    )
    lifecycle.approve(calibration, ["new0"])
    banked = calibration.bank.items[-1]
    assert (banked.model, banked.values, banked.b) == (model, estimate.values, estimate.b)
    assert banked.se_thresholds == list(estimate.se_thresholds)
    thetas = [
        calibration.score(Arrival(responses=[{"item_id": "new0", "score": score}]), 2).theta
        for score in range(4)
    ]
    assert thetas == sorted(thetas)


@every_model
@both_estimators
@pytest.mark.parametrize("unused", [0, 2, 3])
def test_a_score_that_no_one_earned_gets_a_finite_estimate_and_a_flag(model, estimator, unused):
    score = answering(model, change=lambda score: abs(score - (score == unused)))
    _, item = calibrated(model, score, estimator=estimator)
    assert (item.estimate.responses, item.estimate.is_finite) == (400, True)
    assert np.abs(item.estimate.thresholds).max() < 15
    assert f"No one has scored {unused} on" in by_flag(item.all_findings)["unused_score"]


@pytest.mark.parametrize("model", ["gpcm", "pcm"])
@both_estimators
def test_disordered_steps_are_estimated_as_they_are_and_flagged(model, estimator):
    _, item = calibrated(model, answering(model, steps=[-1, 1.5, -0.5]), estimator=estimator)
    assert item.estimate.thresholds == pytest.approx([-1, 1.5, -0.5], abs=0.5)
    assert "A score of 2 is never the likeliest" in by_flag(item.findings)["disordered_steps"]


@every_model
@both_estimators
def test_a_reversed_scale_is_flagged_and_mended_by_rescoring(model, estimator):
    calibration, item = calibrated(
        model, answering(model, change=lambda x: 3 - x), estimator=estimator
    )
    assert item.estimate.is_finite
    assert "The scale may be reversed" in by_flag(item.findings)["miskeyed"]
    sample = item.sample
    corrections.rescore(
        calibration, item, {e: 3 - x for e, x in zip(sample.examinees, sample.scores, strict=True)}
    )
    assert item.flags == []
    assert item.estimate.thresholds == pytest.approx(STEPS, abs=0.5)


@every_model
def test_a_reversed_scale_is_paused_early(model):
    calibration = create([PretestItem(id="new0", max_score=3, model=model)])
    seat(calibration, range(60), answering(model, change=lambda score: 3 - score))
    assert calibration.items["new0"].status == "paused"


@every_model
def test_stopping_on_precision_waits_for_every_threshold(model):
    _, item = calibrated(model, answering(model, steps=[-0.8, 0.1, 3.0]), 2000, target_se=0.25)
    assert item.status == "retired"
    assert 100 < item.responses < 2000
    assert 0.23 < max(item.estimate.se_thresholds) <= 0.25


def test_a_score_above_the_highest_is_refused_by_name_and_stores_nothing():
    bank = [*BANK, OperationalItem(id="essay", model="gpcm", thresholds=[0, 1])]
    calibration = create([PretestItem(id="new0", max_score=3)], bank)
    examinee = calibration.arrive("e", ability(), 0.0)
    calibration.journal.clear()
    with pytest.raises(Invalid, match="'new0' is scored 0 to 3, not 4"):
        calibration.answer(examinee, "new0", 4, 0.0)
    with pytest.raises(Invalid, match="'essay' is scored 0 to 2, not 99"):
        calibration.arrive("f", Arrival(responses=[{"item_id": "essay", "score": 99}]), 0.0)
    assert calibration.journal == []


def test_an_item_not_reached_is_left_out_of_the_likelihood():
    reached, unreached = [{"item_id": "op1", "score": 1}], [{"item_id": "op2", "score": None}]
    score = create().score
    one, other = (score(Arrival(responses=each), 1) for each in (reached, reached + unreached))
    assert np.array_equal(one.log_likelihood, other.log_likelihood)
    with pytest.raises(Invalid, match="Every score is null"):
        score(Arrival(responses=unreached), 1)


@pytest.mark.parametrize("methods", [{"estimator": "oem"}, {"selector": "d-optimal"}])
def test_the_studys_methods_take_a_polytomous_bank_but_no_such_new_item(methods):
    bank = [*BANK, OperationalItem(id="essay", model="grm", thresholds=[0, 1])]
    calibration = create(2, bank, **methods)
    arrival = Arrival(responses=[{"item_id": "essay", "score": 2}])
    assert calibration.arrive("e", arrival, 0.0).assigned
    with pytest.raises(Invalid, match="can't fit the grm model of item 'long'; choose among"):
        lifecycle.add_items(
            calibration, [PretestItem(id="short"), PretestItem(id="long", max_score=2)]
        )
    assert len(calibration.items) == 2


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "needs `b` or `thresholds`"),
        ({"thresholds": [0, 1]}, "must be one of pcm, gpcm, grm"),
        ({"model": "2pl", "thresholds": [0, 1]}, "must be one of pcm, gpcm, grm"),
        ({"model": "grm", "thresholds": [1, 0]}, "must rise"),
        ({"model": "grm", "thresholds": [1, 1]}, "must rise"),
        ({"model": "gpcm", "thresholds": [0, 1], "b": 0}, "not the mean"),
        ({"model": "gpcm", "thresholds": [0, 1], "c": 0.2}, "no lower asymptote"),
        ({"model": "gpcm", "thresholds": [0, 1], "se_thresholds": [0.1]}, "one error for each"),
        ({"model": "gpcm", "b": 0, "max_score": 2}, "needs as many thresholds"),
        ({"model": "gpcm", "thresholds": [0] * 21}, "at most 20"),
    ],
)
def test_an_operational_item_must_describe_one_curve(fields, cause):
    with pytest.raises(ValidationError, match=cause):
        OperationalItem(id="o", **fields)


class Sequential(ResponseModel):
    """Each step is tried only after the one before was taken (Tutz, 1990)."""

    curve = "sequential"

    def log_probabilities(self, logits, c=0.0):
        logs = np.zeros((len(logits) + 1, *logits.shape[1:]))
        logs[1:] += log_expit(logits).cumsum(axis=0)
        logs[:-1] += log_expit(-logits)
        return logs

    def log_gradients(self, logits, c=0.0):
        gradients = np.zeros((len(logits) + 1, len(logits) + 1, *logits.shape[1:]))
        for step, logit in enumerate(logits):
            gradients[step, step], gradients[step, step + 1 :] = -expit(logit), expit(-logit)
        return gradients

    def logits_for(self, shares):
        return np.log((1 - shares.cumsum(axis=0)[:-1]) / shares[:-1])


@both_estimators
def test_a_new_model_needs_only_its_class_and_a_line_in_the_table(monkeypatch, estimator):
    monkeypatch.setitem(MODELS, "sequential", Sequential("sequential"))

    def score(person, item_id):
        rng = random.Random(f"steps {person.number}")
        taken = [rng.random() < expit(1.3 * (person.theta - step)) for step in STEPS]
        return [*taken, False].index(False)

    calibration, item = calibrated("sequential", score, 600, estimator=estimator)
    assert item.estimate.values == pytest.approx([1.3, *STEPS, 0], abs=0.3)
    lifecycle.approve(calibration, ["new0"])
    arrival = Arrival(responses=[{"item_id": "new0", "score": 3}])
    assert calibration.score(arrival, 2).theta > 1
