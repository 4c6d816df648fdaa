"""What must hold under every estimator."""

import numpy as np
import pytest

from calibrant.batch.calibrate import calibrate
from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.inputs.arrival import AbilityEstimate
from calibrant.engine.items.bank import Bank
from calibrant.engine.methods import MethodSettings
from calibrant.errors import Invalid
from tests.batch.data import fit, flags, responses_of, simulate, values

EVERY = ["bayes", "mml", "oem", "jml-itpar", "mem", "joint", "cml"]
every_estimator = pytest.mark.parametrize("estimator", EVERY)


@pytest.mark.parametrize("estimator", ["bayes", "mml", "mem", "cml"])
def test_a_shifted_cohort_lands_on_the_banks_scale(estimator):
    bank, matrix, a, b = simulate(1, 4000, 20, 8, estimator == "cml", mean=1, sd=1.5)
    items = fit(bank, matrix, estimator)
    assert np.mean(values(items, "b") - b) == pytest.approx(0, abs=0.04)
    assert np.mean(values(items, "a") / a) == pytest.approx(1, abs=0.03)


@every_estimator
def test_the_3pl_is_fitted_or_refused(estimator):
    bank, matrix, _, _ = simulate(2, 1500, 20, 3, c=0.2)
    if estimator in ("bayes", "mml", "mem"):
        items = fit(bank, matrix, estimator, model="3pl")
        assert values(items, "c") == pytest.approx(0.2, abs=0.1)
        assert np.all(values(items, "se_c") > 0)
        assert values(
            fit(bank, matrix, estimator, model="3pl", fixed_c=0.25), "c"
        ) == pytest.approx(0.25)
    else:
        with pytest.raises(Invalid, match="can't fit the 3pl"):
            fit(bank, matrix, estimator, model="3pl")


@pytest.mark.parametrize("estimator", EVERY[:-1])
def test_the_scale_constant_changes_only_the_slopes_unit(estimator):
    bank, matrix, _, _ = simulate(3, 600, 25, 3)
    rescaled = [item.model_copy(update={"a": item.a / 1.702}) for item in bank]
    one, other = fit(bank, matrix, estimator), fit(rescaled, matrix, estimator, scale=1.702)
    for name, factor in [("a", 1.702), ("se_a", 1.702), ("b", 1), ("se_b", 1)]:
        assert values(other, name) * factor == pytest.approx(values(one, name), abs=0.003)


@every_estimator
def test_an_item_that_all_get_right_is_flagged(estimator):
    bank, matrix, _, _ = simulate(4, 50, 30, 3, rasch=True)
    matrix[:, 30] = 1
    easy, *others = fit(bank, matrix, estimator)
    assert "too_easy" in flags(easy)
    assert (easy.estimate is None) == ("fit_failed" in flags(easy)) == (estimator != "bayes")
    assert np.isfinite(values(others, "se_b")).all()


@every_estimator
def test_a_reversed_key_is_flagged_and_harms_no_other_item(estimator):
    bank, matrix, _, _ = simulate(5, 800, 25, 5, rasch=True)
    # Where a slope may turn over in a joint fit, the item goes on informing the others.
    without = fit(bank, matrix if estimator in ("mem", "joint") else matrix[:, :-1], estimator)[:4]
    matrix[:, -1] = 1 - matrix[:, -1]
    *others, reversed_item = fit(bank, matrix, estimator)
    assert "miskeyed" in flags(reversed_item)
    assert not any("miskeyed" in flags(item) for item in others)
    assert values(others, "a") == pytest.approx(values(without, "a"), abs=0.02)
    assert values(others, "b") == pytest.approx(values(without, "b"), abs=0.02)


@every_estimator
def test_examinees_and_items_without_responses_change_nothing(estimator):
    bank, matrix, _, _ = simulate(6, 200, 25, 3, rasch=True)
    *same, unseen = fit(bank, np.pad(matrix, ((5, 5), (0, 1)), constant_values=-1), estimator)
    assert values(same, "b") == pytest.approx(values(fit(bank, matrix, estimator), "b"), abs=1e-3)
    assert (unseen.responses, unseen.estimate, flags(unseen)) == (0, None, ["fit_failed"])


@every_estimator
def test_a_test_of_2000_items_does_not_underflow(estimator):
    bank, matrix, _, b = simulate(7, 80, 2000, 2, rasch=True)
    items = fit(bank, matrix, estimator, model="1pl")
    assert np.all(np.abs(values(items, "b") - b) < 3 * values(items, "se_b"))


@every_estimator
@pytest.mark.parametrize("examinees", [1, 2, 5, 12])
def test_tiny_samples_give_a_finite_estimate_or_a_flag(estimator, examinees):
    for seed in range(4):
        bank, matrix, _, _ = simulate(seed, examinees, 4, 4, rasch=True)
        for item in fit(bank, matrix, estimator):
            assert item.estimate is None or item.estimate.is_finite
            assert bool(item.estimate) != ("fit_failed" in flags(item))


def test_groups_are_tested_for_dif():
    bank, matrix, _, _ = simulate(8, 2000, 25, 2)
    matrix[:1000:2, 25] = 0
    groups = {k: "focal" if k < 1000 else "reference" for k in range(2000)}
    assert ["dif" in flags(item) for item in fit(bank, matrix, "bayes", groups)] == [True, False]


def test_ability_estimates_stand_in_for_operational_responses():
    items, matrix, _, _ = simulate(9, 200, 25, 2)
    bank = Bank(1)
    bank.revise(items)
    thetas = [ScoredAbility(bank, 2 * np.arange(25) + row[:25]).theta for row in matrix]
    abilities = {k: AbilityEstimate(theta=theta, method="wle") for k, theta in enumerate(thetas)}
    responses = responses_of([], matrix[:, 25:], abilities=abilities)
    result = calibrate([], responses, MethodSettings(scale=1), "jml-itpar")
    assert values(result.items, "a") == pytest.approx(values(fit(items, matrix, "jml-itpar"), "a"))
    with pytest.raises(Invalid, match="needs a standard error"):
        calibrate([], responses, MethodSettings(scale=1), "bayes")


def test_examinees_without_operational_responses_are_counted_as_left_out():
    bank, matrix, _, _ = simulate(10, 100, 10, 1)
    matrix[:7, :10] = -1
    result = calibrate(bank, responses_of(bank, matrix), MethodSettings(scale=1), "bayes")
    assert (result.left_out, result.items[0].responses) == (7, 93)


def test_a_bank_that_shares_nothing_or_everything_is_refused():
    bank, matrix, _, _ = simulate(11, 10, 3, 1)
    with pytest.raises(Invalid, match="nothing fixes the scale"):
        calibrate(bank, responses_of([], matrix), MethodSettings(scale=1), "bayes")
    with pytest.raises(Invalid, match="Every item"):
        fit(bank, matrix[:, :3], "bayes")
