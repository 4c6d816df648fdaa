"""Learning from a cohort that comes all at once, as a file's examinees do."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.facts.pool import Checkpoint
from calibrant.engine.learning import blocks, periods
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.engine.state import State

_FOR_DRIFT = 30_000  # the most operational responses to look at, since exams wait meanwhile


class Lesson(NamedTuple):
    """What is learned from the cohort alone. Another thread can work it out."""

    population: Population
    for_drift: Sequence[Evidence]  # spread evenly over the cohort

    @classmethod
    def of(cls, cohort: Sequence[Evidence], settings: MethodSettings) -> Self:
        scored, responses = [], 0
        for each in cohort:
            if isinstance(each.ability, ScoredAbility):
                scored.append(each)
                responses += len(each.ability.codes)
        step = 1 + responses // _FOR_DRIFT
        return cls(periods.learned_at_once(cohort, settings), scored[::step])


def take_in(state: State, lesson: Lesson, numbers: range) -> None:
    """Record a checkpoint with the lesson in it. `numbers` are the cohort's arrival numbers."""
    blocks.learn(state, list(state.unlearned.values()))
    is_live = state.tally.arrivals > 0
    population = periods.with_cohort(state.population, lesson.population, numbers, is_live)
    drift = state.drift
    if state.settings.quality_checks:
        drift = drift.updated(state.bank, lesson.for_drift, population)
    state.record(Checkpoint(population, state.priors, drift))
