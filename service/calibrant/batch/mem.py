"""`mem`: fixed-parameter calibration by multiple EM cycles (Ban et al., 2001; Kim, 2006).

Every response enters the posterior, so pretest items inform each other. The population is normal,
with its mean and SD estimated unless fixed. There is no prior on a or b; a free c has Beta(5, 17).
Standard errors come from the observed information of all parameters together (Louis, 1982).
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import logit

from calibrant.batch.accelerate import Cycle, converge
from calibrant.batch.cohort import Cohort, Entries
from calibrant.batch.curves import Curves
from calibrant.batch.outcome import Outcome, Tick, covariances, outcomes, varied
from calibrant.errors import Invalid
from calibrant.irt.grid import GRID, normal_weights
from calibrant.irt.response import Array

_BLOCK = 4096
_TOLERANCE = 1e-4  # on a cycle's squared step, measured in standard errors
_ROUNDS = 200
_POWERS = np.stack([GRID, GRID**2])


def fit(cohort: Cohort, pretest: Entries, tick: Tick) -> list[Outcome]:
    if cohort.settings.population.kind == "empirical":
        raise Invalid("unsupported_population", "mem takes a normal or a fixed population.")
    used = pretest.where(varied(pretest, len(cohort.items))[pretest.item])
    em = _Em(cohort, used, tick)
    best, converged = converge(em.cycle, em.start(), _TOLERANCE, _ROUNDS)
    if not converged:
        raise Invalid("no_convergence", "mem did not converge on these data; try bayes or mml.")
    curves = em.curves(best)
    covariance = covariances(em.information(best), len(cohort.items), len(range(3)[em.free]))
    return outcomes(cohort, used, curves.parameters, em.free, covariance)


class _Em:
    """Its parameters are one vector: the items' free ones, the population's mean and its log SD."""

    def __init__(self, cohort: Cohort, used: Entries, tick: Tick) -> None:
        settings = cohort.settings
        self.cohort, self.tick, self.items = cohort, tick, len(cohort.items)
        self.learns = settings.population.kind == "normal"
        c = settings.fixed_c if settings.model == "3pl" else 0.0
        self.free = slice(1 if settings.model == "1pl" else 0, 3 if c is None else 2)
        answers = used.indicators(cohort.size, self.items)
        self.blocks = [(block, answers[block]) for block in cohort.blocks(_BLOCK)]
        wrong, right = answers.sum(axis=0).reshape(-1, 2).T + 0.5
        slope = settings.scale if self.free.start else 1.0
        self.first = np.empty((self.items, 3))
        self.first[:] = slope, 0.0, logit(0.2 if c is None else c)
        self.first[:, 1] = np.log(right / wrong) - slope * cohort.population.mean

    def start(self) -> Array:
        population = self.cohort.population
        return np.append(self.first[:, self.free], [population.mean, np.log(population.sd)])

    def curves(self, vector: Array) -> Curves:
        parameters = self.first.copy()
        parameters[:, self.free] = vector[:-2].reshape(self.items, -1)
        return Curves(parameters, self.free)

    def _weights(self, vector: Array) -> Array:
        return normal_weights(vector[-2], np.exp(np.clip(vector[-1], -2.5, 2.5)))

    def _posteriors(
        self, curves: Curves, weights: Array
    ) -> Iterator[tuple[csr_array, NDArray[np.float32], float]]:
        """Each block's answers, its posteriors and its log-likelihood."""
        table = curves.logs.reshape(-1, GRID.size).astype(np.float32)
        lean = self.cohort.population.lean
        log_weights = np.log(weights * (lean.factors() if lean else 1.0) + 1e-30).astype(np.float32)
        for block, answers in self.blocks:
            logs = answers @ table
            logs += self.cohort.log_likelihoods[block]
            logs += log_weights
            peaks = logs.max(axis=1)
            logs -= peaks[:, None]
            # The floor keeps clear of subnormal numbers, which are slow.
            posterior = np.exp(np.maximum(logs, -40, out=logs), out=logs)
            sums = posterior @ np.ones(GRID.size, np.float32)
            posterior *= (1 / sums)[:, None]
            yield answers, posterior, float((peaks + np.log(sums, dtype=np.float64)).sum())

    def cycle(self, vector: Array) -> Cycle:
        curves, weights = self.curves(vector), self._weights(vector)
        counts, people = np.zeros((self.items, 2, GRID.size)), np.zeros(GRID.size)
        value = float(curves.log_prior.sum())
        for answers, posterior, log_likelihood in self._posteriors(curves, weights):
            counts += (answers.T @ posterior).reshape(counts.shape)
            people += posterior.sum(axis=0, dtype=np.float64)
            value += log_likelihood
        parameters, gain = curves.improved(counts)
        mean, log_sd = vector[-2:]
        if self.learns:
            # A step towards equal moments, which allows for the ends of the grid.
            (seen, seen_square), (held, held_square) = (
                _POWERS @ people / people.sum(),
                _POWERS @ weights,
            )
            variance = held_square - held**2
            shift, stretch = seen - held, np.log((seen_square - seen**2) / variance) / 2
            gain += people.sum() * (shift**2 / variance + 2 * stretch**2)
            mean, log_sd = mean + shift, log_sd + stretch
        self.tick()
        return Cycle(value, np.append(parameters[:, self.free], [mean, log_sd]), gain)

    def information(self, vector: Array) -> Array:
        """Σ m·mᵀ − E[∂²p / p] over examinees, where m is the posterior mean of the score ∂p / p."""
        curves, weights = self.curves(vector), self._weights(vector)
        size = curves.scores.shape[2]
        scores = curves.scores.reshape(2 * self.items, size, GRID.size)
        # The population is an exponential family in θ and θ².
        shape = (_POWERS - (_POWERS @ weights)[:, None]) * self.learns
        total = size * self.items
        information = np.zeros((total + 2, total + 2))
        counts, people = np.zeros((2 * self.items, GRID.size)), np.zeros(GRID.size)
        for answers, posterior, _ in self._posteriors(curves, weights):
            counts += answers.T @ posterior
            people += posterior.sum(axis=0, dtype=np.float64)
            takers = answers.tocsc()
            examinees = takers.indices.astype(np.intp)
            means = np.empty((takers.nnz, size))
            for code in np.flatnonzero(np.diff(takers.indptr)).tolist():
                span = slice(takers.indptr[code], takers.indptr[code + 1])
                rows = examinees[span]
                own = posterior[rows]
                means[span] = own @ scores[code].T
                _subtract_pairs(information, answers[rows], own, scores, code)
            codes = np.repeat(np.arange(2 * self.items), np.diff(takers.indptr))
            columns = (codes // 2 * size)[:, None] + np.arange(size)
            where = np.repeat(examinees, size), columns.ravel()
            of_items = csr_array((means.ravel(), where), shape=(len(posterior), total))
            of_population = posterior @ shape.T
            information[:total, :total] += (of_items.T @ of_items).toarray()
            information[:total, total:] += of_items.T @ of_population
            information[total:, total:] += of_population.T @ of_population
            self.tick()
        places = np.arange(total).reshape(self.items, size)
        information[places[:, :, None], places[:, None, :]] -= curves.curvature(
            counts.reshape(self.items, 2, -1)
        )
        across = ((scores * counts[:, None]) @ shape.T).reshape(self.items, 2, size, 2).sum(axis=1)
        information[:total, total:] -= across.reshape(total, 2)
        information[total:, total:] -= (shape * (people - people.sum() * weights)) @ shape.T
        return np.triu(information) + np.triu(information, 1).T


def _subtract_pairs(
    information: Array, answers: csr_array, posterior: NDArray[np.float32], scores: Array, code: int
) -> None:
    """Take off the expected products of one answer's score with those of later items."""
    size, item = scores.shape[1], code // 2
    later = np.flatnonzero(np.bincount(answers.indices)[2 * item + 2 :]) + 2 * item + 2
    together = (answers.T @ posterior)[later]
    products = (scores[later] * together[:, None]) @ scores[code].T
    columns = (later // 2 * size)[:, None] + np.arange(size)
    np.subtract.at(information[item * size : (item + 1) * size].T, columns, products)
