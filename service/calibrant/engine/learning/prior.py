"""What new items are like: a prior that starts from the bank and follows the pretest pool.

Each family of models has its own. Its coordinates are independent, each normal with a small share
of a wider normal, which lets an item unlike all others be what its own responses say. A share of
items is taken to be flat or reversed instead, and these have no say in what the others are like.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.items.bank import Bank
from calibrant.engine.learning import coordinates
from calibrant.engine.methods import MethodSettings
from calibrant.irt.arrays import Array, derivatives
from calibrant.irt.models import ResponseModel, typical_of
from calibrant.irt.special import expit, logit, ndtri

ByKind = tuple[float, ...]  # a number for each kind of `Coordinate`

# How many items each source counts for.
_LIKE_WEIGHT = 100  # the bank at most, where the new items are like it
_UNLIKE_WEIGHT = 4  # the bank, where they are not
_WEAK_WEIGHT = 2  # the weak prior, beside the bank

# The share of flat items starts here, and that start counts for this many items.
_FLAT_SHARE, _FLAT_WEIGHT = 0.01, 10
_MOST_FLAT = 0.3  # a pool with more is one of low slopes, which the lognormal part should follow
# An item with this chance of being flat is not learned from. It is low, since one flat item would
# widen the prior, which would make the next one look usual.
_MAYBE_FLAT = 0.1

_FURTHEST = 2.5  # no item pulls harder than one this many SDs away
_LEAST_SD: ByKind = (0.15, 0.5, 0.25, 0.15, 0.15)
# The weak prior's own numbers. The models give the rest.
_WEAK_LOCATION_SD = 1.5
_WEAK_LOGIT_C = (-1.4, 0.5)  # a mean and an SD, which put c at about 0.2
MOST_PASSES = 10  # of fitting many items at once and learning the prior from them
_SETTLED = 0.1  # in its own SDs. A smaller move of the prior changes no estimate much.


@dataclass(frozen=True)
class Prior:
    """Its slope is a and not D·a, and its location is on the θ scale.

    An item that is kept to some groups is located from their mean ability: see `Estimate.audience`.
    """

    mean: ByKind
    sd: ByKind
    # Where learning starts, kept so that the bank is read once per revision.
    bank_mean: ByKind
    bank_sd: ByKind
    bank_items: int
    bank_version: int
    flat_share: float = 0.0
    flat_among: int = 0  # the items that the share was learned from
    guessed: bool = False  # whether the location is the author's guess at one item's

    @classmethod
    def start(cls, settings: MethodSettings, bank: Bank, family: str) -> Self:
        """The prior before any pretest response, from the bank's items of that family."""
        model = typical_of(family, settings.scale)
        tables = bank.values_of(family)
        weak = [
            (model.usual_log_slope[0] - math.log(settings.scale), model.usual_log_slope[1]),
            (settings.population.mean, _WEAK_LOCATION_SD),
            _WEAK_LOGIT_C,
            model.usual_spread,
            model.usual_unevenness,
        ]
        found = coordinates.of_bank(model, tables)
        pairs = zip(found, weak, strict=True)
        mean, sd = _by_kind([_summary(values, *start) for values, start in pairs])
        flat_share = _FLAT_SHARE if settings.flat_prior else 0.0
        items = sum(table.shape[1] for table in tables)
        return cls(mean, sd, mean, sd, items, bank.version, flat_share)

    def learned(self, model: ResponseModel, estimates: Sequence[Estimate]) -> Self:
        """One EM step, from estimates of this family that were made under this prior.

        The new items may be like the bank's or not. The result averages a prior that leans hard on
        the bank and one that barely does, weighted by the evidence for each.
        """
        usual = [estimate for estimate in estimates if estimate.flat_chance < _MAYBE_FLAT]
        found = coordinates.of_estimates(model, usual)
        now = zip(self.mean, self.sd, strict=True)
        bank = zip(self.bank_mean, self.bank_sd, strict=True)
        parts, evidence = [], 0.0
        for sample, own, start in zip(found, now, bank, strict=True):
            parts.append((_Pool.winsorised(*sample, *own), start))
            # Estimates are shrunk toward the present prior, and so would seem to confirm it. For
            # the test, shrink them toward the bank's instead.
            under_bank = _Pool.winsorised(*_under_another_prior(*sample, own, start), *start)
            evidence += under_bank.evidence_against(*start)
        unlike = expit(evidence)
        like_weight = min(_UNLIKE_WEIGHT + self.bank_items, _LIKE_WEIGHT)
        mean, sd = _by_kind(
            [
                unlike * pool.joined(*start, _UNLIKE_WEIGHT)
                + (1 - unlike) * pool.joined(*start, like_weight)
                for pool, start in parts
            ]
        )
        chances = [estimate.flat_chance for estimate in estimates if estimate.covariance[0][0]]
        share = self.flat_share and _flat_share(sum(chances), len(chances))
        return replace(self, mean=mean, sd=sd, flat_share=share, flat_among=len(chances))

    def for_item(self, b_guess: float | None) -> Self:
        if b_guess is None:
            return self
        return replace(self, mean=(self.mean[0], b_guess, *self.mean[2:]), guessed=True)

    def flat_share_without(self, own: Estimate | None) -> float:
        """The flat share among the other items, so that no item is evidence about itself."""
        if own is None or not self.flat_among or self.flat_share == _MOST_FLAT:
            return self.flat_share
        flat = self.flat_share * (_FLAT_WEIGHT + self.flat_among) - _FLAT_WEIGHT * _FLAT_SHARE
        return _flat_share(max(flat - own.flat_chance, 0.0), self.flat_among - 1)

    def of(self, model: ResponseModel, origin: float, audience: float = 0.0) -> tuple[Array, Array]:
        """The mean and SD of each of the model's coordinates. A fixed one's mean is its value."""
        mean, sd = np.array([self.mean, self.sd])[:, model.coordinate_kinds]
        mean[0] = math.log(model.scale) + (math.log(model.fixed_a) if model.fixed_a else mean[0])
        mean[1] += (0.0 if self.guessed else audience) - origin
        if model.fixed_c is not None:
            mean[-1] = logit(model.fixed_c)
        return mean, sd

    def estimate(self, model: ResponseModel) -> Estimate:
        """What the prior alone says of an item."""
        mean, sd = self.of(model, 0.0)
        if model.fixed_a is None:
            # The mean and relative SD of a lognormal slope.
            mean[0], sd[0] = mean[0] + sd[0] ** 2 / 2, math.sqrt(math.expm1(sd[0] ** 2))

        def values(point: Array) -> Array:
            return model.to_values(model.from_coordinates(point))

        root = derivatives(values, mean, model.free_directions * sd[:, None])
        return Estimate.of(model, 0, values(mean), root @ root.T)


def learn_priors(
    settings: MethodSettings, bank: Bank, last: Mapping[str, Prior], estimates: Sequence[Estimate]
) -> dict[str, Prior]:
    """The next prior of each family, by its name, from the estimates made under the last."""
    priors = {}
    for family, prior in last.items():
        if prior.bank_version != bank.version:
            prior = replace(Prior.start(settings, bank, family), mean=prior.mean, sd=prior.sd)
        own = [estimate for estimate in estimates if estimate.family == family]
        priors[family] = prior.learned(typical_of(family, settings.scale), own)
    return priors


def _flat_share(flat: float, among: int) -> float:
    return min((_FLAT_WEIGHT * _FLAT_SHARE + flat) / (_FLAT_WEIGHT + among), _MOST_FLAT)


def _under_another_prior(
    means: Array, variances: Array, old: Sequence[float], new: Sequence[float]
) -> tuple[Array, Array]:
    """Normal posteriors with the `old` prior divided out and the `new` one multiplied in."""
    (old_mean, old_sd), (new_mean, new_sd) = old, new
    variances = np.minimum(variances, old_sd**2)
    out, into = variances / old_sd**2, variances / new_sd**2
    total = 1 - out + into
    return (means - out * old_mean + into * new_mean) / total, variances / total


class _Pool(NamedTuple):
    """One kind of coordinate over many items, as sums."""

    items: int
    total: float
    squares: float  # with each item's own variance
    # The effective number of items for learning a mean, and a variance. An item that is known
    # exactly counts as 1.
    effective_items: tuple[float, float]

    @classmethod
    def winsorised(cls, values: Array, variances: Array, centre: float, spread: float) -> Self:
        if not values.size:
            return cls(0, 0.0, 0.0, (0.0, 0.0))
        values = np.clip(values, centre - _FURTHEST * spread, centre + _FURTHEST * spread)
        variances = np.minimum(variances, spread**2)
        known = 1 - variances / spread**2
        squares = values @ values + variances.sum()
        return cls(values.size, values.sum(), squares, (known.sum(), (known**2).sum()))

    def evidence_against(self, mean: float, sd: float) -> float:
        """The log Bayes factor, from score tests, that the items have another mean and SD."""
        gradients = (
            (self.total - self.items * mean) / sd,
            (self._squares_about(mean) / sd**2 - self.items) / math.sqrt(2),
        )
        return sum(
            0.5 * (gradient**2 / (_UNLIKE_WEIGHT + count) - math.log1p(count / _UNLIKE_WEIGHT))
            for gradient, count in zip(gradients, self.effective_items, strict=True)
        )

    def joined(self, mean: float, sd: float, weight: float) -> Array:
        """The mean and SD of these items with `weight` more from a normal distribution."""
        count = weight + self.items
        centre = (weight * mean + self.total) / count
        squares = self._squares_about(centre) + weight * (sd**2 + (mean - centre) ** 2)
        return np.array([centre, math.sqrt(squares / count)])

    def _squares_about(self, centre: float) -> float:
        return self.squares - 2 * centre * self.total + self.items * centre**2


def _summary(values: Array, weak_mean: float, weak_sd: float) -> Array:
    """The centre and spread of a bank's coordinates, which a few wild items don't move."""
    if not values.size:
        return np.array([weak_mean, weak_sd])
    centre = float(np.median(values))
    spread = float(np.median(np.abs(values - centre)) / ndtri(0.75))
    # A bank with one slope for all, or one c, says nothing of how they vary.
    if spread < 1e-9:
        return np.array([centre, weak_sd])
    pool = _Pool.winsorised(values, np.zeros(values.size), centre, spread)
    return pool.joined(weak_mean, weak_sd, _WEAK_WEIGHT)


def _by_kind(summaries: Sequence[Array]) -> tuple[ByKind, ByKind]:
    means, spreads = np.transpose(summaries).tolist()
    return tuple(means), tuple(map(max, spreads, _LEAST_SD))


def is_settled(before: dict[str, Prior], after: dict[str, Prior]) -> bool:
    for family, prior in after.items():
        last = before[family]
        moved = np.subtract([prior.mean, prior.sd], [last.mean, last.sd]) / last.sd
        share_moved = abs(prior.flat_share - last.flat_share)
        if np.abs(moved).max() >= _SETTLED or share_moved > _SETTLED * last.flat_share:
            return False
    return True
