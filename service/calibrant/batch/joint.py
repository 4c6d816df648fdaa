"""`joint`: classical joint maximum likelihood (Birnbaum, 1968), with the operational items fixed.

Every ability is a parameter, so estimates are biased on short tests, and slopes can run off to
infinity. There is no prior and no correction. Examinees with all answers right or all wrong are
left out. Standard errors allow for the abilities being estimated.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit, log_expit

from calibrant.batch.cohort import Cohort, Entries
from calibrant.batch.outcome import Outcome, Tick, covariances, outcomes, without_extremes
from calibrant.errors import Invalid
from calibrant.irt.ability import score_terms
from calibrant.irt.grid import GRID
from calibrant.irt.response import Array, log_probabilities

_FURTHEST = GRID[-1]  # under the 3PL, a mixed pattern too can have its maximum at −∞
_STEEPEST = 15.0  # a slope that gets here is on its way to infinity
_TOLERANCE = 1e-5  # on a step's squared length, measured in standard errors
_STEPS = 300
_AT_A_TIME = 2**17


def fit(cohort: Cohort, pretest: Entries, tick: Tick) -> list[Outcome]:
    while True:
        operational, pretest = without_extremes(cohort, pretest)
        search = _Search(cohort, operational, pretest)
        runaway = search.run(tick)
        if not runaway.any():
            size = len(range(2)[search.free])
            covariance = covariances(search.information, len(cohort.items), size)
            return outcomes(cohort, pretest, search.parameters, search.free, covariance)
        # Such an item drags the abilities with it, so the others are fitted again without it.
        pretest = pretest.where(~runaway[pretest.item])


class _Search:
    """Fisher scoring over items and abilities together, with the abilities eliminated."""

    def __init__(self, cohort: Cohort, operational: Entries, pretest: Entries) -> None:
        self.cohort, self.pretest = cohort, pretest
        starts = range(0, len(operational.item), _AT_A_TIME)
        self.operational = [operational.where(slice(at, at + _AT_A_TIME)) for at in starts]
        self.free = slice(1 if cohort.settings.model == "1pl" else 0, 2)
        slope = cohort.settings.scale if self.free.start else 1.0
        self.parameters = np.tile([slope, 0.0, -np.inf], (len(cohort.items), 1))
        prior = (-0.5 * (GRID - cohort.population.mean) ** 2).astype(np.float32)
        self.theta = GRID[(cohort.log_likelihoods + prior).argmax(axis=1)]
        self.information = np.empty((0, 0))

    def run(self, tick: Tick) -> NDArray[np.bool_]:
        """Converge, or stop at items whose slope runs away. Returns which they are."""
        value = self._value(self.theta, self.parameters)
        for _ in range(_STEPS):
            tick()
            of_theta, of_items, promised = self._step()
            runaway: NDArray[np.bool_] = np.abs(self.parameters[:, 0]) > _STEEPEST
            if promised < _TOLERANCE or runaway.any():
                return runaway
            for share in 0.5 ** np.arange(20):
                theta = np.clip(self.theta + share * of_theta, -_FURTHEST, _FURTHEST)
                parameters = self.parameters.copy()
                parameters[:, self.free] += share * of_items
                if (found := self._value(theta, parameters)) > value:
                    break
            else:
                return runaway  # nothing is left to gain but rounding
            self.theta, self.parameters, value = theta, parameters, found
        raise Invalid("no_convergence", "joint did not converge on these data; try mem.")

    def _logits(self, theta: Array, parameters: Array) -> Array:
        examinee, item, _ = self.pretest
        return np.asarray(parameters[item, 0] * theta[examinee] + parameters[item, 1])

    def _value(self, theta: Array, parameters: Array) -> float:
        bank = self.cohort.bank
        value = log_expit((2 * self.pretest.score - 1) * self._logits(theta, parameters)).sum()
        for examinee, item, score in self.operational:
            a, b, c = bank.parameters.T[:, item]
            wrong, right = log_probabilities(theta[examinee], a, b, c, bank.scale)
            value += np.where(score, right, wrong).sum()
        return float(value)

    def _step(self) -> tuple[Array, Array, float]:
        bank, people = self.cohort.bank, self.cohort.size
        examinee, item, score = self.pretest
        right, slope = expit(self._logits(self.theta, self.parameters)), self.parameters[item, 0]
        residual, weight = score - right, right * (1 - right)
        gradient = np.zeros(people) + np.bincount(examinee, slope * residual, people)
        precision = np.bincount(examinee, slope**2 * weight, people) + 1e-9
        for taker, row, answer in self.operational:
            a, b, c = bank.parameters.T[:, row]
            shares, informs, _ = score_terms(
                self.theta[taker], answer.astype(np.float64), bank.scale * a, b, c
            )
            gradient += np.bincount(taker, shares, people)
            precision += np.bincount(taker, informs, people)
        # More precision keeps an ability's own step within 1, and none of it moves one at a limit.
        held = (np.abs(self.theta) == _FURTHEST) & (gradient * self.theta > 0)
        variance = ~held / np.maximum(precision, np.abs(gradient))

        design = np.stack([self.theta[examinee], np.ones(len(item))], axis=1)[:, self.free]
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
        return of_theta / shrink, step.reshape(items, size) / shrink, promised
