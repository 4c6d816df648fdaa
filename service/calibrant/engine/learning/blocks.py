"""Learning the population, the prior and the bank's drift, a block of examinees at a time."""

import logging
from itertools import islice

from calibrant.engine.estimation.safely import NUMERICAL_ERRORS
from calibrant.engine.facts.pool import Checkpoint
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior
from calibrant.engine.quality.drift import Drift
from calibrant.engine.state import State

# Bounds the cost, and lets the prior follow a programme whose items change.
_RECENT_ITEMS = 500


def start(state: State) -> None:
    prior = Prior.learn(state.settings, state.bank, [], None)
    state.record(Checkpoint(Population.start(state.settings), prior, Drift()))


def learn_if_due(state: State) -> None:
    if not state.unlearned or len(state.unlearned) < state.population.block:
        return
    sound = (
        item.estimate
        for item in reversed(state.items.values())
        if item.estimate is not None
        and item.status != "withdrawn"
        and not (item.findings and "miskeyed" in item.flags)
    )
    settings, drift, block = state.settings, state.drift, list(state.unlearned.values())
    try:
        population = state.population.updated(block, settings)
        prior = Prior.learn(settings, state.bank, list(islice(sound, _RECENT_ITEMS)), state.prior)
        if settings.quality_checks:
            drift = drift.updated(state.bank, block, population)
    except NUMERICAL_ERRORS:
        # Kept, the block would fail again at every arrival and stop the exam.
        logging.getLogger(__name__).exception("a block of examinees could not be learned from")
        population, prior = state.population, state.prior
    state.record(Checkpoint(population, prior, drift))
