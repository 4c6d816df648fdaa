"""DIF: how each level of a factor does against equally able examinees of the reference level.

The comparisons are what is reported, and the `dif` flag is read from them.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.inputs.arrival import MAX_ATTRIBUTES
from calibrant.engine.inputs.fields import GROUP
from calibrant.engine.quality.dif_classes import (
    Comparison,
    class_by_delta,
    class_by_effect_size,
    is_worth_a_flag,
)
from calibrant.engine.quality.dif_references import References
from calibrant.engine.quality.group_contrasts import FairItem, GroupContrasts
from calibrant.irt.arrays import Indices
from calibrant.irt.special import ndtr

_Value = TypeVar("_Value", bound=Hashable)

FLAG = "dif"
_DELTA = 2.35  # from a log odds ratio to the ETS delta scale, on which "harder" is negative

_FEWEST = 20  # responses at a level
_MOST_LEVELS = 64
# Roughly the expected count of a level's rarer answer. With less, the normal approximation fails.
_LEAST_INFORMATION = 3.0
_LEAST_SLOPE = 0.3  # below it, an effect says little about b
_NAMED = 3


class _Factor(NamedTuple):
    name: str
    levels: list[str]  # those compared, with the reference first
    codes: Indices  # each examinee's position in `levels`, or one past its end


def check(
    responses: ItemResponses, alpha: float, references: References
) -> tuple[Finding | None, tuple[Comparison, ...]]:
    """`alpha` is the chance of flagging a fair item, however many comparisons are made."""
    factors = list(_factors(responses.sample, references))
    if not factors:
        return None, ()
    pooled = responses.ignoring_groups if responses.population.groups else responses
    if pooled.plain_fit is None:
        return None, ()
    fair = FairItem(pooled, pooled.plain_fit.parameters)
    found = [each for factor in factors for each in _compare(fair, factor)]

    def is_flagged(each: Comparison) -> bool:
        is_significant = each.p * len(found) <= alpha  # with Bonferroni's correction
        return is_significant and is_worth_a_flag(each, fair.is_polytomous)

    comparisons = tuple(each.model_copy(update={"flagged": is_flagged(each)}) for each in found)
    return _finding(comparisons, fair, references.wanted), comparisons


def _factors(sample: Sample, references: References) -> Iterator[_Factor]:
    """Those with two levels or more that are large enough to compare."""
    for name, (levels, positions) in _columns(sample):
        sizes: Counter[str] = Counter()
        for level, count in zip(levels, np.bincount(positions).tolist(), strict=True):
            sizes[level] += count
        large = {level: size for level, size in sizes.items() if level and size >= _FEWEST}
        if len(large) > 1:
            ranked = references.ranked(name, large)[:_MOST_LEVELS]
            # The rest get a level of their own, since they must not count as the reference.
            code = {level: k for k, level in enumerate(ranked)}
            codes = np.array([code.get(level, len(ranked)) for level in levels])
            yield _Factor(name, ranked, codes[positions])


def _columns(sample: Sample) -> Iterator[tuple[str, tuple[list[str], Indices]]]:
    """By factor: a list of levels, with "" for none, and each examinee's position in it."""
    if any(sample.groups):
        groups, positions = _distinct(sample.groups)
        yield GROUP, ([group or "" for group in groups], positions)
    if any(sample.attributes):
        profiles, positions = _distinct(sample.attributes)
        by_factor = list(map(dict, profiles))
        counts: Counter[str] = Counter()
        for own, count in zip(by_factor, np.bincount(positions).tolist(), strict=True):
            for name in own:
                counts[name] += count
        # Examinees may differ in the factors they name, and the checks' time must have a bound.
        for name, _ in sorted(counts.most_common(MAX_ATTRIBUTES)):
            yield name, ([each.get(name, "") for each in by_factor], positions)


def _distinct(values: Sequence[_Value]) -> tuple[list[_Value], Indices]:
    position = {value: k for k, value in enumerate(dict.fromkeys(values))}
    return list(position), np.array([position[value] for value in values])


def _compare(fair: FairItem, factor: _Factor) -> Iterator[Comparison]:
    contrasts, sizes = GroupContrasts(fair, factor.codes), np.bincount(factor.codes).tolist()
    test, fitted = contrasts.first_step, contrasts.fitted
    chances = 2 * ndtr(-np.abs(test.log_odds) / np.sqrt(test.variance))
    differences, spread = contrasts.mean_differences()
    reference, *levels = factor.levels
    for k, level in enumerate(levels):
        if test.information[k] < _LEAST_INFORMATION:
            continue
        delta, error = _DELTA * fitted.log_odds.item(k), _DELTA * fitted.variance.item(k) ** 0.5
        effect_size, p = differences.item(k) / spread, chances.item(k)
        yield Comparison(
            factor=factor.name,
            level=level,
            reference=reference,
            responses=sizes[k + 1],
            reference_responses=sizes[0],
            delta=delta,
            se_delta=error,
            smd=differences.item(k),
            effect_size=effect_size,
            se_effect_size=error * abs(effect_size / (delta or 1.0)),
            p=p,
            ets_class=class_by_effect_size(effect_size, p)
            if fair.is_polytomous
            else class_by_delta(delta, error, p),
            flagged=False,
        )


def _finding(
    comparisons: Sequence[Comparison], fair: FairItem, wanted: Mapping[str, str]
) -> Finding | None:
    flagged = sorted((each for each in comparisons if each.flagged), key=lambda each: each.p)
    if not flagged:
        return None
    said = [
        f"The item is {'easier' if each.delta > 0 else 'harder'} for {each.factor} {each.level!r} "
        f"({each.responses:,} responses) than for equally able examinees of {each.reference!r} "
        f"({each.reference_responses:,}): {_effect(each, fair)}, p = {each.p:.1g}."
        for each in flagged[:_NAMED]
    ]
    if len(flagged) > _NAMED:
        said.append(f"Further levels that differ: {len(flagged) - _NAMED}.")
    for factor, reference in {each.factor: each.reference for each in flagged}.items():
        if (asked := wanted.get(factor, reference)) != reference:
            said.append(f"The reference {factor} {asked!r} has too few responses to compare with.")
    return Finding(FLAG, " ".join(said))


def _effect(each: Comparison, fair: FairItem) -> str:
    slope = fair.rise_per_theta
    size = f", effect size {each.effect_size:+.2f}" if fair.is_polytomous else ""
    shift = f", about {-each.delta / _DELTA / slope:+.2f} in b" if slope > _LEAST_SLOPE else ""
    return (
        f"ETS delta {each.delta:+.2f} (class {each.ets_class}; standard error "
        f"{each.se_delta:.2f}){size}{shift}"
    )
