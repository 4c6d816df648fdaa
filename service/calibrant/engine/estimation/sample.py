"""The responses that count for one item."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field, fields
from itertools import compress, count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.examinees.ability import Ability
from calibrant.engine.examinees.attributes import Attributes
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.learning.rebuilding import Rebuilder
from calibrant.irt.arrays import Indices, Singles

_Scalar = TypeVar("_Scalar", bound=np.generic)

_LEAST_LOG = np.float32(-40)  # keeps products clear of subnormal numbers, which are slow


@dataclass(eq=False)
class Sample:
    """A column for each thing known of a response, in the order they were answered."""

    examinees: list[int] = field(default_factory=list)  # by arrival number
    abilities: list[Ability] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    groups: list[str | None] = field(default_factory=list)
    attributes: list[Attributes] = field(default_factory=list)
    options: list[str | None] = field(default_factory=list)  # the one chosen, where it is known

    def __post_init__(self) -> None:
        self.attributes = self.attributes or [()] * len(self)
        self.options = self.options or [None] * len(self)
        self._arrays: dict[object, tuple[NDArray[Any], int]] = {}  # with the rows filled
        self.rebuilder: Rebuilder | None = None  # what `likelihoods` were worked out by

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, rows: slice) -> "Sample":
        return Sample(*(column[rows] for column in self._columns()))

    def add(
        self,
        examinee: int,
        ability: Ability,
        score: int,
        group: str | None,
        attributes: Attributes = (),
        option: str | None = None,
    ) -> None:
        self.examinees.append(examinee)
        self.abilities.append(ability)
        self.scores.append(score)
        self.groups.append(group)
        self.attributes.append(attributes)
        self.options.append(option)

    def add_response(self, examinee: Examinee, score: int, option: str | None) -> None:
        self.add(
            examinee.number, examinee.ability, score, examinee.group, examinee.attributes, option
        )

    def absorb(self, later: "Sample") -> None:
        """Append another sample's responses. It reuses `later`'s lists, so discard that."""
        for column in fields(self):
            own, added = getattr(self, column.name), getattr(later, column.name)
            if len(own) < len(added):
                added[:0] = own
                setattr(self, column.name, added)
            else:
                own += added

    def array(self, rows: Callable[["Sample", int], NDArray[_Scalar]]) -> NDArray[_Scalar]:
        """An array with a row for each response, of which only the new rows are computed.

        `rows(sample, start)` gives the rows from `start` on, and must be a module-level function.
        """
        size = len(self)
        held = self._arrays.get(rows)
        if held is None:
            buffer = rows(self, 0)
        else:
            buffer, filled = held
            if size > len(buffer):
                grown = np.empty((size + size // 2, *buffer.shape[1:]), buffer.dtype)
                grown[:filled] = buffer[:filled]
                buffer = grown
            if filled < size:
                buffer[filled:size] = rows(self, filled)
        self._arrays[rows] = buffer, size
        return buffer[:size]

    def rebuild_by(self, rebuilder: Rebuilder | None) -> None:
        """Set what refines the `likelihoods` of ability estimates. A change clears them."""
        if rebuilder != self.rebuilder:
            self._arrays.pop(likelihoods, None)
        self.rebuilder = rebuilder

    def replace_evidence(self, examinee: Examinee) -> None:
        """Does nothing if the examinee has no response here."""
        if examinee.number in self.examinees:
            row = self.examinees.index(examinee.number)
            self.abilities[row], self.groups[row] = examinee.ability, examinee.group
            self.attributes[row] = examinee.attributes
            self._outdate(row)

    def remove(self, examinees: Container[int]) -> None:
        """Remove these examinees' responses, if they have any here."""
        rows = list(compress(count(), map(examinees.__contains__, self.examinees)))
        for column in self._columns():
            for row in reversed(rows):
                del column[row]
        if rows:
            self._outdate(rows[0])

    def _outdate(self, row: int) -> None:
        """The arrays are worked out again from this row on."""
        self._arrays = {
            rows: (buffer, min(filled, row)) for rows, (buffer, filled) in self._arrays.items()
        }

    def _columns(self) -> list[list[Any]]:
        return [getattr(self, column.name) for column in fields(self)]


def scores(sample: Sample, start: int) -> Indices:
    return np.array(sample.scores[start:], dtype=np.intp)


def likelihoods(sample: Sample, start: int) -> Singles:
    """Each examinee's operational likelihood on the grid."""
    abilities = sample.abilities[start:]
    if sample.rebuilder is None:
        logs = np.array([ability.log_likelihood for ability in abilities])
    else:
        examinees, groups = sample.examinees[start:], sample.groups[start:]
        logs = sample.rebuilder.log_likelihoods(examinees, abilities, groups)
    return from_logs(logs)


def from_logs(logs: Singles) -> Singles:
    floored: Singles = np.maximum(logs, _LEAST_LOG)
    return np.exp(floored, floored)
