"""Scored responses of many examinees, held sparsely."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from calibrant.batch.similar_ids import refuse_similar_ids
from calibrant.engine.examinees.attributes import Attributes
from calibrant.engine.inputs.arrival import AbilityEstimate
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.errors import Invalid


class Estimates(Mapping[int, AbilityEstimate]):
    """Ability estimates by examinee, in arrays: as objects they take 25 times the memory."""

    def __init__(self, examinees: int) -> None:
        self._theta, self._se = np.zeros((2, examinees))  # an SE of 0 stands for none
        self._methods: list[str | None] = [None] * examinees

    def put(self, examinee: int, estimate: AbilityEstimate) -> None:
        self._theta[examinee], self._se[examinee] = estimate.theta, estimate.se or 0.0
        self._methods[examinee] = estimate.method

    def __getitem__(self, examinee: int) -> AbilityEstimate:
        if (method := self._methods[examinee]) is None:
            raise KeyError(examinee)
        theta, se = self._theta.item(examinee), self._se.item(examinee) or None
        return AbilityEstimate.model_validate({"theta": theta, "se": se, "method": method})

    def __iter__(self) -> Iterator[int]:
        return (examinee for examinee, method in enumerate(self._methods) if method)

    def __len__(self) -> int:
        return len(self._methods) - self._methods.count(None)


@dataclass(frozen=True)
class Responses:
    """One entry per response, ordered by examinee and then by item. What is missing is left out."""

    examinees: list[str]
    items: list[str]
    examinee: NDArray[np.int32]  # a position in `examinees`
    item: NDArray[np.int32]  # a position in `items`
    score: NDArray[np.int8]
    # By position in `examinees`, for those who have one.
    groups: dict[int, str] = field(default_factory=dict)
    abilities: Mapping[int, AbilityEstimate] = field(default_factory=dict)
    is_export: bool = False  # written by Calibrant, so the ids are spelled as the API took them
    attributes: dict[int, Attributes] = field(default_factory=dict)  # as `groups`
    # The option chosen, where the file has any: a position in `options`, or −1 if it is not known.
    options: list[str] = field(default_factory=list)
    option: NDArray[np.int16] | None = None
    seconds: NDArray[np.float64] | None = None  # NaN where the time is not known
    omitted: dict[str, int] | None = None  # by item, where the file tells omissions from gaps
    notes: list[str] = field(default_factory=list)  # what was left out of the file

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        """Examinee k's entries run from `starts[k]` to `starts[k + 1]`."""
        return np.searchsorted(self.examinee, np.arange(len(self.examinees) + 1, dtype=np.int32))

    def of(self, examinee: int) -> dict[str, int]:
        """One examinee's scores by item id."""
        own = slice(self.starts[examinee], self.starts[examinee + 1])
        pairs = zip(self.item[own].tolist(), self.score[own].tolist(), strict=True)
        return {self.items[item]: score for item, score in pairs}

    def options_at(self, entries: slice | NDArray[np.intp]) -> list[str | None]:
        """Empty if the file has no options."""
        return [] if self.option is None else self._option_names[self.option[entries]].tolist()

    @cached_property
    def _option_names(self) -> NDArray[np.object_]:
        return np.array([*self.options, None], object)

    def matrix(self) -> NDArray[np.int8]:
        """Examinees by items, with −1 where there is no response."""
        matrix = np.full((len(self.examinees), len(self.items)), -1, dtype=np.int8)
        matrix[self.examinee, self.item] = self.score
        return matrix

    def pretest_items(
        self, bank: Sequence[OperationalItem], described: Sequence[PretestItem] = ()
    ) -> list[PretestItem]:
        """The items that are not in the bank. One that is not `described` is scored 0 or 1."""
        highest = {item.id: len(item.steps) for item in bank}
        known = {item.id: item for item in described}
        refuse_similar_ids(self.items, highest, known, self.is_export)
        pretest = [known.get(i) or PretestItem(id=i) for i in self.items if i not in highest]
        highest |= {item.id: item.max_score for item in pretest}
        limits = np.array([highest[item] for item in self.items], np.int8)
        for at in np.flatnonzero(self.score > limits[self.item])[:1]:
            item = self.items[self.item[at]]
            unlisted = item not in known and any(each.id == item for each in pretest)
            advice = " If that is a code for no response, name it with --missing."
            if unlisted:
                advice += " If the item has more scores, give its max_score with --items."
            raise Invalid(
                "bad_file",
                f"Examinee {self.examinees[self.examinee[at]]!r} has the score {self.score[at]} on "
                f"item {item!r}, which is scored 0 to {highest[item]}.{advice}",
            )
        return pretest
