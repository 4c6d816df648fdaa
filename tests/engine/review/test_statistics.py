"""Statistics against what the whole population shows, when all of it answers the item."""

import numpy as np
import pytest
from scipy.special import expit

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.learning.population import Population
from calibrant.engine.review.reference import Reference
from calibrant.engine.review.statistics import Context, item_statistics
from calibrant.irt.models import model_for
from tests.curves import chances, draw_scores
from tests.engine.simulated import measured, sample_of

STANDARD = Population(0.0, 1.0)
CURVES = {
    "2pl": lambda theta: expit(1.3 * (theta - 0.5)),
    "3pl": lambda theta: 0.25 + 0.75 * expit(2.5 * (theta - 1)),
}


@pytest.fixture(scope="module")
def everyone():
    rng = np.random.default_rng(1)
    thetas = rng.normal(size=30_000)
    abilities = measured(rng, thetas)
    reference = Reference.of(sample_of(abilities, [0] * len(thetas)), STANDARD)
    return thetas, abilities, np.array([each.theta for each in abilities]), reference


@pytest.mark.parametrize(
    ("truth", "model"),
    [("2pl", "2pl"), ("3pl", "3pl"), ("3pl", "2pl"), ("3pl", "1pl"), ("gpcm",) * 2, ("grm",) * 2],
)
def test_adjusted_values_are_the_populations_even_under_a_wrong_model(everyone, truth, model):
    thetas, abilities, estimates, reference = everyone
    rng, highest = np.random.default_rng(2), 1 if truth in CURVES else 3
    if truth in CURVES:
        scores = (rng.random(len(thetas)) < CURVES[truth](thetas)).astype(int)
    else:
        scores = draw_scores(rng, chances(truth, thetas, 1.2, [-0.8, 0.2, 1.0]))
    given = np.flatnonzero(rng.random(len(thetas)) < np.where(estimates > 0.7, 1, 0.2))
    sample = sample_of([abilities[k] for k in given], scores[given])
    responses = ItemResponses(model_for(model, highest), sample, STANDARD)
    found = item_statistics(responses, reference, Context())
    assert found.mean_score == pytest.approx(scores[given].mean())
    assert found.point_biserial == pytest.approx(
        np.corrcoef(scores[given], estimates[given])[0, 1], abs=1e-4
    )
    assert found.p_value > scores.mean() / highest + 0.1
    assert found.adjusted_p_value == pytest.approx(scores.mean() / highest, abs=0.012)
    correlation = np.corrcoef(scores, estimates)[0, 1]
    assert found.adjusted_point_biserial == pytest.approx(correlation, abs=0.02)
    if truth == model:
        assert (found.infit, found.outfit) == pytest.approx((1, 1), abs=0.03)


@pytest.mark.parametrize(("slope", "low", "high"), [(0.3, 1.1, 1.5), (2.5, 0.7, 0.85)])
def test_mean_squares_show_a_slope_that_the_1pl_lacks(everyone, slope, low, high):
    thetas, abilities, _, reference = everyone
    scores = np.random.default_rng(3).random(3000) < expit(slope * thetas[:3000])
    responses = ItemResponses(model_for("1pl"), sample_of(abilities[:3000], scores), STANDARD)
    found = item_statistics(responses, reference, Context())
    assert low < found.infit < high
    assert low < found.outfit < high


def test_a_flat_item_under_the_1pl_has_no_adjusted_correlation(everyone):
    _, abilities, estimates, reference = everyone
    scores = np.random.default_rng(4).random(200) < 0.5
    responses = ItemResponses(model_for("1pl"), sample_of(abilities[:200], scores), STANDARD)
    found = item_statistics(responses, reference, Context())
    raw = np.corrcoef(scores, estimates[:200])[0, 1]
    assert found.adjusted_point_biserial == pytest.approx(raw, abs=0.03)


@pytest.mark.parametrize("scores", [[], [1], [0, 0, 0], [0, 1], [0, 1, 0, 1, 1]])
def test_few_responses_give_nulls_and_no_nan(everyone, scores):
    _, abilities, _, reference = everyone
    sample = sample_of(abilities[: len(scores)], scores)
    seconds = np.full(len(scores), np.nan)
    found = item_statistics(
        ItemResponses(model_for("2pl"), sample, STANDARD), reference, Context(None, seconds, 2)
    )
    assert found.p_value == (np.mean(scores) if scores else None)
    assert found.omitted_share == 2 / (2 + len(scores))
    assert found.seconds is None
    assert "nan" not in repr(found)
