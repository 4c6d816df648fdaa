"""`joint`: classical joint maximum likelihood (Birnbaum, 1968), with the operational items fixed.

Every ability is a parameter, so estimates are biased on short tests, and slopes can run off to
infinity. There is no prior and no correction. Examinees with all answers right or all wrong are
left out. Standard errors allow for the abilities being estimated.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from calibrant.batch.cohort import Cohort
from calibrant.batch.entries import Entries
from calibrant.batch.extremes import without_extremes
from calibrant.batch.outcome import Fitted, Tick, outcomes
from calibrant.errors import Invalid
from calibrant.irt.arrays import Array
from calibrant.irt.grid import GRID
from calibrant.irt.models import MODELS
from calibrant.irt.optimize import safe_share

_FURTHEST = GRID[-1]  # under the 3PL, a mixed pattern too can have its maximum at −∞
_STEEPEST = 15.0  # a slope that gets here is on its way to infinity
_TOLERANCE = 1e-5  # on a step's squared length, measured in standard errors
_STEPS = 300
_AT_A_TIME = 2**17
_CURVE = MODELS["2pl"]


def fit(cohort: Cohort, pretest: Entries, tick: Tick) -> Fitted:
    # Each pass but the last drops an item.
    for _ in range(len(cohort.items) + 1):
        operational, pretest = without_extremes(cohort, pretest)
        search = _Search(cohort, operational, pretest)
        runaway = search.run(tick)
        if not runaway.any():
            break
        # Such an item drags the abilities with it, so the others are fitted again without it.
        pretest = pretest.where(~runaway[pretest.item])
    return Fitted(outcomes(cohort, pretest, list(search.parameters), search.information))


class _Search:
    """Fisher scoring over items and abilities together, with the abilities eliminated."""

    def __init__(self, cohort: Cohort, operational: Entries, pretest: Entries) -> None:
        self.cohort, self.pretest = cohort, pretest
        starts = range(0, len(operational.item), _AT_A_TIME)
        parts = (operational.where(slice(at, at + _AT_A_TIME)) for at in starts)
        first_code = cohort.bank.curves.first_code.astype(np.int32)
        self.operational = [(who, first_code[item] + score) for who, item, score in parts]
        self.parameters = np.array([model.start() for model in cohort.models])
        # Which of each item's slope and intercept are estimated.
        self.free = np.array([(model.fixed_a is None, True) for model in cohort.models])
        prior = (-0.5 * (GRID - cohort.population.mean) ** 2).astype(np.float32)
        self.theta = GRID[(cohort.log_likelihoods + prior).argmax(axis=1)]
        self.information = np.empty((0, 0))
        self.value = self._value()

    def run(self, tick: Tick) -> NDArray[np.bool_]:
        """Converge, or stop at items whose slope runs away. Returns which they are."""
        for _ in range(_STEPS):
            tick()
            of_theta, of_items, promised = self._step()
            slopes, has_free_slope = self.parameters[:, 0], self.free[:, 0]
            runaway: NDArray[np.bool_] = (np.abs(slopes) > _STEEPEST) & has_free_slope
            if promised < _TOLERANCE or runaway.any():
                return runaway
            if not self._move(of_theta, of_items):
                return runaway  # nothing is left to gain but rounding
        raise Invalid("no_convergence", "joint did not converge on these data; try mem.")

    def _move(self, of_theta: Array, of_items: Array) -> bool:
        """Take as much of a step as raises the likelihood. Returns whether any did."""
        theta, parameters = self.theta, self.parameters

        def value_at(share: Array) -> float:
            self.theta = np.clip(theta + share * of_theta, -_FURTHEST, _FURTHEST)
            self.parameters = parameters.copy()
            self.parameters[:, :2] += share * of_items
            self.value = self._value()
            return self.value

        return bool(safe_share(value_at, np.nextafter(self.value, np.inf)))

    def _logits(self) -> Array:
        """The logit of each pretest response, shaped (1, responses) as the model takes them."""
        slope, intercept, _ = self.parameters[self.pretest.item].T
        return np.asarray(slope * self.theta[self.pretest.examinee] + intercept)[None]

    def _value(self) -> float:
        value = np.choose(self.pretest.score, _CURVE.log_probabilities(self._logits())).sum()
        for examinee, codes in self.operational:
            value += self.cohort.bank.curves.log_probabilities(self.theta[examinee], codes).sum()
        return float(value)

    def _step(self) -> tuple[Array, Array, float]:
        """The steps for the abilities and for the items, and their squared length in SEs.

        The abilities' information is diagonal, so they drop out by a Schur complement. That leaves
        the items' information, which is kept for the standard errors.
        """
        people = self.cohort.size
        examinee, item, score = self.pretest
        slope = self.parameters[item, 0]
        residual, weight, _ = _CURVE.ability_terms(self._logits(), 0.0, 1.0, score)
        gradient = np.zeros(people) + np.bincount(examinee, slope * residual, people)
        precision = np.bincount(examinee, slope**2 * weight, people) + 1e-9
        for taker, codes in self.operational:
            terms = self.cohort.bank.curves.ability_terms(self.theta[taker], codes)
            gradient += np.bincount(taker, terms.gradient, people)
            precision += np.bincount(taker, terms.information, people)
        # An ability that presses against the end of the grid stays there. For the others, the
        # precision is raised where needed to keep the step within 1.
        held = (np.abs(self.theta) == _FURTHEST) & (gradient * self.theta > 0)
        variance = ~held / np.maximum(precision, np.abs(gradient))

        design = np.stack([self.theta[examinee], np.ones(len(item))], axis=1) * self.free[item]
        size, items = design.shape[1], len(self.parameters)
        columns = (size * item[:, None] + np.arange(size)).ravel()
        crossed = csr_array(
            ((design * (slope * weight)[:, None]).ravel(), (np.repeat(examinee, size), columns)),
            shape=(people, size * items),
        )
        self.information = -(crossed.T @ (crossed * variance[:, None])).toarray()
        own = size * np.arange(items)
        for p, q in np.ndindex(size, size):
            sums = np.bincount(item, weight * design[:, p] * design[:, q], items)
            self.information[own + p, own + q] += sums
        pull = np.bincount(columns, (design * residual[:, None]).ravel(), size * items)
        ridge = 1e-6 * np.eye(len(pull))
        step = np.linalg.solve(self.information + ridge, pull - crossed.T @ (variance * gradient))
        of_theta = variance * (gradient - crossed @ step)
        shrink = max(np.abs(step).max(), 1.0)
        promised = float(step @ pull + of_theta @ gradient)
        self.information = self.information[np.ix_(self.free.ravel(), self.free.ravel())]
        return of_theta / shrink, step.reshape(items, size) / shrink, promised
