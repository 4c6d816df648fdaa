"""Items' values in a prior's coordinates, gathered by kind of coordinate."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.irt.arrays import Array, derivatives
from calibrant.irt.models import Coordinate, ResponseModel
from calibrant.irt.special import logit

# A bank's coordinates are held within these, so that a bank of wild items gives a usable prior.
_PLAUSIBLE_LOG_A = 5.0
_PLAUSIBLE_C = (1e-4, 0.75)
_PLAUSIBLE = 10.0
_WIDEST_RELATIVE_SE = 2.0


def of_bank(family: ResponseModel, tables: Sequence[Array]) -> list[Array]:
    """A bank's coordinates, by kind. `tables` are as `BankRows.values_of` gives them."""
    found: list[list[float]] = [[] for _ in Coordinate]
    for table in tables:
        model, values = replace(family, max_score=len(table) - 2), table[:, table[0] > 0]
        found[Coordinate.LOG_SLOPE] += (
            np.log(values[0]).clip(-_PLAUSIBLE_LOG_A, _PLAUSIBLE_LOG_A).tolist()
        )
        found[Coordinate.LOGIT_C] += logit(values[-1, values[-1] > 0].clip(*_PLAUSIBLE_C)).tolist()
        rows = _location_and_shape(model, values).clip(-_PLAUSIBLE, _PLAUSIBLE)
        for kind, row in zip(model.coordinate_kinds[1:-1], rows.tolist(), strict=True):
            found[kind] += row
    return [np.array(each) for each in found]


def of_estimates(family: ResponseModel, estimates: Sequence[Estimate]) -> list[tuple[Array, Array]]:
    """The posterior means and variances of each kind of coordinate, where it is estimated."""
    found: list[tuple[list[float], list[float]]] = [([], []) for _ in Coordinate]

    def add(kind: Coordinate, means: Array, variances: Array) -> None:
        found[kind][0].extend(means.tolist())
        found[kind][1].extend(variances.tolist())

    for model, own, values in _by_length(family, estimates):
        covariances = np.array([estimate.covariance for estimate in own])
        # a and c are skewed, so their logs' moments come from matching a lognormal's.
        a, variance = _where_free(values[0], covariances[:, 0, 0])
        variance = _log_variance(variance, a)
        add(Coordinate.LOG_SLOPE, np.log(a) - variance / 2, variance)
        c, variance = _where_free(values[-1], covariances[:, -1, -1] * (values[-1] % 1 > 0))
        variance = _log_variance(variance, c * (1 - c))
        # Away from 0, c is less skewed than a lognormal. This is right to second order.
        variance *= 1 + 4 * c * (1 - c) * variance
        add(Coordinate.LOGIT_C, logit(c) - (0.5 - c) * variance, variance)
        add(
            Coordinate.LOCATION,
            values[1:-1].mean(axis=0) - [estimate.audience for estimate in own],
            covariances[:, 1:-1, 1:-1].mean(axis=(1, 2)),
        )
        if model.max_score > 1:
            means = _location_and_shape(model, values)[1:]
            variances = np.transpose(
                list(map(_shape_variances, [model] * len(own), values.T, covariances))
            )
            for kind, *row in zip(model.coordinate_kinds[2:-1], means, variances, strict=True):
                add(kind, *row)
    return [(np.array(means), np.array(variances)) for means, variances in found]


def _by_length(
    family: ResponseModel, items: Sequence[Estimate]
) -> Iterator[tuple[ResponseModel, list[Estimate], Array]]:
    """The items with a rising curve, by their number of scores, with their values as columns."""
    alike = defaultdict(list)
    for item in items:
        if item.a > 0:
            alike[len(item.values)].append(item)
    for length, own in alike.items():
        yield replace(family, max_score=length - 2), own, np.array([each.values for each in own]).T


def _location_and_shape(model: ResponseModel, values: Array) -> Array:
    parameters = model.to_parameters(values)
    shape = model.shape(parameters[:1], parameters[1:-1])
    return np.concatenate([values[1:-1].mean(axis=0, keepdims=True), shape])


def _shape_variances(model: ResponseModel, values: Array, covariance: Array) -> Array:
    """By the delta method."""
    directions = np.eye(len(values))[:, :-1] * min(values[0], 1.0)
    jacobian = derivatives(lambda x: _location_and_shape(model, x)[1:], values, directions)
    jacobian /= directions[0, 0]
    return np.asarray((jacobian @ covariance[:-1, :-1] * jacobian).sum(axis=1))


def _where_free(values: Array, variances: Array) -> tuple[Array, Array]:
    return values[variances > 0], variances[variances > 0]


def _log_variance(variance: Array, size: Array) -> Array:
    return np.asarray(np.log1p(np.minimum(np.sqrt(variance) / size, _WIDEST_RELATIVE_SE) ** 2))
