"""Each examinee is judged against their own group and period, and voided ones leave no trace."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from pydantic import TypeAdapter

from benchmarks.defaults import populations as setups
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.learning.groups import Moments
from calibrant.engine.learning.periods import followed, summaries
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.irt.grid import GRID
from calibrant_sim.cohort import Cohort
from calibrant_sim.in_process import calibrate
from calibrant_sim.scenario import Scenario
from tests import corrections
from tests.engine.simulated import block_of, measured
from tests.programme import BANK, Person, ability, create, seat


def learn(thetas, groups=None, se=0.4, **options):
    settings = MethodSettings(scale=1, population=options)
    line = iter(block_of(measured(np.random.default_rng(0), np.asarray(thetas), se), groups))
    population = Population.start(settings)
    while block := list(islice(line, population.block)):
        population = followed(population, block, settings)
    return population


def expected_theta(population, examinee, group=None):
    """Of an examinee about whom nothing else is known."""
    return (population.posteriors(np.ones((1, GRID.size)), [examinee], [group]) @ GRID)[0]


@pytest.mark.parametrize("kind", ["empirical", "normal"])
@pytest.mark.parametrize("in_turn", [False, True])
def test_each_group_gets_its_own_mean_and_sd(kind, in_turn):
    rng = np.random.default_rng(1)
    which = rng.integers(3, size=4500)
    which = np.sort(which) if in_turn else which
    means, sds, names = np.array([-1.5, 0, 1.5]), np.array([0.6, 1.0, 0.7]), ["a", "b", "c"]
    population = learn(rng.normal(means[which], sds[which]), [names[k] for k in which], kind=kind)
    everyone, *groups = summaries(population)
    assert [each.group for each in (everyone, *groups)] == [None, *names]
    assert everyone.examinees == sum(each.examinees for each in groups) == 4500
    assert (everyone.mean, everyone.sd) == pytest.approx((0, 1.45), abs=0.08)
    assert [each.mean for each in groups] == pytest.approx(means, abs=0.1)
    assert [each.sd for each in groups] == pytest.approx(sds, abs=0.08)
    assert expected_theta(population, 700, "a") == pytest.approx(-1.5, abs=0.15)
    adapter = TypeAdapter(Population)
    assert adapter.validate_json(adapter.dump_json(population)) == population


@pytest.mark.parametrize(
    ("takers", "lead"),
    [
        ({"c": 300}, 1.5),
        ({"c": 300, "a": 1}, 1.0),
        ({"c": 280, "b": 10, "a": 10}, 0),
        ({"x": 5}, 0),
    ],
)
def test_an_items_audience_is_the_groups_that_take_part(takers, lead):
    groups = {
        name: Moments(10**6, mean, 0.5) for name, mean in zip("abc", (-1, 0.5, 2), strict=True)
    }
    population = Population(0.5, 2**0.5, 3 * 10**6, groups=groups)
    assert population.lead_of(list(Counter(takers).elements())) == pytest.approx(lead, abs=0.01)


def test_the_outer_groups_are_not_stretched():
    means = np.tile([-1.5, 0, 1.5], 400)
    population = learn(np.random.default_rng(2).normal(means, 0.7), list("abc") * 400, se=0.5)
    beyond = population.distribution[np.abs(GRID) > 4.5].sum()
    assert beyond < 3e-5  # truly 4e-6


def test_groups_are_pooled_on_request():
    thetas = np.tile([-1.0, 1.0], 200)
    population = learn(thetas, ["a", "b"] * 200, by_group=False)
    assert expected_theta(population, 399, "a") == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize("count", [40, 400, 2000])
def test_small_groups_that_do_not_differ_get_the_common_population(count):
    population = learn(
        np.random.default_rng(2).normal(size=2000), [f"s{k % count}" for k in range(2000)]
    )
    everyone, *groups = summaries(population)
    assert len(groups) == min(count, 500)
    assert np.std([each.mean - everyone.mean for each in groups]) < 0.05
    assert [each.sd for each in groups] == pytest.approx([everyone.sd] * len(groups), rel=0.25)


def test_examinees_from_before_groups_were_sent_stay_counted():
    population = learn(np.random.default_rng(3).normal(size=900), [None] * 500 + ["a"] * 400)
    assert [each[:2] for each in summaries(population)] == [(None, 900), ("a", 400)]


@pytest.mark.parametrize("second", [(0.8, 1.0), (-0.4, 0.6), (-1.0, 1.3)])
def test_a_change_of_cohort_begins_a_period(second):
    rng = np.random.default_rng(4)
    population = learn([*rng.normal(-1, 0.6, 2130), *rng.normal(*second, 1000)])
    [before] = population.earlier
    assert population.first == pytest.approx(2130, abs=60)
    assert (before.mean, before.sd) == pytest.approx((-1, 0.6), abs=0.06)
    assert (population.mean, population.sd) == pytest.approx(second, abs=0.1)
    assert expected_theta(population, 5) == pytest.approx(-1, abs=0.06)


def test_a_steady_cohort_stays_one_period_and_a_restless_one_keeps_few():
    rng = np.random.default_rng(5)
    assert learn(Cohort(skew=1.5).draw(rng, 20_000)).earlier == ()
    restless = learn(rng.normal(np.repeat([-1, 1] * 10, 300), 0.7))
    assert (len(restless.earlier), summaries(restless)[0].examinees) == (7, 6000)


@pytest.mark.parametrize("correct", [corrections.void, corrections.erase])
@pytest.mark.parametrize("real_first", [0, 300])
@pytest.mark.long
def test_voided_placeholders_leave_no_trace(correct, real_first):
    def run(placeholders):
        calibration = create(3, target_responses=5000)
        seat(calibration, range(real_first))
        fakes = [
            calibration.arrive(f"f{k}", ability(2.0, prefetch=True), 0) for k in range(placeholders)
        ]
        for k, fake in enumerate(fakes):
            for item_id in list(fake.assigned):
                calibration.answer(fake, item_id, k % 2, 0)
        correct(calibration, fakes)
        seat(calibration, range(real_first, 600))
        return calibration

    clean, mended = run(0), run(1000)
    [expected], [found] = summaries(clean.population), summaries(mended.population)
    assert found.examinees + len(mended.unlearned) == 600
    assert (found.mean, found.sd) == pytest.approx((expected.mean, expected.sd), abs=0.06)
    for item in clean.items.values():
        assert mended.items[item.id].estimate.values == pytest.approx(
            item.estimate.values, abs=0.03
        )


def test_voided_cheats_leave_no_drift():
    calibration = create(1)
    seat(calibration, range(400))
    cheats = []
    for person in map(Person, range(400, 900)):
        arrival = person.arrival()
        arrival.responses[-5]["score"] = 1
        cheats.append(calibration.arrive(person.id, arrival, 0))
    assert BANK[-5].id in calibration.drift.findings(calibration.bank)
    corrections.void(calibration, cheats)
    assert calibration.drift.findings(calibration.bank) == {}
    assert set(calibration.drift.responses(calibration.bank).values()) == {400}


@pytest.mark.parametrize("cohort", [Cohort(skew=1.5), setups.TwoHumps()], ids=["skew", "humps"])
def test_an_odd_cohort_gives_the_estimates_of_its_true_distribution(cohort):
    scenario = replace(Scenario.generated("2pl", 1), cohort=cohort, design=setups.SHORT)
    calibration = calibrate(setups.settings(1, target_responses=300), scenario)
    thetas = cohort.draw(np.random.default_rng(0), 10**6)
    bars = np.histogram(thetas, np.append(GRID - 1 / 16, np.inf))[0] / len(thetas)
    true, gaps = Population(thetas.mean(), thetas.std(), 10**6, tuple(bars)), []
    for item in calibration.items.values():
        responses = ItemResponses(item.model, item.sample, true)
        best = calibration.estimator.fit(responses, None, calibration.prior_of(item))
        gaps.append(np.subtract(item.estimate.values, best.values))
    assert np.abs(np.mean(gaps, axis=0)).max() < 0.03


def test_grades_with_their_own_items_keep_their_slopes():
    assert np.mean([setups.grades(2, run) for run in range(2)]) == pytest.approx(1, abs=0.07)


def test_a_second_cohort_moves_no_item():
    assert [run["b"].bias for run in setups.batches(1, 0)] == pytest.approx([0, 0], abs=0.09)


def test_real_examinees_soon_outweigh_placeholders():
    assert setups.placeholders(False, 1, 0)["a"].bias == pytest.approx(0, abs=0.07)
