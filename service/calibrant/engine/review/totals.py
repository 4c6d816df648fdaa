"""Examinees' sums of scores, which can be compared only among those who took the same items."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from calibrant.irt.arrays import Array

Numbers = NDArray[np.integer[Any]]

_LARGEST_MARK = 2**38  # sums of this many stay exact as floats
_BLOCK = 2**18  # responses at a time, which bounds the memory of working arrays


class Totals(NamedTuple):
    """Each array has an entry for every examinee."""

    sums: Array
    # A hash of the items taken, as the sum of a random number for each. It is 0 for no items.
    forms: Array

    @classmethod
    def of(cls, examinee: Numbers, item: Numbers, score: Numbers, examinees: int) -> Self:
        """From arrays with an entry for each response."""
        count = int(item.max(initial=0)) + 1
        marks = np.random.default_rng(0).integers(1, _LARGEST_MARK, count).astype(np.float64)
        sums, forms = np.zeros((2, examinees))
        for start in range(0, len(item), _BLOCK):
            part = slice(start, start + _BLOCK)
            sums += np.bincount(examinee[part], score[part], examinees)
            forms += np.bincount(examinee[part], marks.take(item[part]), examinees)
        return cls(sums, forms)

    def is_one_form(self, examinees: Numbers) -> bool:
        forms = self.forms[examinees]
        return bool(forms.size and forms.min() == forms.max() > 0)


def totals_of(examinees: Numbers, operational: Totals, pretest: Totals) -> Array | None:
    """The examinees' total scores, or None unless they all took the same items."""
    if not (operational.is_one_form(examinees) and pretest.is_one_form(examinees)):
        return None
    return np.asarray(operational.sums[examinees] + pretest.sums[examinees])
