"""One item's fitted curve, beside the responses that it was fitted to."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.sample import Observation, likelihoods, scores
from calibrant.engine.items.bank import Bank
from calibrant.engine.learning.population import Population
from calibrant.engine.settings import Settings
from calibrant.engine.state import State
from calibrant.irt.grid import GRID
from calibrant.irt.response import Array, log_probabilities, probability
from calibrant.operations.service import Service
from calibrant.operations.views.snapshot import bank_snapshot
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


class _Copied(NamedTuple):
    number: int
    version: int
    settings: Settings
    population: Population
    estimate: Estimate | None
    # The bank where a closed item's responses have left memory, to score them again with.
    source: list[Observation] | Bank


async def read(service: Service, calibration_id: str, item_id: str) -> ItemCurve:
    def work(transaction: Transaction) -> _Copied:
        state = transaction.calibration
        item = state.item(item_id)
        return _Copied(
            transaction.number,
            transaction.cache.version,
            state.settings,
            state.population,
            item.estimate,
            bank_snapshot(state.bank)
            if item.sample is None
            else item.sample.observations[-_MOST_RESPONSES - 1 :],
        )

    number, version, settings, population, estimate, source = await service.writer.submit(
        calibration_id, work
    )
    if isinstance(source, Bank):
        scorer = State(settings)
        scorer.bank = source
        source = await service.database.read(
            lambda db: views.latest_observations(
                History(db, number), scorer, item_id, version, _MOST_RESPONSES + 1
            )
        )
    return await asyncio.to_thread(item_curve, source, estimate, population, settings.scale)


def item_curve(
    observations: Sequence[Observation],
    estimate: Estimate | None,
    population: Population,
    scale: float,
) -> ItemCurve:
    reach = _REACH * population.sd
    low, high = population.mean - reach, population.mean + reach
    bins: list[AbilityBin] = []
    groups: list[Group] = []
    if observations:
        respondents = _Respondents(observations[-_MOST_RESPONSES:], estimate, population, scale)
        bins, groups = respondents.bins(population), respondents.groups()
        low, high = min(low, bins[0].start), max(high, bins[-1].end)
    theta = np.linspace(low, high, _POINTS)
    density = np.interp(theta, GRID, population.distribution / (GRID[1] - GRID[0]), 0, 0)
    return ItemCurve(
        responses=min(len(observations), _MOST_RESPONSES),
        partial=len(observations) > _MOST_RESPONSES,
        theta=theta.tolist(),
        population=density.tolist(),
        band=band(theta, estimate, scale) if estimate else None,
        bins=bins,
        groups=groups,
    )


def band(theta: Array, estimate: Estimate, scale: float) -> Band:
    """By the delta method on the logit of the chance, which keeps the limits between 0 and 1."""
    e = estimate
    log_wrong, log_right = log_probabilities(theta, e.a, e.b, e.c, scale)
    known = np.exp(log_expit(scale * e.a * (theta - e.b)) - log_right)
    a = known * scale * (theta - e.b) * (e.se_a or 0)
    b = -known * scale * e.a * e.se_b
    c = np.exp(-log_right) / (1 - e.c) * e.se_c if e.se_c else 0.0
    variance = a**2 + b**2 + c**2 + 2 * (e.r_ab * a * b + e.r_ac * a * c + e.r_bc * b * c)
    logit, margin = log_right - log_wrong, _Z * np.sqrt(np.maximum(variance, 0))
    fitted, lower, upper = expit([logit, logit - margin, logit + margin]).tolist()
    return Band(fitted=fitted, lower=lower, upper=upper)


class _Respondents:
    """Placed by the operational test alone, so that an answer can't move its own examinee."""

    def __init__(
        self,
        observations: Sequence[Observation],
        estimate: Estimate | None,
        population: Population,
        scale: float,
    ) -> None:
        posterior = likelihoods(observations) * population.weights
        posterior /= posterior.sum(axis=1, keepdims=True)
        self._theta = posterior @ GRID
        self._scores = scores(observations)
        self._groups = [group for *_, group in observations]
        self._chance = None
        if estimate:
            self._chance = posterior @ probability(GRID, estimate.a, estimate.b, estimate.c, scale)

    def bins(self, population: Population) -> list[AbilityBin]:
        # Of equal width: assignment favours two abilities, which bins of equal size would mix.
        sds = 0.5 if len(self._theta) >= _FEWEST_FOR_NARROW_BINS else 1.0
        width = 2.0 ** round(np.log2(sds * population.sd))
        which = np.floor(self._theta / width)
        bins = []
        for k in np.unique(which):
            summary = self._summary(which == k)
            lower, upper = _wilson(self._scores[which == k])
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
            "observed": self._scores[chosen].mean(),
            "expected": None if self._chance is None else self._chance[chosen].mean(),
        }


def _wilson(answers: Array) -> tuple[float, float]:
    """SciPy has this only in scipy.stats, whose import would add a second to every start."""
    count, right = len(answers), answers.mean()
    centre = (count * right + _Z**2 / 2) / (count + _Z**2)
    margin = _Z * np.sqrt(count * right * (1 - right) + _Z**2 / 4) / (count + _Z**2)
    return max(centre - margin, 0.0), min(centre + margin, 1.0)
