"""The options that an item's examinees chose, as numbers."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.items.keys import folded
from calibrant.irt.arrays import Indices

_RAREST = 0.02  # a rarer response, such as a double mark, is taken for no option


class Choices(NamedTuple):
    names: list[str]  # in order
    rows: Indices  # the responses that came with an option
    chosen: Indices  # for each of those, a position in `names`
    counts: Indices  # by option
    is_key: NDArray[np.bool_]  # by option: whether most who chose it got the highest score

    @property
    def distractors(self) -> Indices:
        """The wrong options that are not rare, as positions in `names`, most chosen first."""
        common = ~self.is_key & (self.counts >= _RAREST * len(self.rows))
        by_count = np.argsort(-self.counts, kind="stable")
        return np.asarray(by_count[common[by_count]])

    @classmethod
    def of(cls, responses: ItemResponses) -> Self | None:
        """None if no response came with an option."""
        options = responses.sample.options
        spellings = sorted(filter(None, set(options)))
        if not spellings:
            return None
        first_spelling = {folded(each): each for each in reversed(spellings)}
        position = {name: k for k, name in enumerate(sorted(first_spelling))}
        numbers = {None: -1} | {each: position[folded(each)] for each in spellings}
        chosen = np.fromiter(map(numbers.__getitem__, options), np.intp, len(options))
        rows = np.flatnonzero(chosen >= 0)
        chosen = chosen[rows]
        counts = np.bincount(chosen)
        right = np.bincount(chosen, responses.scores[rows] == responses.model.max_score)
        names = [first_spelling[name] for name in position]
        return cls(names, rows, chosen, counts, 2 * right > counts)
