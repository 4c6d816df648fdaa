"""Likelihoods rebuilt from an estimate and its SE, against those of the response vectors."""

from functools import cache

import numpy as np
import pytest
from pydantic import TypeAdapter
from scipy.special import expit

from benchmarks.defaults import ability_estimates as designs
from calibrant.engine.estimation.sample import Sample, likelihoods
from calibrant.engine.examinees.ability import Ability, reported_ability
from calibrant.engine.inputs.arrival import AbilityEstimate
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.irt.coarse import coarse_shares
from calibrant.irt.grid import GRID, normal_weights
from calibrant_migrations.versions.v0002_response_models import _se_trend

SETTINGS = MethodSettings(scale=1)


@cache
def sitting_of(design):
    return designs.DESIGNS[design](np.random.default_rng(1), 1000)


def evidence_of(sitting, method, group=None, first=0):
    estimates = sitting.sent(method)[0].items()
    return [Evidence(first + k, reported_ability(e, SETTINGS), group) for k, e in estimates]


def gaps_in_posterior_means(sitting, rebuilt):
    logits = GRID - sitting.b[:, None]
    exact = np.exp((sitting.scores == 1) @ logits - (sitting.scores >= 0) @ np.logaddexp(0, logits))
    prior = normal_weights(1, 1.2)
    ours, theirs = (table @ (prior * GRID) / (table @ prior) for table in (rebuilt, exact))
    return np.abs(ours - theirs)


@pytest.mark.parametrize(
    ("method", "gap"), [("mle", 0.03), ("wle", 0.03), ("map", 0.1), ("eap", 0.1)]
)
def test_on_a_fixed_form_every_score_gets_its_true_likelihood(method, gap):
    sitting = sitting_of("easy-form")
    assert (sitting.scores == 1).all(axis=1).any()
    block = evidence_of(sitting, method)
    population = Population.start(SETTINGS).updated(block, SETTINGS)
    assert gaps_in_posterior_means(sitting, population.likelihoods_of(block)).max() < gap


def test_each_group_has_the_shape_of_its_own_test():
    easy, rng = sitting_of("easy-form"), np.random.default_rng(2)
    thetas, b = rng.normal(2, 1, 1000), easy.b + 3
    hard = designs.Sitting(rng, thetas, b, rng.binomial(1, expit(thetas[:, None] - b)))
    blocks = evidence_of(easy, "mle", "young"), evidence_of(hard, "mle", "old", 1000)
    population = Population.start(SETTINGS).updated([*blocks[0], *blocks[1]], SETTINGS)
    for sitting, block in zip((easy, hard), blocks, strict=True):
        gaps = gaps_in_posterior_means(sitting, population.likelihoods_of(block))
        assert np.quantile(gaps, 0.99) < 0.02


@pytest.mark.parametrize("design", ["pass-fail-cat", "easy-form"])
@pytest.mark.parametrize(
    ("run", "evidence"),
    [(designs.live, "mle"), (designs.from_file, "mle"), (designs.from_file, "wle for half")],
)
def test_slopes_are_within_4_percent_of_those_from_vectors(design, run, evidence):
    (slope, misfits), (theirs, their_misfits) = (
        run(sitting_of(design), each) for each in (evidence, "vectors")
    )
    assert slope == pytest.approx(theirs, rel=0.04)
    assert misfits <= their_misfits


def test_mem_rebuilds_them_too():
    ours, theirs = (
        designs.from_file(sitting_of("easy-form"), e, "mem") for e in ("mle", "vectors")
    )
    assert ours[0] == pytest.approx(theirs[0], rel=0.01)


def test_a_sample_built_up_in_steps_agrees_exactly_with_one_restored():
    block = evidence_of(sitting_of("easy-form"), "mle")[:300]
    block[7] = Evidence(7, Ability(-(GRID**2)))
    population, sample = Population.start(SETTINGS), Sample()
    for at in range(0, len(block), 25):
        population = population.updated(block[at : at + 25], SETTINGS)
        for number, ability, group in block[at : at + 25]:
            sample.add(number, ability, 1, group)
        sample.rebuild_by(population.rebuilder)
        sample.array(likelihoods)
    adapter, restored = TypeAdapter(Population), sample[:]
    restored.rebuild_by(adapter.validate_json(adapter.dump_json(population)).rebuilder)
    assert np.array_equal(restored.array(likelihoods), sample.array(likelihoods))
    assert sample.array(likelihoods)[7] == pytest.approx(np.exp(-(GRID**2)), abs=1e-6)


@pytest.mark.parametrize("method", ["mle", "wle", "map", "eap"])
@pytest.mark.parametrize(("theta", "se"), [(7.5, 0.1), (-7.5, 0.1), (8, 1e6), (0, 1e-9)])
def test_an_estimate_unlike_all_others_keeps_a_likelihood(method, theta, se):
    block = evidence_of(sitting_of("easy-form"), "mle")
    odd = reported_ability(AbilityEstimate(theta=theta, se=se, method=method), SETTINGS)
    population = Population.start(SETTINGS).updated(block, SETTINGS)
    (likelihood,) = population.likelihoods_of([Evidence(0, odd)])
    assert np.isfinite(likelihood).all()
    assert likelihood[np.abs(GRID - theta).argmin()] > 0.5


def test_a_trend_stored_by_the_first_release_still_rebuilds():
    sitting = sitting_of("easy-form")
    theta, se = sitting.estimates("mle")
    shares = coarse_shares(theta)
    stored = _se_trend(shares.sum(axis=1).tolist(), (shares @ np.log(se)).tolist())
    population = TypeAdapter(Population).validate_python({"mean": 1, "sd": 1, "se_trend": stored})
    block = evidence_of(sitting, "mle")
    for each in (population, population.updated(block[:20], SETTINGS)):
        assert gaps_in_posterior_means(sitting, each.likelihoods_of(block)).mean() < 0.03
