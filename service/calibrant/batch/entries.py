"""Responses as parallel arrays, which is how the batch estimators take them."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.irt.arrays import Indices
from calibrant.irt.models import MAX_SCORE

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Numbers = NDArray[np.int32]


class Entries(NamedTuple):
    """One entry in each array for every response, in the order of the examinees."""

    examinee: Numbers
    item: Numbers
    score: NDArray[np.int8]

    def where(self, kept: NDArray[np.bool_] | slice) -> "Entries":
        return Entries(self.examinee[kept], self.item[kept], self.score[kept])

    def starts(self, examinees: int) -> Indices:
        """Examinee k's entries run from `starts[k]` to `starts[k + 1]`."""
        return np.searchsorted(self.examinee, np.arange(examinees + 1, dtype=np.int32))

    def indicators(self, examinees: int, max_scores: Indices) -> "csr_array":
        """A row for each examinee and a column for each score of each item: 1 where earned."""
        from scipy.sparse import csr_array

        starts = self.starts(examinees)
        ones = np.ones(len(self.item), np.float32)
        first = np.append(0, np.cumsum(max_scores + 1)).astype(np.int32)
        columns = first[self.item] + self.score
        return csr_array((ones, columns, starts.astype(np.int32)), shape=(examinees, first[-1]))


def score_counts(entries: Entries, items: int) -> Indices:
    """How many earned each score (columns) on each item."""
    codes = entries.item * np.int32(MAX_SCORE + 1) + entries.score
    return np.bincount(codes, minlength=items * (MAX_SCORE + 1)).reshape(items, -1)


def varied(entries: Entries, items: int) -> NDArray[np.bool_]:
    """For each item, whether its examinees earned at least two different scores."""
    return np.asarray(np.count_nonzero(score_counts(entries, items), axis=1) > 1)
