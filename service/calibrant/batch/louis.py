"""The observed information of all items and populations together (Louis, 1982).

It is Σ m·mᵀ − E[∂²p / p] over examinees, where p is the chance of an examinee's answers and
ability, and m is the posterior mean of ∂p / p.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.linalg import block_diag
from scipy.sparse import csr_array

from calibrant.batch.m_step import AlikeItems
from calibrant.batch.normals import POWERS, covariances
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
    """Summed a block of examinees at a time.

    The items' `size` parameters come first, and then two for each of the populations.
    """

    def __init__(self, gradients: Gradients, size: int, populations: int) -> None:
        self.gradients, self.size = gradients, size
        self._first_row = np.searchsorted(gradients.code, np.arange(gradients.code[-1] + 2))
        self._upper = np.zeros((size, size))  # only its upper triangle counts
        # Sums of posterior covariances, by population: among θ and θ², and between those and the
        # items' gradients.
        self._of_powers = np.zeros((populations, 2, 2))
        self._with_powers = np.zeros((populations, 2, size))
        self.counts = np.zeros((len(self._first_row) - 1, GRID.size))

    def add(self, answers: csr_array, posterior: Singles, strata: Indices) -> None:
        size, (_, place, on_grid) = self.size, self.gradients
        self.counts += answers.T @ posterior
        np.add.at(self._of_powers, strata, covariances(posterior))
        powers = posterior @ POWERS.T
        takers = answers.tocsc()
        means, rows, columns = [np.empty(0)], [np.empty(0, np.intp)], [np.empty(0, np.intp)]
        for code in np.flatnonzero(np.diff(takers.indptr)).tolist():
            examinees = takers.indices[takers.indptr[code] : takers.indptr[code + 1]]
            own, theirs = slice(*self._first_row[code : code + 2]), posterior[examinees]
            functions = np.concatenate([on_grid[own], *(POWERS[:, None] * on_grid[own])])
            moments = (theirs @ functions.T).reshape(len(examinees), 3, -1)
            with_powers = moments[:, 1:] - powers[examinees, :, None] * moments[:, :1]
            first = place[own.start]
            of_item = self._with_powers[..., first : first + len(place[own])]
            np.add.at(of_item, strata[examinees], with_powers)
            means.append(moments[:, 0].ravel())
            rows.append(np.repeat(examinees, len(place[own])))
            columns.append(np.tile(place[own], len(examinees)))
            self._subtract_pairs(answers[examinees], theirs, own)
        where = np.concatenate(rows), np.concatenate(columns)
        of_items = csr_array((np.concatenate(means), where), shape=(len(posterior), size))
        self._upper += (of_items.T @ of_items).toarray()

    def without_curvature(self, if_known: Array) -> Array:
        """The information, but for each item's own ∂²p / p, which `AlikeItems.curvature` gives.

        `if_known` is the information that each population would have if abilities were known.
        """
        of_items = np.triu(self._upper) + np.triu(self._upper, 1).T
        cross = -self._with_powers.reshape(-1, self.size)
        return np.block([[of_items, cross.T], [cross, block_diag(*(if_known - self._of_powers))]])

    def _subtract_pairs(self, answers: csr_array, posterior: Singles, own: slice) -> None:
        """Take off the expected products of one answer's gradient with those of later items."""
        code, place, on_grid = self.gradients
        earned = np.bincount(answers.indices, minlength=answers.shape[1]) > 0
        later = np.flatnonzero(earned[code[own.stop :]]) + own.stop
        products = (on_grid[later] * (answers.T @ posterior)[code[later]]) @ on_grid[own].T
        first = place[own.start]
        np.subtract.at(self._upper[first : first + len(place[own])].T, place[later], products)
