"""Each group's mean and SD of ability, drawn toward the others' as far as its size calls for.

Groups' means are taken to be normal about the common one, with a variance that is estimated from
them. So where groups don't differ, or a group is tiny, it gets the common population.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from calibrant.irt.arrays import Array
from calibrant.irt.grid import GRID

NO_GROUP = ""  # for the examinees who come without one. No group can have this name.
MEMORY = 5_000  # the most examinees that the past counts for, so that a slow change is followed
LEAST_SD = 0.1

# Earlier examinees were judged against a rougher population, so each counts for only a share of a
# new one. Under that weighting, a group's moments are as precise as those of `_EFFECTIVE_SHARE` of
# its examinees.
_PAST_SHARE, _EFFECTIVE_SHARE = 1 / 3, 0.55
_MOST_GROUPS = 500  # the largest are kept, and the rest get the common population
_COMMON_SD_WEIGHT = 30  # the examinees that the groups' common SD counts for in each group's own


class Moments(NamedTuple):
    """The count, mean and variance of some examinees' true abilities."""

    examinees: int
    mean: float
    variance: float

    @classmethod
    def pooled(cls, parts: Sequence["Moments"]) -> Self:
        counts, means, variances = np.array(parts).T
        mean = float(np.average(means, weights=counts))
        variance = float(np.average(variances + (means - mean) ** 2, weights=counts))
        return cls(int(counts.sum()), mean, variance)


Groups = Mapping[str, Moments]


def with_block(past: Groups, groups: Sequence[str | None], posteriors: Array) -> dict[str, Moments]:
    """The groups' moments after more examinees, given their groups and posteriors."""
    names = [group or NO_GROUP for group in groups]
    present = list(dict.fromkeys(names))
    number = {name: k for k, name in enumerate(present)}
    which = np.array([number[name] for name in names])
    earlier, mean, variance = np.array([past.get(name, (0, 0, 0)) for name in present]).T
    counts, weight = np.bincount(which), np.minimum(earlier * _PAST_SHARE, MEMORY)
    total = weight * mean + np.bincount(which, posteriors @ GRID)
    squares = weight * (variance + mean**2) + np.bincount(which, posteriors @ GRID**2)
    mean = total / (weight + counts)
    variance = np.maximum(squares / (weight + counts) - mean**2, 0)
    new = map(Moments, (earlier + counts).astype(int).tolist(), mean.tolist(), variance.tolist())
    return largest({**past, **dict(zip(present, new, strict=True))})


def largest(groups: Groups) -> dict[str, Moments]:
    return dict(sorted(groups.items(), key=lambda each: -each[1].examinees)[:_MOST_GROUPS])


def shrunken(groups: Groups) -> tuple[Array, Array]:
    """The mean and SD to expect of each group's next examinee. There must be two groups or more."""
    counts, means, variances = np.array(list(groups.values())).T
    counts = np.minimum(np.maximum(counts * _EFFECTIVE_SHARE, 1), MEMORY)
    shares, total = counts / counts.sum(), counts.sum()
    common = shares @ means
    apart = shares @ (means - common) ** 2
    whole = max(apart + shares @ variances, LEAST_SD**2)
    # The variance between the means that chance alone would give, plus one SD of it. That errs
    # toward no difference, since a false one does more harm than a missed one.
    degrees = len(groups) - 1
    chance = whole * (degrees + math.sqrt(2 * degrees)) / total
    real = max(apart - chance, 0.0)
    between, within = real / (1 - shares @ shares), max(whole - real, LEAST_SD**2)
    trust = counts * between / (counts * between + within)
    own = (counts * variances + _COMMON_SD_WEIGHT * within) / (counts - trust + _COMMON_SD_WEIGHT)
    sds = np.sqrt(np.maximum(own + (1 - trust) * between, LEAST_SD**2))
    return common + trust * (means - common), sds
