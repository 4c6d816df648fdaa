"""Compressed posteriors must give the likelihood that exact sums over the grid give."""

import numpy as np
import pytest
from scipy.special import expit

from calibrant.irt.compression import compress
from calibrant.irt.grid import GRID, normal_weights
from calibrant.irt.marginal import Marginal
from calibrant.irt.models import MODELS


@pytest.mark.parametrize(("se", "most_shapes"), [(0.5, 40), (0.25, 70), (0.08, GRID.size)])
@pytest.mark.parametrize("slope", [0.5, 4.0])
def test_the_likelihood_is_that_of_the_exact_posteriors(se, most_shapes, slope):
    rng = np.random.default_rng(1)
    theta = rng.normal(size=(5000, 1))
    exact = normal_weights(theta, se * rng.uniform(0.8, 1.3, theta.shape))
    posteriors = exact.astype(np.float32)
    weights, shapes = compress(lambda: np.array_split(posteriors, 7))
    assert len(shapes) <= most_shapes

    chances = exact @ expit(slope * (GRID - 1))
    scores = rng.binomial(1, chances)
    marginal = Marginal(weights, scores, GRID, shapes)
    assert marginal.expect(expit(slope * (GRID - 1))) == pytest.approx(chances, abs=2e-5)
    model = MODELS["2pl"]
    parameters = model.start(slope)
    parameters[1] = -slope
    expected = np.log(np.where(scores, chances, 1 - chances)).sum()
    assert marginal.expand(model, parameters).value == pytest.approx(expected, abs=0.002)
    curves = model.curves(parameters, GRID)[:, None].astype(np.float32)
    assert marginal.log_likelihoods(curves) == pytest.approx([expected], abs=0.002)
