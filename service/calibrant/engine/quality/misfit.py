"""`misfit`: the item's curve has a shape that the model can't take."""

import numpy as np
from scipy.special import chdtrc

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.quality.responses import Responses
from calibrant.irt.marginal import curve
from calibrant.irt.response import Array

FLAG = "misfit"

_FEWEST = 20  # of each answer, for the chi-square to hold
_SMALLEST = 0.02  # the root mean square gap in P worth a flag
_REACH = 2.5  # SDs; bends level off here, so that one outlier can't raise the flag


def check(responses: Responses, alpha: float) -> Finding | None:
    """A score test (Rao, 1948) of square and cubic bends in the logit, and a 1PL item's slope."""
    if min(responses.right, responses.count - responses.right) < _FEWEST:
        return None
    best = responses.modelled
    if best is None:
        return None
    free = np.flatnonzero(best.covariance.diagonal())
    right, gradient = curve(best.parameters, responses.points)
    standard = _REACH * np.tanh(responses.points / responses.population.sd / _REACH)
    bends = [gradient[1] * standard**2, gradient[1] * standard**3]
    if 0 not in free:
        bends.append(gradient[0])
    means = responses.marginal.expect(np.vstack([right, gradient[free], *bends]))
    expected = np.clip(means[0], 1e-6, 1 - 1e-6).astype(np.float64)
    spread = np.sqrt(expected * (1 - expected))
    # The bends' part that refitting the model's own parameters could not absorb.
    basis = np.linalg.qr((means[1:] / spread).T).Q[:, len(free) :]
    departure = ((responses.scores - expected) / spread) @ basis
    chi_square = float(departure @ departure)
    chance = chdtrc(len(bends), chi_square)
    gap = np.sqrt(np.mean((spread * (basis @ departure)) ** 2))
    if chance > alpha or gap < _SMALLEST:
        return None
    return Finding(
        FLAG,
        f"The {responses.settings.model.upper()} curve misses the responses by about {gap:.2f} in "
        f"probability (chi-square {chi_square:.1f} on {len(bends)} df, p = {chance:.1g}, "
        f"{responses.count:,} responses). {_worst_fifth(responses, expected)}",
    )


def _worst_fifth(responses: Responses, expected: Array) -> str:
    fifths = np.array_split(np.argsort(responses.theta, kind="stable"), 5)
    shares = np.array([(responses.scores[rows].mean(), expected[rows].mean()) for rows in fifths])
    worst = int(np.abs(shares[:, 0] - shares[:, 1]).argmax())
    name = ("weakest", "second weakest", "middle", "second ablest", "ablest")[worst]
    return (
        f"Of the {name} fifth of its examinees, {shares[worst, 0]:.0%} were right where the curve "
        f"expects {shares[worst, 1]:.0%}."
    )
