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
    """By parameter. Fixed parameters and items without an estimate are left out."""
    result = {}
    for name in "abc":
        pairs = [
            (getattr(estimate, name) - true, se)
            for id_, true in zip(truth.ids, getattr(truth, name), strict=True)
            if (estimate := estimates[id_]) and (se := getattr(estimate, f"se_{name}")) is not None
        ]
        if pairs:
            error, se = np.array(pairs).T
            means = np.mean([error, error**2, np.abs(error) <= _Z95 * se], axis=1)
            result[name] = Errors(*means.tolist())
    return result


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
