"""The observed information of all items and the population together (Louis, 1982).

It is Σ m·mᵀ − E[∂²p / p] over examinees, where p is the chance of an examinee's answers and
ability, and m is the posterior mean of ∂p / p.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from calibrant.batch.m_step import AlikeItems
from calibrant.irt.arrays import Array, Indices, Singles
from calibrant.irt.grid import GRID


class Gradients(NamedTuple):
    """A row for each code and each free parameter of its item, in the order of the codes."""

    code: Indices
    place: Indices
    on_grid: Array  # the derivative of the code's log-probability

    @classmethod
    def of(cls, kinds: Sequence[tuple[AlikeItems, Array]]) -> Self:
        """From each kind's gradients by parameter, score, item and point."""
        pairs = [np.broadcast_arrays(kind.codes, kind.places[:, None]) for kind, _ in kinds]
        code, place = (np.concatenate([pair[k].ravel() for pair in pairs]) for k in (0, 1))
        on_grid = np.concatenate([own.reshape(-1, GRID.size) for _, own in kinds])
        order = np.lexsort([place, code])
        return cls(code[order], place[order], on_grid[order])


class ObservedInformation:
    """Summed a block of examinees at a time. The items' `size` parameters come first."""

    def __init__(
        self, gradients: Gradients, size: int, of_population: Array, weights: Array
    ) -> None:
        self.gradients, self.size = gradients, size
        self.of_population, self.weights = of_population, weights
        self._first_row = np.searchsorted(gradients.code, np.arange(gradients.code[-1] + 2))
        self._upper = np.zeros((size + len(of_population),) * 2)  # only its upper triangle counts
        self._people = np.zeros(GRID.size)
        self.counts = np.zeros((len(self._first_row) - 1, GRID.size))

    def add(self, answers: csr_array, posterior: Singles) -> None:
        size, (_, place, on_grid) = self.size, self.gradients
        self.counts += answers.T @ posterior
        self._people += posterior.sum(axis=0, dtype=np.float64)
        takers = answers.tocsc()
        means, rows, columns = [np.empty(0)], [np.empty(0, np.intp)], [np.empty(0, np.intp)]
        for code in np.flatnonzero(np.diff(takers.indptr)).tolist():
            examinees = takers.indices[takers.indptr[code] : takers.indptr[code + 1]]
            own, theirs = slice(*self._first_row[code : code + 2]), posterior[examinees]
            means.append((theirs @ on_grid[own].T).ravel())
            rows.append(np.repeat(examinees, len(place[own])))
            columns.append(np.tile(place[own], len(examinees)))
            self._subtract_pairs(answers[examinees], theirs, own)
        where = np.concatenate(rows), np.concatenate(columns)
        of_items = csr_array((np.concatenate(means), where), shape=(len(posterior), size))
        of_population = posterior @ self.of_population.T
        self._upper[:size, :size] += (of_items.T @ of_items).toarray()
        self._upper[:size, size:] += np.asarray(of_items.T @ of_population)
        self._upper[size:, size:] += of_population.T @ of_population

    def without_curvature(self) -> Array:
        """All but each item's own ∂²p / p, which is its model's to give."""
        size, shape, upper = self.size, self.of_population, self._upper.copy()
        code, place, on_grid = self.gradients
        np.subtract.at(upper[:size, size:], place, (on_grid * self.counts[code]) @ shape.T)
        upper[size:, size:] -= (
            shape * (self._people - self._people.sum() * self.weights)
        ) @ shape.T
        return np.triu(upper) + np.triu(upper, 1).T

    def _subtract_pairs(self, answers: csr_array, posterior: Singles, own: slice) -> None:
        """Take off the expected products of one answer's gradient with those of later items."""
        code, place, on_grid = self.gradients
        earned = np.bincount(answers.indices, minlength=answers.shape[1]) > 0
        later = np.flatnonzero(earned[code[own.stop :]]) + own.stop
        products = (on_grid[later] * (answers.T @ posterior)[code[later]]) @ on_grid[own].T
        first = place[own.start]
        np.subtract.at(self._upper[first : first + len(place[own])].T, place[later], products)
