"""Scored responses of many examinees, held sparsely."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.inputs import AbilityEstimate
from calibrant.errors import Invalid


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
    abilities: dict[int, AbilityEstimate] = field(default_factory=dict)

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        """Examinee k's entries run from `starts[k]` to `starts[k + 1]`."""
        return np.searchsorted(self.examinee, np.arange(len(self.examinees) + 1, dtype=np.int32))

    def of(self, examinee: int) -> dict[str, int]:
        """One examinee's scores by item id."""
        own = slice(self.starts[examinee], self.starts[examinee + 1])
        pairs = zip(self.item[own].tolist(), self.score[own].tolist(), strict=True)
        return {self.items[item]: score for item, score in pairs}

    def matrix(self) -> NDArray[np.int8]:
        """Examinees by items, with −1 where there is no response."""
        matrix = np.full((len(self.examinees), len(self.items)), -1, dtype=np.int8)
        matrix[self.examinee, self.item] = self.score
        return matrix

    def pretest_ids(self, bank_ids: Iterable[str]) -> list[str]:
        """The items that are not in the bank.

        An id that a spreadsheet or R has respelled would turn an operational item into a pretest
        item without a word, so near misses are refused.
        """
        known = set(bank_ids)
        pretest = [item for item in self.items if item not in known]
        spelled = {_spelling(item): item for item in sorted(known - set(self.items))}
        cased = {item.casefold(): item for item in sorted(known)}
        for item in pretest:
            other = spelled.get(_spelling(item)) or cased.setdefault(item.casefold(), item)
            if other != item:
                where = "the bank has" if other in known else "also"
                raise Invalid(
                    "similar_ids",
                    f"The responses have an item {item!r}, and {where} {other!r}. "
                    "Spell them alike, or rename one if they are different items.",
                )
        return pretest


def _spelling(item: str) -> str:
    """Without case, leading zeros, a number's `.0`, or what R's make.names does to a name."""
    plain = unicodedata.normalize("NFKC", item).casefold()
    return re.sub(r"[\W_]", ".", re.sub(r"^x?0*(?=\d)|(?<=\d)\.0$", "", plain))
