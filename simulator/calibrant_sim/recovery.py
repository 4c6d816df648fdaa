"""How closely a calibration recovered known parameters, and the same over many replications."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from calibrant.engine.estimation.estimate import Estimate
from calibrant.schemas.items import Parameters
from calibrant_sim.items import Items

Estimates = Mapping[str, Estimate | Parameters | None]

_Z95 = 1.959964


class Errors(NamedTuple):
    """One parameter's errors, averaged over the items of one calibration."""

    bias: float
    mse: float
    coverage: float


class Accuracy(NamedTuple):
    """Over replications, with Monte Carlo standard errors where there are at least two."""

    rmse: float
    bias: float
    coverage: float
    mcse_rmse: float | None
    mcse_bias: float | None
    mcse_coverage: float | None


def errors(truth: Items, estimates: Estimates) -> dict[str, Errors]:
    """Of a, b, c and "thresholds", which is over every threshold of every item.

    Fixed parameters and items without an estimate are left out.
    """
    pairs: dict[str, list[tuple[float, float]]] = {"a": [], "b": [], "c": [], "thresholds": []}
    for at, (id_, thresholds) in enumerate(zip(truth.ids, truth.thresholds, strict=True)):
        if not (estimate := estimates[id_]):
            continue
        for name in "abc":
            if (se := getattr(estimate, f"se_{name}")) is not None:
                pairs[name].append((getattr(estimate, name) - getattr(truth, name)[at], se))
        if estimate.thresholds and estimate.se_thresholds:
            missed = np.subtract(estimate.thresholds, thresholds)
            pairs["thresholds"] += zip(missed, estimate.se_thresholds, strict=True)
    return {name: _averaged(each) for name, each in pairs.items() if each}


def _averaged(pairs: Sequence[tuple[float, float]]) -> Errors:
    """From each error and its standard error."""
    error, se = np.array(pairs).T
    return Errors(*np.mean([error, error**2, np.abs(error) <= _Z95 * se], axis=1).tolist())


def accuracy(replications: Sequence[Errors]) -> Accuracy:
    bias, mse, coverage = zip(*replications, strict=True)
    rmse = float(np.sqrt(np.mean(mse)))
    se_mse = standard_error(mse)
    return Accuracy(
        rmse,
        float(np.mean(bias)),
        float(np.mean(coverage)),
        se_mse and se_mse / (2 * rmse),  # by the delta method
        standard_error(bias),
        standard_error(coverage),
    )


def standard_error(values: Sequence[float]) -> float | None:
    return float(np.std(values, ddof=1) / len(values) ** 0.5) if len(values) > 1 else None
