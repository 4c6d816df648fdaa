"""Ability after each item, from running sums on a grid, so that an item costs one addition."""

import numpy as np
from numpy.typing import NDArray

from calibrant.irt.arrays import Array
from calibrant.irt.curves import Curves
from calibrant_sim.cat.design import CatDesign

Floats = NDArray[np.float32]

POINTS: Array = np.linspace(-4.0, 4.0, 81)
STEP = POINTS[1] - POINTS[0]

_RUNNING_SUM = np.triu(np.ones((POINTS.size, POINTS.size), np.float32))  # faster than cumsum
_POWERS = np.stack([POINTS, POINTS**2], axis=1).astype(np.float32)
_FICTITIOUS_SLOPE = 0.5 * 1.7  # a × D of the imagined item that starts the likelihood
# Four neighbouring points, and the matrix that turns their values into a cubic's coefficients.
_STENCIL = np.arange(4)
_CUBIC = np.linalg.inv(np.vander(_STENCIL))


def normalised(logs: Floats) -> Floats:
    """Weights that sum to one in each row."""
    weights = logs - logs[np.arange(len(logs)), logs.argmax(axis=1), None]
    # The floor keeps products clear of subnormal numbers, which are slow.
    np.exp(weights.clip(-40, 0, out=weights), out=weights)
    weights /= (weights @ np.ones(logs.shape[1], np.float32))[:, None]
    return weights


class ScoreTables:
    """What each response, by its code, adds to an examinee's sums."""

    def __init__(self, curves: Curves, design: CatDesign) -> None:
        self.scoring = design.scoring
        self.curves = curves
        tables = {}
        if design.scoring == "eap" or design.rule != "pfi":
            tables["log"] = curves.log_table(POINTS)
        if design.scoring != "eap":
            codes = np.arange(len(curves.item_of_code))[:, None]
            tables["gradient"], information, warm = curves.ability_terms(POINTS, codes)
            if design.scoring == "wle":
                tables |= {"information": information + 1e-30, "warm": warm}
        self.tables = {name: table.astype(np.float32) for name, table in tables.items()}
        normal = design.scoring == "eap" and design.eap_prior == "normal"
        self.log_prior = -0.5 * POINTS**2 * normal
        self.b_range = np.clip(
            [curves.locations.min(), curves.locations.max()], POINTS[0], POINTS[-1]
        )


class RunningScore:
    """`theta` and `weights` (the likelihood, or for an EAP the posterior) of tests under way."""

    def __init__(self, tables: ScoreTables, start: Array) -> None:
        self._tables = tables
        self._sums = {
            name: np.zeros((len(start), POINTS.size), np.float32) for name in tables.tables
        }
        self._earned, self._possible = np.zeros((2, len(start)), np.intp)
        self.theta = start
        self.weights = np.empty((len(start), 0), np.float32)
        if "log" in self._sums:
            self._sums["log"] += tables.log_prior
            # The first choice imagines a right and a wrong answer to a weak item whose b is the
            # starting θ. Their likelihood P·Q is proportional to cosh(logit / 2)⁻².
            half_logit = (_FICTITIOUS_SLOPE / 2 * (POINTS - start[:, None])).astype(np.float32)
            self.weights = normalised(self._sums["log"] - 2 * np.log(np.cosh(half_logit)))

    def add(self, items: NDArray[np.intp], scores: NDArray[np.intp]) -> None:
        curves, sums = self._tables.curves, self._sums
        codes = curves.first_code[items] + scores
        for name, table in self._tables.tables.items():
            sums[name] += table.take(codes, axis=0)
        self._earned += scores
        self._possible += curves.max_scores[items]
        if "log" in sums:
            self.weights = normalised(sums["log"])
        match self._tables.scoring:
            case "eap":
                self.theta = (self.weights @ _POWERS)[:, 0].astype(np.float64)
            case "wle":
                self.theta = _highest_maximum(sums["gradient"] + sums["warm"] / sums["information"])
            case "ml":
                # Dodd's step: with no maximum yet, go halfway to the bank's most extreme item.
                halfway = (self.theta + self._tables.b_range[np.sign(scores)]) / 2
                mixed = self._earned % self._possible > 0
                self.theta = np.where(mixed, _highest_maximum(sums["gradient"]), halfway)

    def posterior_sd(self) -> Array:
        mean, square = (self.weights.astype(np.float64) @ _POWERS).T
        # The grid can't show less than the spread within one of its steps.
        return np.asarray(np.sqrt(np.maximum(square - mean**2, STEP**2 / 12)))


def _highest_maximum(gradient: Floats) -> Array:
    """Where the gradient's integral peaks: the root of a cubic through the four nearest points."""
    last = POINTS.size - 1
    rows = np.arange(len(gradient))
    left = np.minimum((gradient @ _RUNNING_SUM).argmax(axis=1), last - 1)
    first = np.clip(left - 1, 0, last - 3)
    near = gradient.take(rows * POINTS.size + first + _STENCIL[:, None])
    cube, square, linear, constant = _CUBIC @ near
    low = left - first
    before, after = near[low, rows], near[low + 1, rows]
    x = low + np.clip(before / np.maximum(before - after, 1e-30), 0, 1, dtype=np.float64)
    slope = np.minimum((3 * cube * x + 2 * square) * x + linear, -1e-30)
    x -= (((cube * x + square) * x + linear) * x + constant) / slope
    return np.asarray(POINTS[0] + STEP * (first + np.clip(x, low, low + 1)))
