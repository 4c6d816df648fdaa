"""Pretest scores drawn one at a time, from a table: NumPy would cost as much as the request."""

from bisect import bisect

import numpy as np

from calibrant_sim.items import Items

_ABILITIES = np.linspace(-4.0, 4.0, 81)


class ScoreTable:
    """An examinee answers as one at the nearest of the table's abilities would."""

    def __init__(self, items: Items, scale: float) -> None:
        curves = items.curves(scale)
        # Each row is a running sum of the chance of every score of every item. An item's chances
        # sum to 1, so item number n has the stretch from n to n + 1.
        sums = np.exp(curves.log_table(_ABILITIES)).cumsum(axis=0)
        self._rows = [row.data for row in np.ascontiguousarray(sums.T)]
        self._edges = ((_ABILITIES[:-1] + _ABILITIES[1:]) / 2).tolist()
        first, last = curves.first_code.tolist(), (curves.first_code + curves.max_scores).tolist()
        self._places = {id_: (n, first[n], last[n]) for n, id_ in enumerate(items.ids)}

    def draw(self, theta: float, item_id: str, luck: float) -> int:
        """`luck` is a uniform random number. A lower one scores higher, as in `Curves.draw`."""
        number, first, last = self._places[item_id]
        row = self._rows[bisect(self._edges, theta)]
        return int(bisect(row, number + 1 - luck, first, last) - first)
