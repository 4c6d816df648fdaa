"""Whether a miskeyed item's responses are sound after a correction.

If the platform's key was mended in mid-run, only part of the responses are reversed, and the slope
over them all can hide that part. So the first n and the last n are also tested, for every n.
"""

import numpy as np

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.irt.arrays import Array

OUTWEIGHED = Finding(
    "miskeyed",
    "Abler examinees did worse on part of this item's responses, and the rest outweigh them, as "
    "when a key is mended in mid-run. That part still counts: rescore it, or drop the responses.",
)
RESTORED = Finding(
    "miskeyed",
    "Abler examinees did worse on this item, and the correction that mended it has been undone.",
)

_FEWEST = 10
# Limits for z, over all the responses and over a part. Both are looser than for raising the flag.
_IN_ALL = -1.0
_IN_PART = -2.2


def still_reversed(responses: ItemResponses, turned_over: bool = False) -> bool:
    """With `turned_over`, judge the scores as they would be on a reversed scale."""
    if not responses.count:
        return False
    theta, scores = responses.theta, responses.scores.astype(np.float64)
    if turned_over:
        scores = -scores
    first, last = _running_z(theta, scores), _running_z(theta[::-1], scores[::-1])
    return bool(first[-1] < _IN_ALL or min(first.min(), last.min()) < _IN_PART)


def _running_z(theta: Array, scores: Array) -> Array:
    """The correlation of ability and score over the first n responses, times √n."""
    n = np.arange(1, len(theta) + 1)

    def products(one: Array, other: Array) -> Array:
        return np.asarray((one * other).cumsum() - one.cumsum() * other.cumsum() / n)

    spread = np.maximum(products(theta, theta) * products(scores, scores), 1e-6)
    return np.asarray(products(theta, scores) * np.sqrt(n / spread))[min(_FEWEST, len(n)) - 1 :]
