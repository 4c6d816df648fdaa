"""The operational items, in every revision, and their likelihoods on the grid."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from calibrant.engine.inputs import OperationalItem, OperationalResponse, score_too_high
from calibrant.engine.items import bank_scale
from calibrant.errors import Invalid
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.curves import Curves
from calibrant.irt.grid import GRID


def curves_of(items: Sequence[OperationalItem], scale: float) -> Curves:
    return Curves([item.response_model(scale) for item in items], [item.values for item in items])


class Bank:
    """A row is one revision of one item, and responses are coded as `Curves` codes them.

    Rows are only ever added, so an examinee stays scored by those that held on arrival.
    """

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.version = 0
        self.rows: list[OperationalItem] = []
        self.row_of: dict[str, int] = {}
        self._revisions: dict[str, list[tuple[int, int]]] = {}  # the version and row of each
        self._first_code = [0]  # by row, and then the next code to be used
        self._curves = Curves([], [])
        self._log_table: Array = np.empty((0, GRID.size))
        self._tabulated = 0
        self._warnings: list[str] | None = None

    @property
    def items(self) -> list[OperationalItem]:
        """Every item in its present revision."""
        return [self.rows[row] for row in self.row_of.values()]

    @property
    def curves(self) -> Curves:
        """Of every row."""
        if len(self._curves) < len(self.rows):
            self._curves = curves_of(self.rows, self.scale)
        return self._curves

    @property
    def log_table(self) -> Array:
        """The log-probability on the grid of every code."""
        if fresh := self.rows[self._tabulated :]:
            table = curves_of(fresh, self.scale).log_table(GRID)
            self._log_table = np.concatenate([self._log_table, table])
            self._tabulated += len(fresh)
        return self._log_table

    @property
    def warnings(self) -> list[str]:
        """For a bank that was stored off the θ scale."""
        if self._warnings is None:
            self._warnings = bank_scale.warnings(self.items)
        return self._warnings

    def revise(self, items: Sequence[OperationalItem]) -> None:
        """Add new items and replace known ones."""
        self.version += 1
        self._warnings = None
        for item in items:
            self.row_of[item.id] = len(self.rows)
            self._revisions.setdefault(item.id, []).append((self.version, len(self.rows)))
            self._first_code.append(self._first_code[-1] + len(item.steps) + 1)
            self.rows.append(item)

    def snapshot(self) -> "Bank":
        """A copy that another thread can read while this one is revised."""
        _ = (
            self.log_table,
            self.curves,
        )  # the copy shares these, which are replaced and never changed
        copy = Bank(self.scale)
        vars(copy).update(vars(self), rows=list(self.rows), row_of=dict(self.row_of))
        return copy

    def encode(self, responses: Sequence[OperationalResponse], version: int) -> Indices:
        """Code a response vector against the bank as it stood at `version`."""
        ids = [response["item_id"] for response in responses]
        if len(set(ids)) < len(ids):
            repeated = Counter(ids).most_common(1)[0][0]
            raise Invalid("repeated_item", f"Item {repeated!r} is in the responses twice.")
        try:
            if version == self.version:
                rows = list(map(self.row_of.__getitem__, ids))
            else:
                rows = [self._row_at(item_id, version) for item_id in ids]
        except KeyError as unknown:
            raise Invalid(
                "unknown_item", f"Item {unknown.args[0]!r} is not in the operational bank."
            ) from None
        codes, first = [], self._first_code
        for row, response in zip(rows, responses, strict=True):
            if (score := response["score"]) is not None:
                codes.append(first[row] + score)
                if codes[-1] >= first[row + 1]:
                    raise score_too_high(response["item_id"], score, len(self.rows[row].steps))
        if not codes:
            raise Invalid("invalid_request", "Every score is null, so nothing shows the ability.")
        # Sorted, so that the order in which responses were sent can't touch the last digit.
        codes.sort()
        return np.array(codes, dtype=np.intp)

    def _row_at(self, item: str, version: int) -> int:
        revisions = self._revisions[item]
        held = [row for since, row in revisions if since <= version]
        # An item added in mid-test is scored by its first parameters.
        return held[-1] if held else revisions[0][1]
