"""`misfit`: the item's curve has a shape that its model can't take.

A score test adds square and cubic terms to the logit of the best curve. Under the 1PL it frees the
slope too.
"""

import numpy as np

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.irt.arrays import Array
from calibrant.irt.special import chdtrc

FLAG = "misfit"

_FEWEST = 20  # on each side of a step, for the chi-square to hold
_SMALLEST = 0.02  # the root mean square gap in probability that is worth a flag
_REACH = 2.5  # SDs; bends level off here, so that one outlier can't raise the flag


def check(responses: ItemResponses, alpha: float) -> Finding | None:
    """A score test (Rao, 1948) of the ways in which the curve might bend."""
    counts, model = responses.counts, responses.model
    if responses.count - counts.max() < _FEWEST or counts.max() < _FEWEST:
        return None
    best = responses.own_fit
    if best is None:
        return None
    marginal = responses.marginal
    curves = model.curves(best.parameters, marginal.points)
    gradients = curves * model.log_curve_gradients(best.parameters, marginal.points)
    own, bends = gradients[model.free], _bends(responses, gradients)
    # By function, score and examinee.
    means = marginal.expect(np.concatenate([curves[None], own, bends]))
    expected = np.maximum(means[0], 1e-6)
    spread = np.sqrt(expected)
    # The bends' part that refitting the model's own parameters could not absorb.
    basis = np.linalg.qr((means[1:] / spread).reshape(len(means) - 1, -1).T).Q[:, len(own) :]
    earned = responses.scores == np.arange(len(counts))[:, None]
    departure = ((earned - expected) / spread).ravel() @ basis
    chi_square = float(departure @ departure)
    chance = chdtrc(len(bends), chi_square)
    misses = spread * (basis @ departure).reshape(spread.shape)
    gap = np.sqrt(np.mean(misses**2, axis=1)).max()
    if chance > alpha or gap < _SMALLEST:
        return None
    return Finding(
        FLAG,
        f"The {model.name.upper()} curve misses the responses by about {gap:.2f} in "
        f"probability (chi-square {chi_square:.1f} on {len(bends)} df, p = {chance:.1g}, "
        f"{responses.count:,} responses). {_worst_fifth(responses, expected)}",
    )


def _bends(responses: ItemResponses, gradients: Array) -> Array:
    """The directions in which the test lets the curves bend.

    They are a square and a cube in θ, a free slope where the model fixes it, and a slope of its own
    for each step.
    """
    standard = _REACH * np.tanh(responses.marginal.points / responses.population.sd / _REACH)
    of_steps = gradients[1:-1]
    bends = [of_steps.sum(axis=0) * standard**2, of_steps.sum(axis=0) * standard**3]
    if responses.model.fixed_a is not None:
        bends.append(gradients[0])
    well_used = np.minimum(responses.counts[:-1], responses.counts[1:]) >= _FEWEST
    # The first step's slope is the item's, which the others are compared with.
    return np.array([*bends, *(of_steps[well_used][1:] * standard)])


def _worst_fifth(responses: ItemResponses, chances: Array) -> str:
    expected = np.arange(len(chances)) @ chances
    fifths = np.array_split(np.argsort(responses.theta, kind="stable"), 5)
    means = np.array([(responses.scores[rows].mean(), expected[rows].mean()) for rows in fifths])
    worst = int(np.abs(means[:, 0] - means[:, 1]).argmax())
    name = ("weakest", "second weakest", "middle", "second ablest", "ablest")[worst]
    seen, wanted = means[worst]
    if responses.model.max_score == 1:
        outcome = f"{seen:.0%} were right where the curve expects {wanted:.0%}"
    else:
        outcome = f"the mean score was {seen:.2f} where the curve expects {wanted:.2f}"
    return f"Of the {name} fifth of its examinees, {outcome}."
