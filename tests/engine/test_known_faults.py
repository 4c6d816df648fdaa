"""Faults that users of other tools have reported."""

import math
import random

import numpy as np
import pytest
from pydantic import ValidationError

from calibrant.engine.estimation.estimators import ESTIMATORS
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import OperationalItem
from tests.programme import BANK, Person, ability, create, draw, seat, true_b, vector


def test_a_shifted_cohort_lands_items_on_the_banks_scale():
    calibration, rng = create(5, target_responses=1500), random.Random(0)
    for number in range(1500):
        theta = rng.gauss(1, 1.5)
        examinee = calibration.arrive(str(number), vector(rng, theta, prefetch=True), 0.0)
        for item_id in list(examinee.assigned):
            calibration.answer(examinee, item_id, draw(rng, theta, 1.2, true_b(item_id)), 0.0)
    items = calibration.items.values()
    assert np.mean([i.estimate.b - true_b(i.id) for i in items]) == pytest.approx(0, abs=0.08)
    assert np.mean([i.estimate.a for i in items]) == pytest.approx(1.2, abs=0.08)


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_the_3pl_is_fitted_or_refused(estimator):
    if estimator in ("jml-itpar", "oem"):
        with pytest.raises(ValidationError, match="can't fit the 3pl"):
            create(model="3pl", estimator=estimator)
    else:
        calibration = create(1, model="3pl", estimator=estimator, target_responses=200)
        seat(calibration, range(200))
        assert calibration.items["new0"].estimate.c > 0


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_the_scale_constant_only_rescales_the_slope(estimator):
    def run(scale):
        bank = [OperationalItem(id=i.id, a=i.a / scale, b=i.b) for i in BANK]
        calibration = create(1, bank, scale=scale, estimator=estimator, target_responses=200)
        seat(calibration, range(200))
        estimate = calibration.items["new0"].estimate
        return scale * estimate.a, estimate.b, scale * estimate.se_a, estimate.se_b

    assert run(1.702) == pytest.approx(run(1.0), abs=2e-3)


@pytest.mark.parametrize("length", [35, 2000])
@pytest.mark.parametrize("scores", [(0,), (1,), (0, 1)])
@pytest.mark.parametrize("selector", ["min-variance", "mfi"])
def test_extreme_and_long_vectors_get_a_finite_ability_and_an_item(selector, scores, length):
    bank = [OperationalItem(id=str(n), a=1.5, b=math.sin(n)) for n in range(length)]
    responses = [{"item_id": str(n), "score": scores[n % len(scores)]} for n in range(length)]
    examinee = create(3, bank, selector=selector).arrive("e", Arrival(responses=responses), 0.0)
    assert abs(examinee.ability.theta) <= 4
    assert np.isfinite(examinee.ability.log_likelihood).all()
    assert examinee.assigned


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_an_item_that_everyone_gets_right_is_flagged_and_no_bound_is_passed_off(estimator):
    calibration = create(1, estimator=estimator, target_responses=50)
    seat(calibration, range(50), score=lambda person, item: 1)
    item = calibration.items["new0"]
    assert item.responses == 50
    assert "too_easy" in item.flags
    if estimator == "bayes":
        assert item.estimate.is_finite
    else:
        assert (item.estimate, item.flags[-1]) == (None, "fit_failed")


def test_a_reversed_item_is_paused_and_the_others_are_unharmed():
    def score(person, item_id):
        return person.score(item_id) ^ (item_id == "new2")

    calibration = create(5, target_responses=400)
    seat(calibration, range(400), score)
    reversed_item = calibration.items.pop("new2")
    assert (reversed_item.status, "miskeyed" in reversed_item.flags) == ("paused", True)
    assert reversed_item.responses <= 100
    for item in calibration.items.values():
        assert (item.status, "miskeyed" in item.flags) == ("retired", False)
        assert abs(item.estimate.b - true_b(item.id)) < 3 * item.estimate.se_b
        assert abs(item.estimate.a - 1.2) < 3 * item.estimate.se_a


def test_omissions_leave_the_estimates_as_they_were():
    def run(omitting):
        calibration = create(1, estimator="jml-itpar", target_responses=60)
        for number in range(60):
            seat(calibration, [1000 + number] * omitting, score=lambda person, item: None)
            seat(calibration, [number])
        return calibration.items["new0"].estimate

    assert run(True) == run(False)


def test_three_items_left_and_five_wanted():
    calibration = create(3)
    [given] = seat(calibration, [1])
    assert (sorted(given), calibration.by_id["e1"].stopped) == (
        ["new0", "new1", "new2"],
        "no_items",
    )


@pytest.mark.parametrize("target_se", [5.0, 0.15])
def test_a_stop_on_precision_never_fires_on_the_first_few_responses(target_se):
    calibration = create(1, target_se=target_se, target_responses=1000)
    for number in range(1000):
        if not seat(calibration, [number])[0]:
            break
    item = calibration.items["new0"]
    assert item.status == "retired"
    assert item.responses == 100 if target_se == 5 else 100 < item.responses < 1000
    assert max(item.estimate.se_a, item.estimate.se_b) <= target_se


@pytest.mark.parametrize("fault", [np.linalg.LinAlgError, "nan"])
def test_a_failed_fit_keeps_the_response_and_the_last_good_estimate(monkeypatch, fault):
    def broken(responses, last, prior):
        if fault != "nan":
            raise fault
        return last._replace(values=(1.0, math.nan, 0.0))

    calibration = create(1)
    seat(calibration, range(10))
    item = calibration.items["new0"]
    good = item.estimate
    with monkeypatch.context() as patch:
        patch.setattr(calibration.estimator, "fit", broken)
        seat(calibration, range(10, 20))
    assert (item.responses, item.estimate, item.flags) == (20, good, ["fit_failed"])
    seat(calibration, range(20, 30))
    assert (item.estimate.responses, item.flags) == (30, [])


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_examinees_of_one_ability_break_nothing(estimator):
    calibration = create(2, estimator=estimator, target_responses=40, random_examinees=0)
    for person in map(Person, range(40)):
        examinee = calibration.arrive(person.id, ability(0.5, prefetch=True), 0.0)
        for item_id in list(examinee.assigned):
            calibration.answer(examinee, item_id, person.score(item_id), 0.0)
    for item in calibration.items.values():
        assert item.status == "retired"
        assert item.estimate is not None or "fit_failed" in item.flags


@pytest.mark.parametrize("a", [1e-160, 5e-324, 0, -1e-160, 1e3])
@pytest.mark.parametrize(("b", "c"), [(0, 0), (1e6, 1e-300), (-1e6, 1 - 1e-16)])
@pytest.mark.parametrize("model", ["2pl", "3pl"])
def test_a_bank_of_one_wild_item_hangs_no_fit(a, b, c, model):
    bank = [OperationalItem(id="o", a=a, b=b, c=c)]
    calibration = create(1, bank, model=model, target_responses=60)
    for number in range(60):
        arrival = Arrival(responses=[{"item_id": "o", "score": number % 2}])
        calibration.answer(
            calibration.arrive(str(number), arrival, 0.0), "new0", number % 3 % 2, 0.0
        )
    item = calibration.items["new0"]
    assert item.status == "retired"
    assert "fit_failed" in item.flags or item.estimate.is_finite
