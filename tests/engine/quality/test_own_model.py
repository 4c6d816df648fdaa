"""Checks that depend on what the item's model can explain."""

import numpy as np

from benchmarks.quality.real import read, replay
from calibrant.engine.estimation.estimators.mml import Mml
from tests.engine.quality.samples import draw, findings, ogive, sample_of
from tests.engine.simulated import fit


def test_too_easy_speaks_of_the_b_that_is_reported():
    sample = draw(ogive(0.35, -6.0), 2000)
    assert fit(Mml, sample, model="2pl").b < -3.5 < fit(Mml, sample, model="1pl").b
    assert "below -3.5" in findings(sample, model="2pl")["too_easy"]
    assert "too_easy" not in findings(sample, model="1pl")
    assert "below -3.5" in findings(draw(ogive(1.0, -4.0), 5000), model="1pl")["too_easy"]


def test_an_easy_item_with_a_falling_curve_is_given_no_place():
    assert "no place" in findings(draw(ogive(-0.12, 15.0), 5000))["too_easy"]


def test_under_the_3pl_a_dip_at_the_floor_of_guessing_needs_more_evidence():
    thetas = np.repeat([-1.0, 1.0], 100)

    def paused(weak_right, able_right, model):
        right = np.concatenate([np.arange(100) < weak_right, np.arange(100) < able_right])
        sample = sample_of(thetas, right, np.random.default_rng(0), se=0.1)
        return "miskeyed" in findings(sample, model=model)

    # Two-proportion z tests give −3.2, −4.4 and −3.3.
    assert [paused(28, 10, model) for model in ("2pl", "3pl")] == [True, False]
    assert paused(30, 6, "3pl")
    assert paused(61, 38, "3pl")


def test_c199_is_not_said_to_lie_below_its_own_estimate(shared):
    bank, responses = read(shared / "real" / "credential_form1")
    for model in ("1pl", "2pl"):
        run = replay(bank, responses, 1, model=model, items_per_examinee=30)
        item = run.items["C199"]
        limit = run.population.mean - 3.5 * max(run.population.sd, 1)
        assert ("too_easy" in item.flags) == (item.estimate.b < limit)
