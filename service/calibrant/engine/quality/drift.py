"""`drift`: an operational item has become easier or harder than the bank says.

The test adds up the derivative of each examinee's marginal log-likelihood in the item's b. That
sum has mean zero however adaptively the items were chosen. A residual at the ability estimate
does not, whether the estimate includes the item or leaves it out.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, cast

import numpy as np

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.items.bank import Bank
from calibrant.engine.learning.evidence import Evidence, likelihoods_of
from calibrant.engine.learning.population import Population
from calibrant.engine.quality.bank_error import shift_variances
from calibrant.irt.arrays import Array
from calibrant.irt.grid import GRID

FLAG = "drift"

# A response's weight falls by e over this many more, so that a long clean past can't hide a change.
_MEMORY = 500
_FEWEST = 100
_CRITICAL = 2.0
# Sampling error is drawn afresh as the looks repeat; the bank's error is drawn once.
_REPEATED_LOOKS = 1.8
# The smallest shift in b that is worth a flag. A steep item needs only to move by one logit.
_SMALLEST = 1 / 3
_STEP = float(GRID[1] - GRID[0])


class Tally(NamedTuple):
    """One bank row's responses, and weighted sums over them."""

    responses: int = 0
    gradient: float = 0.0
    squares: float = 0.0
    curvature: float = 0.0
    theta: float = 0.0  # ability × squared gradient, to tell where on the curve the evidence lies


@dataclass(frozen=True)
class Drift:
    """What the response vectors so far say of each bank row."""

    tallies: dict[int, Tally] = field(default_factory=dict)

    def updated(self, bank: Bank, block: Sequence[Evidence], population: Population) -> "Drift":
        """With one more block of examinees."""
        block = [each for each in block if isinstance(each.ability, ScoredAbility)]
        scored = cast("list[ScoredAbility]", [each.ability for each in block])
        if not scored:
            return self
        rows, which, counts = np.unique(
            bank.curves.item_of_code[np.concatenate([ability.codes for ability in scored])],
            return_inverse=True,
            return_counts=True,
        )
        examinees, _, groups = zip(*block, strict=True)
        terms = _terms(
            bank, scored, population.posteriors(likelihoods_of(block), examinees, groups)
        )
        added = np.array([np.bincount(which, term) for term in terms]).T
        keys, empty = rows.tolist(), Tally()
        before = np.array([self.tallies.get(row, empty) for row in keys], dtype=np.float64)
        age = counts[:, None] / _MEMORY
        sums = before[:, 1:] * np.exp(-age) - added * np.expm1(-age) / age
        responses = before[:, 0].astype(np.int64) + counts
        tallies = map(Tally, responses.tolist(), *sums.T.tolist())
        return Drift(self.tallies | dict(zip(keys, tallies, strict=True)))

    def responses(self, bank: Bank) -> dict[str, int]:
        """The responses to every operational item since its last revision."""
        empty = Tally()
        return {item: self.tallies.get(row, empty).responses for item, row in bank.row_of.items()}

    def findings(self, bank: Bank) -> dict[str, Finding]:
        """The items whose shift in b is beyond both sampling error and the bank's own error."""
        rows = [
            row
            for row, tally in self.tallies.items()
            if tally.responses >= _FEWEST
            and tally.squares > 1e-6
            and bank.row_of[bank.rows[row].id] == row
        ]
        if not rows:
            return {}
        responses, gradient, squares, curvature, theta = np.array([self.tallies[r] for r in rows]).T
        # Either estimates the information. Each runs low while a rare outcome is yet to be seen.
        information = np.maximum(squares, curvature)
        shift = gradient / information
        sampling = (1 + np.exp(-responses / _MEMORY)) / 2 / information
        inherited = shift_variances(bank, rows, theta / squares, shift, sampling)
        slope = np.abs(bank.curves.slopes[rows])
        drifted = (shift**2 > _CRITICAL**2 * (_REPEATED_LOOKS * sampling + inherited)) & (
            np.abs(shift) * np.maximum(1 / _SMALLEST, slope) >= 1
        )
        return {
            bank.rows[rows[index]].id: _finding(
                int(responses[index]),
                shift[index],
                bank.rows[rows[index]].a > 0,
                math.sqrt(sampling[index] + inherited[index]),
            )
            for index in np.flatnonzero(drifted)
        }


def _terms(bank: Bank, abilities: Sequence[ScoredAbility], posterior: Array) -> list[Array]:
    """Every response's part in the sums of a Tally."""
    # Raising b is lowering θ. Summed by parts, the differences in θ move from the bank's table to
    # the posterior, so no table of derivatives is needed.
    posterior[:, [0, -1]] = 0
    above, below = np.roll(posterior, -1, axis=1), np.roll(posterior, 1, axis=1)
    stencils = np.stack(
        [(above - below) / (2 * _STEP), (2 * posterior - above - below) / _STEP**2], axis=2
    )
    table = bank.log_table
    gradient, curvature = np.concatenate(
        [
            table.take(ability.codes, axis=0) @ stencil
            for ability, stencil in zip(abilities, stencils, strict=True)
        ]
    ).T
    theta = np.repeat(posterior @ GRID, [len(ability.codes) for ability in abilities])
    return [gradient, gradient**2, curvature, theta * gradient**2]


def _finding(responses: int, shift: float, rising: bool, error: float) -> Finding:
    return Finding(
        FLAG,
        f"After {responses:,} responses, the latest weighing most, the item is "
        f"{'harder' if (shift > 0) == rising else 'easier'} than the bank says: b has moved by "
        f"about {shift:+.2f}, with a standard error of {error:.2f} that includes the bank's own.",
    )
