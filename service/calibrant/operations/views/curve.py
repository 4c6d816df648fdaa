"""One item's fitted curve, beside the responses that it was fitted to."""

import asyncio
from typing import NamedTuple

import numpy as np

from calibrant.engine.estimation.curve import Respondents, band, density, wilson
from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Scorer
from calibrant.engine.learning.population import Population
from calibrant.irt.arrays import Array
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


class _Copied(NamedTuple):
    number: int
    version: int
    model: ResponseModel
    population: Population
    estimate: Estimate | None
    # Where a closed item's responses have left memory, what scores them again.
    source: Sample | Scorer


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
            state.score_snapshot()
            if item.sample is None
            else state.sample(item)[-_MOST_RESPONSES - 1 :],
        )

    number, version, model, population, estimate, source = await service.writer.submit(
        calibration_id, work
    )
    if isinstance(source, Scorer):
        scorer = source
        source = await service.database.read(
            lambda db: views.latest_responses(
                History(db, number), scorer, item_id, version, _MOST_RESPONSES + 1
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
        respondents = Respondents(responses, estimate)
        bins, largest = _bins(respondents), respondents.by_group(_MOST_GROUPS)
        groups = [Group(name=name, **each._asdict()) for name, each in largest.items()]
        low, high = min(low, bins[0].start), max(high, bins[-1].end)
    theta = np.linspace(low, high, _POINTS)
    return ItemCurve(
        responses=min(len(sample), _MOST_RESPONSES),
        partial=len(sample) > _MOST_RESPONSES,
        theta=theta.tolist(),
        population=density(theta, population).tolist(),
        band=_band(theta, model, estimate) if estimate else None,
        scores=_score_curves(theta, model, estimate) if estimate else [],
        bins=bins,
        groups=groups,
    )


def _band(theta: Array, model: ResponseModel, estimate: Estimate) -> Band:
    limits = band(theta, model, estimate)._asdict()
    return Band(**{name: each.tolist() for name, each in limits.items()})


def _score_curves(theta: Array, model: ResponseModel, estimate: Estimate) -> list[list[float]]:
    chances, _ = model.curves_with_gradients(np.array(estimate.values), theta)
    return [each.tolist() for each in chances]


def _bins(respondents: Respondents) -> list[AbilityBin]:
    starts, width, _ = respondents.bins
    bins = []
    score_counts = respondents.score_counts().T.tolist()
    for start, summary, scores in zip(starts, respondents.by_ability(), score_counts, strict=True):
        lower, upper = wilson(summary)
        limits = {"start": start, "end": start + width, "lower": lower, "upper": upper}
        bins.append(AbilityBin(**summary._asdict(), **limits, scores=scores))
    return bins
