"""Scored responses of many examinees, held sparsely."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.inputs import AbilityEstimate, OperationalItem, PretestItem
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

    def pretest_items(
        self, bank: Sequence[OperationalItem], described: Sequence[PretestItem] = ()
    ) -> list[PretestItem]:
        """The items that are not in the bank. One that is not `described` is scored 0 or 1."""
        highest = {item.id: len(item.steps) for item in bank}
        known = {item.id: item for item in described}
        self._refuse_near_misses(highest, "the bank")
        self._refuse_near_misses(known, "the list of pretest items")
        pretest = [known.get(i) or PretestItem(id=i) for i in self.items if i not in highest]
        highest |= {item.id: item.max_score for item in pretest}
        limits = np.array([highest[item] for item in self.items], np.int8)
        for at in np.flatnonzero(self.score > limits[self.item])[:1]:
            item = self.items[self.item[at]]
            unlisted = item not in known and any(each.id == item for each in pretest)
            raise Invalid(
                "bad_file",
                f"Examinee {self.examinees[self.examinee[at]]!r} has the score {self.score[at]} on "
                f"item {item!r}, which is scored 0 to {highest[item]}."
                + " If it has more scores, give its max_score with --items."
                * unlisted,
            )
        return pretest

    def _refuse_near_misses(self, known_ids: Iterable[str], where: str) -> None:
        """An id that a spreadsheet or R has respelled would pass for another item's, unnoticed."""
        known = set(known_ids)
        pretest = [item for item in self.items if item not in known]
        spelled = {_spelling(item): item for item in sorted(known - set(self.items))}
        cased = {item.casefold(): item for item in sorted(known)}
        for item in pretest:
            other = spelled.get(_spelling(item)) or cased.setdefault(item.casefold(), item)
            if other != item:
                also = f"{where} has" if other in known else "also"
                raise Invalid(
                    "similar_ids",
                    f"The responses have an item {item!r}, and {also} {other!r}. "
                    "Spell them alike, or rename one if they are different items.",
                )


def _spelling(item: str) -> str:
    """Without case, leading zeros, a number's `.0`, or what R's make.names does to a name."""
    plain = unicodedata.normalize("NFKC", item).casefold()
    return re.sub(r"[\W_]", ".", re.sub(r"^x?0*(?=\d)|(?<=\d)\.0$", "", plain))
