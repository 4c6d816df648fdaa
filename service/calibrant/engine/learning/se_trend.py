"""How the standard errors that a platform reports vary with ability.

An estimate and its SE give a normal likelihood, but the true one leans toward abilities that the
test measures less well. Ignored, that narrows the population and inflates every slope. The lean
is one function of θ for all examinees, so it is folded into the population's weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibrant.engine.examinees.ability import Ability, ReportedAbility
from calibrant.irt.arrays import Array
from calibrant.irt.coarse import COARSE, coarse_shares
from calibrant.irt.grid import GRID

_FEWEST = 2.0  # examinees near a point, for their SEs to count


@dataclass(frozen=True)
class SeTrend:
    # Examinees, and the sum of their log SEs, at each point of the coarse grid.
    counts: tuple[float, ...] = (0.0,) * COARSE.size
    log_se: tuple[float, ...] = (0.0,) * COARSE.size
    power: float = 0.0
    """Averaged over all examinees, where those with a response vector count as 0."""

    def factors(self) -> Array:
        """SE(θ) to the power, on the grid."""
        counts = np.array(self.counts)
        known = counts >= _FEWEST
        if not known.any():
            return np.ones(GRID.size)
        means = np.array(self.log_se)[known] / counts[known]
        return np.asarray(np.exp(self.power * np.interp(GRID, COARSE[known], means)))

    @staticmethod
    def learn(
        last: "SeTrend | None", abilities: Sequence[Ability], past: float
    ) -> "SeTrend | None":
        """With the examinees before these counting as `past`. None until one's likelihood leans."""
        reported = [
            (each.theta, each.log_se, each.se_power)
            for each in abilities
            if isinstance(each, ReportedAbility) and each.se_power
        ]
        if last is None and not reported:
            return None
        theta, log_se, power = np.array(reported).reshape(-1, 3).T
        last = last or SeTrend()
        kept = min(past / (sum(last.counts) or 1.0), 1.0)
        shares = coarse_shares(theta)
        return SeTrend(
            tuple((kept * np.array(last.counts) + shares.sum(axis=1)).tolist()),
            tuple((kept * np.array(last.log_se) + shares @ log_se).tolist()),
            float(past * last.power + power.sum()) / (past + len(abilities)),
        )
