"""The checks on items with more than two scores."""

import re

import numpy as np
import pytest

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.inputs.items import OperationalItem
from calibrant.engine.items.bank import Bank
from calibrant.engine.learning.population import Population
from calibrant.engine.quality import dif
from calibrant.engine.quality.dif_references import References
from calibrant.engine.quality.drift import Drift
from calibrant.irt.models import model_for
from tests.curves import chances, draw_scores
from tests.engine.quality.samples import STANDARD, draw, findings, sample_of
from tests.engine.simulated import block_of

STEPS = np.array([-0.8, 0.1, 0.9])
every_model = pytest.mark.parametrize("model", ["gpcm", "pcm", "grm"])


def found(model, sample, **options):
    return findings(sample, item={"model": model, "max_score": 3}, **options)


@every_model
@pytest.mark.parametrize(
    ("a", "shift", "flag"),
    [(-1, 0, "miskeyed"), (0.04, 0, "flat_slope"), (1, -5, "too_easy"), (1, 5, "too_hard")],
)
def test_each_fault_gets_its_flag(model, a, shift, flag):
    steps = STEPS / a + shift
    assert flag in found(model, draw(lambda theta: chances(model, theta, a, steps), 2000))


@every_model
def test_a_curve_that_turns_back_misfits(model):
    def curve(theta):
        return chances(model, np.minimum(theta, 1.2 - theta / 2), 1.0, STEPS)

    assert "the mean score was" in found(model, draw(curve, 1500))["misfit"]


def test_steps_with_unlike_slopes_misfit():
    def curve(theta):
        return chances("gpcm", theta, np.array([2.2, 0.2, 1.2]), STEPS)

    assert "misfit" in found("gpcm", draw(curve, 1000))


def test_a_slope_that_would_be_flat_for_two_scores_is_not_for_many():
    sample = draw(lambda theta: chances("gpcm", theta, 0.25, np.linspace(-1, 1, 6)), 3000)
    assert "flat_slope" not in findings(sample, item={"max_score": 6})


def two_groups(model, count, shift, seed, se=0.3):
    rng = np.random.default_rng(seed)
    focal = rng.random(count) < 0.4
    thetas = rng.normal(0.4 - focal)
    curves = chances(model, thetas - shift * focal, 1.0, STEPS)
    sample = sample_of(thetas, curves, rng, se, ["focal" if each else "other" for each in focal])
    return found(model, sample, population=Population(0.0, 1.11))


@every_model
def test_sound_items_seldom_get_a_flag_though_the_groups_differ(model):
    flags = [flag for seed in range(100) for flag in two_groups(model, 500, 0, seed, se=0.5)]
    assert set(flags) <= {"misfit", "dif"}
    assert max(flags.count("misfit"), flags.count("dif")) <= 8


@every_model
def test_dif_is_found_and_sized(model):
    said = two_groups(model, 8000, 0.6, 0)["dif"]
    assert "harder for group 'focal'" in said
    assert float(re.search(r"about (\S+) in b", said)[1]) == pytest.approx(0.6, abs=0.1)


@every_model
def test_drift_is_found_on_the_item_that_moved(model):
    rng, bank, drift = np.random.default_rng(0), Bank(1.0), Drift()
    steps = STEPS + np.linspace(-1, 1, 12)[:, None]
    bank.revise(
        [OperationalItem(id=str(k), model=model, thresholds=t) for k, t in enumerate(steps)]
    )
    steps[5] -= 0.6
    for _ in range(8):
        scores = draw_scores(rng, chances(model, rng.normal(size=(200, 1)), 1.0, steps))
        abilities = [ScoredAbility(bank, 4 * np.arange(12) + row) for row in scores]
        drift = drift.updated(bank, block_of(abilities), STANDARD)
    [(item_id, finding)] = drift.findings(bank).items()
    assert (item_id, "easier" in finding.evidence) == ("5", True)


@every_model
def test_the_mean_difference_is_the_focal_populations_whoever_got_the_item(model):
    rng = np.random.default_rng(0)
    focal = rng.random(30_000) < 0.4
    thetas = rng.normal(0.4 - focal)
    fair, faced = (chances(model, thetas - shift * focal, 1.0, STEPS) for shift in (0, 0.5))
    groups = np.where(focal, "focal", "other").tolist()
    sample = sample_of(thetas, faced, rng, 0.4, groups, lambda measured: abs(measured) > 0.7)
    responses = ItemResponses(model_for(model, len(STEPS)), sample, Population(0.0, 1.11))
    _, [found] = dif.check(responses, 0.01, References({"group": "other"}))
    truth = ((faced - fair) @ np.arange(len(STEPS) + 1))[focal].mean()
    assert (found.ets_class != "A", found.flagged) == (True, True)
    assert found.smd == pytest.approx(truth, abs=0.025)
    assert found.effect_size == pytest.approx(truth / draw_scores(rng, faced).std(), abs=0.025)
