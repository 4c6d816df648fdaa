"""One item's fitted curve, beside the responses that it was fitted to."""

import asyncio
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Scorer
from calibrant.engine.learning.population import Population
from calibrant.irt.arrays import Array
from calibrant.irt.grid import GRID
from calibrant.irt.models import ResponseModel
from calibrant.operations.service import Service
from calibrant.schemas.views import AbilityBin, Band, Group, ItemCurve
from calibrant.store import views
from calibrant.store.commit import Transaction
from calibrant.store.history import History

_MOST_RESPONSES = 10_000
_MOST_GROUPS = 20
_POINTS = 161
_REACH = 3.5  # SDs of ability shown on each side
_FEWEST_FOR_NARROW_BINS = 150
_Z = 1.96
_TINY = 1e-100


class _Copied(NamedTuple):
    number: int
    version: int
    model: ResponseModel
    population: Population
    estimate: Estimate | None
    # Where a closed item's responses have left memory, what scores them again.
    source: Sample | Scorer
    uncounted_files: list[str]


async def read(service: Service, calibration_id: str, item_id: str) -> ItemCurve:
    def work(transaction: Transaction) -> _Copied:
        state = transaction.calibration
        item = state.item(item_id)
        return _Copied(
            transaction.number,
            transaction.cache.version,
            item.model,
            state.population,
            item.estimate,
            replace(state.score, bank=state.bank.snapshot())
            if item.sample is None
            else item.sample[-_MOST_RESPONSES - 1 :],
            list(state.loads.uncounted),
        )

    number, version, model, population, estimate, source, uncounted = await service.writer.submit(
        calibration_id, work
    )
    if isinstance(source, Scorer):
        scorer = source
        source = await service.database.read(
            lambda db: views.latest_responses(
                History(db, number), scorer, item_id, version, _MOST_RESPONSES + 1, uncounted
            )
        )
    return await asyncio.to_thread(item_curve, model, source, estimate, population)


def item_curve(
    model: ResponseModel, sample: Sample, estimate: Estimate | None, population: Population
) -> ItemCurve:
    reach = _REACH * population.sd
    low, high = population.mean - reach, population.mean + reach
    bins: list[AbilityBin] = []
    groups: list[Group] = []
    if sample:
        responses = ItemResponses(model, sample[-_MOST_RESPONSES:], population)
        respondents = _Respondents(responses, estimate)
        bins, groups = respondents.bins(population), respondents.groups()
        low, high = min(low, bins[0].start), max(high, bins[-1].end)
    theta = np.linspace(low, high, _POINTS)
    density = np.interp(theta, GRID, population.distribution / (GRID[1] - GRID[0]), 0, 0)
    return ItemCurve(
        responses=min(len(sample), _MOST_RESPONSES),
        partial=len(sample) > _MOST_RESPONSES,
        theta=theta.tolist(),
        population=density.tolist(),
        band=band(theta, model, estimate) if estimate else None,
        bins=bins,
        groups=groups,
    )


def band(theta: Array, model: ResponseModel, estimate: Estimate) -> Band:
    """By the delta method on the logit of the share, which keeps the limits between 0 and 1."""
    chances, gradients = model.curves_with_gradients(np.array(estimate.values), theta)
    shares = np.linspace(0, 1, len(chances))
    earned, missed = shares @ chances + _TINY, (1 - shares) @ chances + _TINY
    rises = shares @ gradients / (earned * missed)
    variance = (np.array(estimate.covariance) @ rises * rises).sum(axis=0)
    logit, margin = np.log(earned / missed), _Z * np.sqrt(np.maximum(variance, 0))
    fitted, lower, upper = expit([logit, logit - margin, logit + margin]).tolist()
    return Band(fitted=fitted, lower=lower, upper=upper)


class _Respondents:
    """Placed by the operational test alone, so that an answer can't move its own examinee."""

    def __init__(self, responses: ItemResponses, estimate: Estimate | None) -> None:
        model = responses.model
        self._theta = responses.theta + responses.origin
        self._shares = responses.scores / model.max_score
        self._groups = responses.sample.groups
        self._expected = None
        if estimate:
            self._expected = responses.marginal.expect(np.array(band(GRID, model, estimate).fitted))

    def bins(self, population: Population) -> list[AbilityBin]:
        # Of equal width: assignment favours two abilities, which bins of equal size would mix.
        sds = 0.5 if len(self._theta) >= _FEWEST_FOR_NARROW_BINS else 1.0
        width = 2.0 ** round(np.log2(sds * population.sd))
        which = np.floor(self._theta / width)
        bins = []
        for k in np.unique(which):
            summary = self._summary(which == k)
            lower, upper = _wilson(self._shares[which == k])
            limits = {"start": k * width, "end": (k + 1) * width, "lower": lower, "upper": upper}
            bins.append(AbilityBin.model_validate(summary | limits))
        return bins

    def groups(self) -> list[Group]:
        names = np.array(self._groups, dtype=object)
        return [
            Group.model_validate(self._summary(names == name) | {"name": name})
            for name, _ in Counter(filter(None, self._groups)).most_common(_MOST_GROUPS)
        ]

    def _summary(self, chosen: NDArray[np.bool_]) -> dict[str, object]:
        return {
            "responses": int(chosen.sum()),
            "theta": self._theta[chosen].mean(),
            "observed": self._shares[chosen].mean(),
            "expected": None if self._expected is None else self._expected[chosen].mean(),
        }


def _wilson(answers: Array) -> tuple[float, float]:
    """SciPy has this only in scipy.stats, whose import would add a second to every start."""
    count, right = len(answers), answers.mean()
    centre = (count * right + _Z**2 / 2) / (count + _Z**2)
    margin = _Z * np.sqrt(count * right * (1 - right) + _Z**2 / 4) / (count + _Z**2)
    return max(centre - margin, 0.0), min(centre + margin, 1.0)
