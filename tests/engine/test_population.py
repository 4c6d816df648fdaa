from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from pydantic import TypeAdapter

from calibrant.engine.examinees.ability import reported_ability
from calibrant.engine.inputs.arrival import AbilityEstimate
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.irt.grid import GRID, normal_weights
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.scenario import Scenario
from tests.engine.simulated import block_of, measured

DEFAULTS = MethodSettings(scale=1)


def learn(abilities, kind="normal", population=None):
    settings = MethodSettings(scale=1, population={"kind": kind})
    population, line = population or Population.start(settings), iter(abilities)
    while block := list(islice(line, population.block)):
        population = population.updated(block_of(block), settings)
    return population


def cohort(mean, sd, count, se=0.3):
    rng = np.random.default_rng(1)
    return measured(rng, rng.normal(mean, sd, count), se)


@pytest.mark.parametrize(
    ("mean", "sd", "se"), [(1, 1.5, 0.3), (-6, 0.5, 0.1), (6, 0.5, 0.1), (0.5, 0.7, 0.7)]
)
def test_a_normal_population_is_learned_free_of_measurement_error(mean, sd, se):
    population = learn(cohort(mean, sd, 4000, se))
    assert (population.mean, population.sd) == pytest.approx((mean, sd), abs=0.06)


def test_a_fixed_population_stays():
    population = learn(cohort(2, 1, 300), "fixed")
    assert population.distribution == pytest.approx(normal_weights(0, 1))


def test_a_histogram_finds_two_groups():
    weights = learn(
        np.random.default_rng(2).permutation(cohort(-1.5, 0.4, 1000) + cohort(1.5, 0.4, 3000)),
        "empirical",
    ).distribution
    assert weights[GRID < 0].sum() == pytest.approx(0.25, abs=0.03)
    assert weights[np.abs(GRID) < 0.4].sum() < 0.03
    assert weights.sum() == pytest.approx(1)


def test_a_changed_cohort_is_followed_however_many_came_before():
    population = learn(cohort(1, 1, 20_000), population=Population(0.0, 1.0, examinees=10**6))
    assert population.mean == pytest.approx(1, abs=0.06)


def test_the_prior_inside_an_eap_is_divided_out():
    settings = MethodSettings(scale=1, ability_prior={"mean": 0.5, "sd": 1.2})
    ability = reported_ability(AbilityEstimate(theta=1.7, se=0.4, method="eap"), settings)
    posterior = np.exp(ability.log_likelihood) * normal_weights(0.5, 1.2)
    assert posterior / posterior.sum() == pytest.approx(normal_weights(1.7, 0.4), abs=1e-6)


@pytest.mark.parametrize("method", ["wle", "mle", "map", "eap"])
def test_estimates_give_nearly_the_population_that_the_responses_do(method):
    scenario = replace(Scenario.generated("2pl", 3), design=CatDesign(length=20))
    whole = learn(each.ability for each in islice(scenario.stream(), 2000))
    arrivals = islice(replace(scenario, evidence=method).stream(), 2000)
    population = learn(reported_ability(each.arrival.ability, DEFAULTS) for each in arrivals)
    assert (population.mean, population.sd) == pytest.approx((whole.mean, whole.sd), abs=0.018)

    adapter = TypeAdapter(Population)
    restored = adapter.validate_json(adapter.dump_json(population))
    assert np.array_equal(restored.distribution, population.distribution)
