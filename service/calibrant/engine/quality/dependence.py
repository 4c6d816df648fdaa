"""`dependent`: two items of a set go together far more than ability explains."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.special import ndtr

FLAG = "dependent"

# The residual correlation that is worth a flag. Any passage causes some: a testlet variance of 0.25
# gives about 0.05.
_STRONG = 0.2
_ALPHA = 0.005  # for an item, shared between its pairs
_FEWEST = 50  # who answered both
_NAMED = 3


class Residuals(NamedTuple):
    """An item's scores, less what each examinee's operational test predicts."""

    examinees: Indices
    residuals: Array
    expected: Array
    variances: Array
    curve: Array  # the expected score at each point of ability


class _Pair(NamedTuple):
    correlation: float
    z: float
    examinees: int


def residuals_of(responses: ItemResponses) -> Residuals | None:
    """None where the responses are too few, or no curve fits them."""
    if responses.count < _FEWEST or (best := responses.own_fit) is None:
        return None
    curves = responses.model.curves(best.parameters, responses.marginal.points)
    scores = np.arange(len(curves))
    curve = scores @ curves
    expected, squares = responses.marginal.expect(np.array([curve, scores**2 @ curves]))
    variances = np.maximum(squares - expected**2, 1e-6)
    examinees = np.array(responses.sample.examinees)
    return Residuals(examinees, responses.scores - expected, expected, variances, curve)


def check(responses: ItemResponses, mates: Mapping[str, Residuals | None]) -> Finding | None:
    """Residual correlations, like Yen's Q3, with the set's other items."""
    own = residuals_of(responses)
    if own is None:
        return None
    pairs = {id_: _pair(responses, own, mate) for id_, mate in mates.items() if mate}
    strong = [
        (id_, pair)
        for id_, pair in pairs.items()
        if pair and pair.correlation >= _STRONG and ndtr(-pair.z) <= _ALPHA / len(pairs)
    ]
    if not strong:
        return None
    strong.sort(key=lambda each: -each[1].correlation)
    named = "; ".join(
        f"{id_!r} (residual correlation {pair.correlation:.2f}, z = {pair.z:.1f}, "
        f"{pair.examinees:,} examinees)"
        for id_, pair in strong[:_NAMED]
    )
    more = f"; and {len(strong) - _NAMED} more" if len(strong) > _NAMED else ""
    return Finding(FLAG, f"Beyond what ability explains, its scores go with {named}{more}.")


def _pair(responses: ItemResponses, own: Residuals, mate: Residuals) -> _Pair | None:
    both, ours, theirs = np.intersect1d(own.examinees, mate.examinees, return_indices=True)
    if len(both) < _FEWEST:
        return None
    # The error in an examinee's ability is in both residuals, and would correlate even independent
    # items. Subtract the covariance that it causes.
    by_ability = responses.marginal.expect(own.curve * mate.curve)[ours]
    by_ability -= own.expected[ours] * mate.expected[theirs]
    excess = own.residuals[ours] * mate.residuals[theirs] - by_ability
    variances = own.variances[ours], mate.variances[theirs]
    # The larger of the two, so that a few rare scores in common can't raise the flag.
    spread = math.sqrt(max(excess @ excess, variances[0] @ variances[1]))
    correlation = excess.sum() / math.sqrt(variances[0].sum() * variances[1].sum())
    return _Pair(min(float(correlation), 1.0), float(excess.sum() / spread), len(both))
