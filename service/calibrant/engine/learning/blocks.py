"""Learning the population, the priors and the bank's drift, a block of examinees at a time."""

import logging
from collections.abc import Container, Iterable, Sequence
from itertools import islice

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.safely import NUMERICAL_ERRORS
from calibrant.engine.facts.pool import Checkpoint
from calibrant.engine.items.status import Status
from calibrant.engine.learning import periods
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior, learn_priors
from calibrant.engine.quality.drift import Drift
from calibrant.engine.state import State
from calibrant.irt.models import ResponseModel

# Bounds the cost, and lets the prior follow a programme whose items change.
_RECENT_ITEMS = 500


def start(state: State) -> None:
    state.record(Checkpoint(Population.start(state.settings), {}, Drift()))


def learn_if_due(state: State) -> None:
    # Wait while `relearning` is at work, since a new checkpoint would make its result stale.
    if len(state.unlearned) >= state.population.block and state.learned_under is None:
        learn(state, list(state.unlearned.values()))


def prepare_priors(state: State, models: Iterable[ResponseModel]) -> None:
    """Start a prior for each of these models' families that has none yet."""
    if lacking := sorted({model.family for model in models} - state.priors.keys()):
        learn(state, list(state.unlearned.values()))
        new = {name: Prior.start(state.settings, state.bank, name) for name in lacking}
        state.record(Checkpoint(state.population, state.priors | new, state.drift))


def learn(state: State, block: Sequence[Evidence]) -> None:
    """Record a checkpoint that takes in `block`, the examinees since the last one."""
    if not block:
        return
    settings, drift = state.settings, state.drift
    try:
        population = periods.followed(state.population, block, settings)
        priors = learn_priors(settings, state.bank, state.priors, sound_estimates(state))
        if settings.quality_checks:
            drift = drift.updated(state.bank, block, population)
    except NUMERICAL_ERRORS:
        # Drop the block. If kept, it would fail again at every arrival and stop the exam.
        logging.getLogger(__name__).exception("a block of examinees could not be learned from")
        population, priors = state.population, state.priors
    state.record(Checkpoint(population, priors, drift))


def sound_estimates(state: State, but: Container[str] = ()) -> list[Estimate]:
    """The latest items' estimates to learn a prior from: none withdrawn or miskeyed."""
    sound = (
        item.estimate
        for item in reversed(state.items.values())
        if item.estimate is not None
        and item.status is not Status.WITHDRAWN
        and not (item.findings and item.is_miskeyed)
        and item.id not in but
    )
    return list(islice(sound, _RECENT_ITEMS))
