import math
from dataclasses import replace

import numpy as np
import pytest
from pydantic import TypeAdapter
from scipy.special import expit

from calibrant.engine.items.bank import Bank
from calibrant.engine.learning.prior import Prior, learn_priors
from calibrant.engine.methods import MethodSettings
from calibrant.irt.models import MODELS
from tests.engine.simulated import bank_of, estimate_of

SETTINGS = MethodSettings(scale=1)


def draw(seed, count, log_a=(0.0, 0.25), b=(0.0, 1.0)):
    rng = np.random.default_rng(seed)
    return rng.lognormal(*log_a, count).tolist(), rng.normal(*b, count).tolist()


def learn(bank, a=(), b=(), settings=SETTINGS):
    estimates = [estimate_of(1000, *pair, 0.0, 0.03, 0.05) for pair in zip(a, b, strict=True)]
    priors = {"logistic": Prior.start(settings, bank, "logistic")}
    for _ in range(10):
        priors = learn_priors(settings, bank, priors, estimates)
    return priors["logistic"]


def test_it_starts_from_the_bank_whatever_wild_items_that_holds():
    a, b = draw(1, 400, (0.5, 0.3), (1.0, 0.8))
    prior = learn(bank_of([*a, -0.03, 0.01, 50.0], [*b, -90.0, 400.0, 0.0]))
    assert prior.mean[:2] == pytest.approx((np.log(a).mean(), np.mean(b)), abs=0.02)
    assert prior.sd[:2] == pytest.approx((np.log(a).std(), np.std(b)), rel=0.07)


def test_with_no_bank_it_is_weak_and_on_the_calibrations_scale():
    prior = learn(Bank(1.702), settings=MethodSettings(scale=1.702))
    assert prior.mean[:2] == pytest.approx((-math.log(1.702), 0))
    assert prior.sd[:2] == pytest.approx((0.5, 1.5))


def test_a_rasch_bank_does_not_pin_new_slopes():
    assert learn(bank_of([1.0] * 200, draw(2, 200)[1])).sd[0] == pytest.approx(0.5)


@pytest.mark.parametrize(("log_a", "b"), [((-0.5, 0.4), (0.5, 1.2)), ((1.0, 0.2), (4.0, 0.8))])
def test_it_follows_new_items_unlike_the_bank(log_a, b):
    a, b = draw(3, 100, log_a, b)
    prior = learn(bank_of(*draw(1, 250)), a, b)
    assert prior.mean[:2] == pytest.approx((np.log(a).mean(), np.mean(b)), rel=0.05, abs=0.03)


def test_a_few_broken_items_move_it_little():
    bank, (a, b) = bank_of(*draw(1, 250)), draw(4, 40)
    sound, spoilt = learn(bank, a, b), learn(bank, [*a, 0.01, -1.0], [*b, -160.0, 30.0])
    assert spoilt.mean == pytest.approx(sound.mean, abs=0.1)
    assert spoilt.sd == pytest.approx(sound.sd, rel=0.15)


def test_it_sees_a_revised_bank_and_survives_json():
    bank = bank_of(*draw(1, 100))
    before = learn(bank)
    bank.revise([item.model_copy(update={"b": item.b + 1}) for item in bank.items])
    after = learn_priors(SETTINGS, bank, {"logistic": before}, [])["logistic"]
    assert after.mean[1] == pytest.approx(before.mean[1] + 1, abs=0.05)
    adapter = TypeAdapter(Prior)
    assert adapter.validate_json(adapter.dump_json(after)) == after


def test_alone_it_gives_a_lognormal_slope_and_the_authors_guess():
    estimate = learn(Bank(1)).for_item(1.5).estimate(MODELS["2pl"])
    slopes = np.random.default_rng(5).lognormal(0, 0.5, 200_000)
    assert (estimate.a, estimate.se_a) == pytest.approx((slopes.mean(), slopes.std()), rel=0.01)
    assert (estimate.responses, estimate.b, estimate.c, estimate.se_c) == (0, 1.5, 0.0, None)


def test_items_that_say_nothing_of_c_leave_its_spread_as_it_is():
    prior = Prior.start(SETTINGS, Bank(1), "logistic")
    c = expit(np.random.default_rng(6).normal(prior.mean[2], prior.sd[2], 200_000))
    unknown = [estimate_of(10, 1.0, 0.0, c.mean(), 0.5, 1.5, c.std())] * 500
    learned = prior.learned(MODELS["3pl"], unknown)
    assert (learned.mean[2], learned.sd[2]) == pytest.approx((-1.4, 0.5), rel=0.015)


def test_estimates_that_only_echo_a_stray_prior_do_not_keep_it_from_the_bank():
    start = Prior.start(SETTINGS, bank_of(*draw(1, 250)), "logistic")
    stray = replace(start, mean=(start.mean[0], 1.5, *start.mean[2:]))
    echoes = [stray.estimate(MODELS["2pl"])._replace(responses=1)] * 25
    # They say nothing, so the odds are even that the bank counts as 100 items or as 4.
    pull = (25 / 125 + 25 / 29) / 2
    expected = start.mean[1] + pull * (1.5 - start.mean[1])
    assert stray.learned(MODELS["2pl"], echoes).mean[1] == pytest.approx(expected, abs=0.02)


def test_items_are_located_from_the_groups_that_take_them():
    bank, (a, b) = bank_of(*draw(1, 250)), draw(7, 60)
    estimates = [
        estimate_of(1000, slope, place + lead, 0.0, 0.03, 0.05)._replace(audience=lead)
        for slope, place, lead in zip(a, b, [-1.5, 0.0, 1.5] * 20, strict=True)
    ]
    prior = learn(bank, a, b)
    assert prior.learned(MODELS["2pl"], estimates).sd == pytest.approx(prior.sd, rel=0.001)
    assert prior.of(MODELS["2pl"], 0.0, 1.5)[0][1] == pytest.approx(prior.mean[1] + 1.5)
    assert prior.for_item(2.0).of(MODELS["2pl"], 0.0, 1.5)[0][1] == 2.0
