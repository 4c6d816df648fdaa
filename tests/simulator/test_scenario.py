from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from scipy.stats import skew

from calibrant.engine.settings import Settings
from calibrant.errors import Invalid
from calibrant_sim.cohort import Cohort
from calibrant_sim.in_process import LocalRun, calibrate
from calibrant_sim.recovery import errors
from calibrant_sim.scenario import Scenario
from tests.curves import chances_of, probability


@pytest.mark.parametrize("skewness", [-1.0, 0.0, 0.8])
def test_a_cohort_has_the_moments_asked_for(skewness):
    thetas = Cohort(mean=1, sd=1.5, skew=skewness).draw(np.random.default_rng(1), 200_000)
    assert (thetas.mean(), thetas.std(), skew(thetas)) == pytest.approx(
        (1, 1.5, skewness), abs=0.03
    )


def test_examinees_depend_on_the_seed_alone():
    def line(examinees):
        return [each[:4] for each in islice(examinees, 300)]

    scenario = Scenario.generated("2pl", seed=(1, 2))
    first = line(scenario.examinees())
    assert first == line(scenario.examinees()) == line(Scenario.generated("2pl", (1, 2)).stream())
    assert first != line(Scenario.generated("2pl", (1, 3)).examinees())
    assert len({theta for *_, theta in first}) == len({id_ for id_, *_ in first}) == 300


def test_pretest_answers_follow_the_true_curves():
    scenario = replace(Scenario.generated("3pl", seed=1), scale=1.7)
    examinees, new = list(islice(scenario.stream(), 2000)), scenario.pretest
    thetas = np.array([[each.theta] for each in examinees])
    scores = np.array([[each.answers[id_] for id_ in new.ids] for each in examinees])
    residuals = scores - probability(thetas, new.a, new.b, new.c, 1.7)
    assert np.abs(residuals.mean(axis=0)).max() < 0.04
    assert abs((residuals * thetas).mean()) < 0.01


@pytest.mark.parametrize("model", ["gpcm", "pcm", "grm"])
def test_each_score_of_a_mixed_pool_is_earned_as_often_as_its_curve_says(model):
    mixed = Scenario.generated(
        "3pl", 1, pretest_size=9, polytomous_model=model, polytomous_share=1 / 3
    )
    assert (len(mixed.bank.polytomous), len(mixed.pretest.polytomous)) == (83, 3)
    examinees = list(islice(replace(mixed, scale=1.7).stream(), 2000))
    thetas = np.array([each.theta for each in examinees])
    for item in mixed.pretest.as_operational():
        earned = np.eye(len(item.steps) + 1)[[each.answers[item.id] for each in examinees]]
        residuals = earned - chances_of(item, thetas, 1.7)
        assert np.abs(residuals.mean(axis=0)).max() < 0.04
        assert np.abs(thetas @ residuals).max() / len(thetas) < 0.04


def test_a_share_given_in_percent_is_refused():
    with pytest.raises(Invalid, match="from 0 to 1, not 30"):
        Scenario.generated("2pl", 1, polytomous_share=30)


@pytest.mark.parametrize("estimator", ["jml-itpar", "bayes"])
def test_prebuilt_abilities_change_no_digit(estimator):
    scenario = Scenario.generated("2pl", seed=2, pretest_size=8)
    settings = Settings(
        scale=1, estimator=estimator, selector="mfi", target_responses=80, random_examinees=40
    )
    scored = LocalRun(settings, scenario.bank.as_operational(), scenario.pretest.as_pretest())
    scored.feed(each._replace(ability=None) for each in scenario.examinees())
    prebuilt = calibrate(settings, scenario)
    assert scored.estimates() == {item.id: item.estimate for item in prebuilt.items.values()}


@pytest.mark.parametrize("evidence", ["responses", "wle", "eap"])
def test_a_calibration_ends_with_every_item_at_n_and_near_the_truth(evidence):
    scenario = replace(Scenario.generated("2pl", seed=3, pretest_size=10), evidence=evidence)
    calibration = calibrate(Settings(scale=1, target_responses=200, seed=1), scenario)
    assert calibration.phase == "complete"
    assert {item.responses for item in calibration.items.values()} == {200}
    estimates = {item.id: item.estimate for item in calibration.items.values()}
    assert errors(scenario.pretest, estimates)["b"].mse < 0.3**2
