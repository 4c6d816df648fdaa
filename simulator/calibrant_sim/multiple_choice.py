"""Which option a simulated examinee chooses, and the key that the platform scores it by."""

from dataclasses import dataclass, replace
from string import ascii_uppercase as letters
from typing import Self

import numpy as np
from numpy.typing import NDArray

from calibrant.irt.arrays import Array, Indices

Marks = NDArray[np.bool_]

# The SDs of the distractors' log-odds, and of those odds' slopes in ability.
_USUAL_APPEAL, _USUAL_SLOPE = 0.5, 0.25
# A strong lure draws about 70% of the wrong answers, and nearly all of those of the able.
_LURE_APPEAL, _LURE_SLOPE = 1.5, 0.8


@dataclass(frozen=True)
class MultipleChoice:
    """Each array is items by options.

    An item's curve decides whether an answer is right. A wrong one then goes to a distractor by
    the nominal model (Bock, 1972), and a right one to any right option with equal chances.
    """

    right: Marks
    keyed: Marks
    appeal: Array
    slopes: Array

    @classmethod
    def drawn(cls, rng: np.random.Generator, items: int, options: int = 4) -> Self:
        right = rng.integers(options, size=(items, 1)) == np.arange(options)
        appeal, slopes = (rng.normal(0, sd, right.shape) for sd in (_USUAL_APPEAL, _USUAL_SLOPE))
        return cls(right, right, appeal, slopes)

    def with_lures(self, items: Indices) -> Self:
        lures = self._next_to_the_key(items)
        appeal, slopes = self.appeal + _LURE_APPEAL * lures, self.slopes + _LURE_SLOPE * lures
        return replace(self, appeal=appeal, slopes=slopes)

    def with_wrong_keys(self, items: Indices) -> Self:
        wrong = self._next_to_the_key(items)
        return replace(self, keyed=np.where(wrong.any(axis=1, keepdims=True), wrong, self.keyed))

    def with_two_right(self, items: Indices) -> Self:
        """The key names only one of them."""
        return replace(self, right=self.right | self._next_to_the_key(items))

    def key(self, item: int) -> list[str]:
        return [letters[k] for k in np.flatnonzero(self.keyed[item])]

    def right_options(self, item: int) -> list[str]:
        return [letters[k] for k in np.flatnonzero(self.right[item])]

    def choose(
        self, rng: np.random.Generator, thetas: Array, is_right: Marks
    ) -> tuple[list[list[str]], Indices]:
        """The options chosen and their scores by the key. Each argument is examinees by items."""
        utilities = np.where(self.right, 0.0, self.appeal + self.slopes * thetas[..., None])
        utilities = utilities + rng.gumbel(size=(*is_right.shape, self.right.shape[1]))
        chosen = np.where(self.right == is_right[..., None], utilities, -np.inf).argmax(axis=-1)
        scores = self.keyed[np.arange(len(self.keyed)), chosen].astype(np.intp)
        return np.array(list(letters))[chosen].tolist(), scores

    def _next_to_the_key(self, items: Indices) -> Marks:
        """For each of these items, one distractor."""
        among = np.isin(np.arange(len(self.keyed)), items)[:, None]
        return np.asarray(np.roll(self.keyed, 1, axis=1) & among)
