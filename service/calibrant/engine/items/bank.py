"""The operational items, in every revision, and their likelihoods on the grid."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.inputs import OperationalItem, OperationalResponse
from calibrant.errors import Invalid
from calibrant.irt.grid import GRID
from calibrant.irt.response import Array, log_probabilities

# A response is coded as 2 × row + score, where a row is one revision of one item.
Codes = NDArray[np.intp]


class Bank:
    """Rows are only ever added, so an examinee stays scored by those that held on arrival."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.version = 0
        self.rows: list[OperationalItem] = []
        self.row_of: dict[str, int] = {}
        self._revisions: dict[str, list[tuple[int, int]]] = {}
        self._parameters: Array = np.empty((0, 3))
        self._log_table: Array = np.empty((0, GRID.size))

    @property
    def items(self) -> list[OperationalItem]:
        """Every item in its present revision."""
        return [self.rows[row] for row in self.row_of.values()]

    @property
    def parameters(self) -> Array:
        """a, b and c of every row."""
        self._tabulate()
        return self._parameters

    @property
    def log_table(self) -> Array:
        """The log-probability on the grid of every response code."""
        self._tabulate()
        return self._log_table

    def revise(self, items: Sequence[OperationalItem]) -> None:
        """Add new items and replace known ones."""
        self.version += 1
        for item in items:
            self.row_of[item.id] = len(self.rows)
            self._revisions.setdefault(item.id, []).append((self.version, len(self.rows)))
            self.rows.append(item)

    def encode(self, responses: Sequence[OperationalResponse], version: int) -> Codes:
        """Code a response vector against the bank as it stood at `version`."""
        ids = [response["item_id"] for response in responses]
        if len(set(ids)) < len(ids):
            repeated = Counter(ids).most_common(1)[0][0]
            raise Invalid("repeated_item", f"Item {repeated!r} is in the responses twice.")
        try:
            if version == self.version:
                codes = [2 * self.row_of[each["item_id"]] + each["score"] for each in responses]
            else:
                codes = [2 * self._row_at(r["item_id"], version) + r["score"] for r in responses]
        except KeyError as unknown:
            raise Invalid(
                "unknown_item", f"Item {unknown.args[0]!r} is not in the operational bank."
            ) from None
        # Sorted, so that the order in which responses were sent can't touch the last digit.
        codes.sort()
        return np.array(codes, dtype=np.intp)

    def _row_at(self, item: str, version: int) -> int:
        revisions = self._revisions[item]
        held = [row for since, row in revisions if since <= version]
        # An item added in mid-test is scored by its first parameters.
        return held[-1] if held else revisions[0][1]

    def _tabulate(self) -> None:
        fresh = self.rows[len(self._parameters) :]
        if fresh:
            parameters = np.array([(item.a, item.b, item.c) for item in fresh])
            a, b, c = parameters.T[:, :, None]
            table = np.stack(log_probabilities(GRID, a, b, c, self.scale), axis=1)
            self._parameters = np.concatenate([self._parameters, parameters])
            self._log_table = np.concatenate([self._log_table, table.reshape(-1, GRID.size)])
