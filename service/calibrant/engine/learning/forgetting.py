"""Taking voided examinees out of all that was learned across items."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.facts.pool import Checkpoint
from calibrant.engine.learning import blocks, periods
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior, learn_priors
from calibrant.engine.quality.drift import Drift
from calibrant.engine.state import State

_RECALLED = 2_500  # the most examinees to learn from afresh, which bounds a correction's cost
_DRIFT_BLOCK = 250
_TAINTED = 0.1  # an estimate with this share of its responses voided says nothing of the prior
_PRIOR_STEPS = 5


def forget(state: State, examinees: Sequence[Examinee]) -> None:
    """Call this before the examinees are voided, and their items estimated again."""
    new = [each for each in examinees if each.stopped != "voided"]
    gone = [each.evidence for each in new if each.teaches and each.number not in state.unlearned]
    if not (state.learns and gone):
        return
    numbers, arrivals = {each.number for each in new}, state.next_number
    blocks.learn(state, [each for each in state.unlearned.values() if each.examinee not in numbers])

    @cache
    def recall(span: range) -> Sequence[Evidence]:
        return state.recall_evidence(span, numbers, _RECALLED)

    population = periods.without(state.population, gone, recall, arrivals, state.settings)
    drift = state.drift
    if drift.tallies and any(isinstance(each.ability, ScoredAbility) for each in gone):
        drift = _drift_without(state, gone, recall(range(arrivals)), population)
    state.record(Checkpoint(population, _priors_without(state, new), drift))


def _drift_without(
    state: State, gone: Sequence[Evidence], recent: Sequence[Evidence], population: Population
) -> Drift:
    """The items that these examinees took start again, from the latest of the others."""
    rows_of = state.bank.rows.of_codes
    scored = [each.ability for each in gone if isinstance(each.ability, ScoredAbility)]
    lost = Counter(row for ability in scored for row in rows_of(ability.codes).tolist())
    fresh = Drift()
    for at in range(0, len(recent), _DRIFT_BLOCK):
        fresh = fresh.updated(state.bank, recent[at : at + _DRIFT_BLOCK], population)
    old = state.drift.tallies
    tallies = {row: tally for row, tally in old.items() if row not in lost}
    for row in sorted(lost.keys() & fresh.tallies.keys() & old.keys()):
        tally = fresh.tallies[row]
        tallies[row] = tally._replace(
            responses=max(tally.responses, old[row].responses - lost[row])
        )
    stretches = {row: own for row, own in state.drift.stretches.items() if row not in lost}
    stretches |= {row: own for row, own in fresh.stretches.items() if row in lost and row in old}
    return Drift(tallies, stretches)


def _priors_without(state: State, examinees: Sequence[Examinee]) -> dict[str, Prior]:
    lost = Counter(item_id for each in examinees for item_id in each.answers)
    tainted = {key for key, count in lost.items() if count > _TAINTED * state.items[key].responses}
    settings, bank = state.settings, state.bank
    priors = {family: Prior.start(settings, bank, family) for family in state.priors}
    estimates = blocks.sound_estimates(state, tainted)
    for _ in range(_PRIOR_STEPS):
        priors = learn_priors(settings, bank, priors, estimates)
    return priors
