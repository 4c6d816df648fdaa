"""The running sums behind the drift check, and what follows from them for each bank row."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.items.bank import Bank
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.grid import GRID

# A response's weight falls by e over this many more, so that a long clean past can't hide a change.
_MEMORY = 500
# The smallest shift in b that is worth a flag. For a slope above 3, it is one logit instead.
_SMALLEST = 1 / 3
# An item is erratic if both its infit and its mean squared residual, less the expected one, are
# above these limits by this many standard errors. The second limit is in score points squared. It
# spares an extreme item, whose infit a few slips can multiply.
_ERRATIC_INFIT, _ERRATIC_EXCESS, _ERRATIC_CRITICAL = 1.25, 0.025, 2.5
# Or, for a 0/1 item, if that excess is this share of what reversed scores would give. A flat item
# gives half.
_ERRATIC_SHARE = 0.25
SD_OF_INFIT, _SD_OF_EXCESS = 2.0, 0.25  # for a single response
_LARGEST_INFIT = 100.0  # with guessing, the expected squares can be estimated as 0 or less
_LARGEST_PQ = 0.245  # just under 1/4, so that the limit for an excess never falls to 0
LEAST_INFORMATION = 1e-6
_STEP = float(GRID[1] - GRID[0])


class Tally(NamedTuple):
    """One bank row's count of responses, and sums over them in which the older ones fade."""

    responses: int = 0
    gradient: float = 0.0  # of the log-likelihood in b, which is a residual times the slope
    squares: float = 0.0  # of each response's gradient
    curvature: float = 0.0  # minus the second derivative, which is what the bank expects of those
    theta: float = 0.0  # ability × squared gradient, to tell where on the curve the evidence lies


class Tallies:
    """Several rows' tallies as columns, and what follows from them."""

    def __init__(self, table: Array) -> None:
        self.responses, self.gradient, self._squares, self._curvature, self._theta = table.T
        # Either estimates the information. Each runs low while a rare outcome is yet to be seen.
        self.information = np.maximum(self._squares, self._curvature).clip(min=LEAST_INFORMATION)
        # How many the faded responses count for.
        self.weight = -_MEMORY * np.expm1(-self.responses / _MEMORY)
        # One scoring step from the bank's b, and its variance. It falls short of a large shift.
        self.step = self.gradient / self.information
        self.sampling = (1 + np.exp(-self.responses / _MEMORY)) / 2 / self.information

    @property
    def theta(self) -> Array:
        """The ability around which each row's evidence lies."""
        return np.asarray(self._theta / self._squares)

    @property
    def infit(self) -> Array:
        """Squared residuals, over what the bank expects of them."""
        return np.asarray(
            self._squares / np.maximum(self._curvature, self._squares / _LARGEST_INFIT)
        )

    def are_erratic(self, slopes: Array, max_scores: Indices) -> NDArray[np.bool_]:
        """Which rows' responses lie far from their curves, as under a wrong key.

        `step` can't show this. It never gets much beyond 1 / slope, which may be within the bank's
        own error. And reversing the scores of an item that half get right leaves it at 0.
        """
        margin = _ERRATIC_CRITICAL / np.sqrt(self.weight)
        excess = (self._squares - self._curvature) / (self.weight * slopes**2)
        has_high_infit = self.infit > _ERRATIC_INFIT + margin * SD_OF_INFIT
        has_large_excess = excess > _ERRATIC_EXCESS + margin * _SD_OF_EXCESS
        # An adaptive test gives an item where P is near 1/2, and there even reversed scores hardly
        # raise the infit. They give an excess of 1 − 4PQ. Chance gives one of variance PQ(1 − 4PQ).
        pq = np.clip(self._curvature / (self.weight * slopes**2), 0, _LARGEST_PQ)
        limit = _ERRATIC_SHARE * (1 - 4 * pq) + margin * np.sqrt(pq * (1 - 4 * pq))
        return np.asarray(
            (has_high_infit & has_large_excess) | ((max_scores == 1) & (excess > limit))
        )

    def relative_size(self, slopes: Array) -> Array:
        """Each step as a multiple of the smallest shift that is worth a flag."""
        return np.asarray(np.abs(self.step) * np.maximum(1 / _SMALLEST, np.abs(slopes)))


def with_fading(old: Array, added: Array, counts: Indices) -> Array:
    """Each row's sums after `counts` more responses, with every response faded by its age."""
    age = counts[:, None] / _MEMORY
    return np.asarray(old * np.exp(-age) - added * np.expm1(-age) / age)


def response_terms(bank: Bank, abilities: Sequence[ScoredAbility], posterior: Array) -> list[Array]:
    """Every response's part in the sums of a Tally."""
    # Raising b is the same as lowering θ, so the derivatives in b are differences along the grid.
    # Summation by parts moves those from the bank's table to the posterior, which saves a table of
    # derivatives.
    padded = np.zeros((len(posterior), GRID.size + 2))
    padded[:, 2:-2] = posterior[:, 1:-1]
    rises = np.diff(padded)
    stencils = np.empty((len(posterior), 2, GRID.size))
    np.add(rises[:, 1:], rises[:, :-1], out=stencils[:, 0])
    np.subtract(rises[:, :-1], rises[:, 1:], out=stencils[:, 1])
    first, second = np.concatenate(
        [
            stencil.dot(bank.rows.log_table(ability.codes).T)
            for ability, stencil in zip(abilities, stencils, strict=True)
        ],
        axis=1,
    )
    gradient, curvature = first / (2 * _STEP), second / _STEP**2
    theta = np.repeat(posterior @ GRID, [len(ability.codes) for ability in abilities])
    return [gradient, gradient**2, curvature, theta * gradient**2]
