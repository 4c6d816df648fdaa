"""Mending all that was learned across items, once examinees are voided, restored or rescored."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import islice

from calibrant.engine.corrections.survey import Past
from calibrant.engine.estimation.safely import NUMERICAL_ERRORS
from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.facts.corrections import Relearned
from calibrant.engine.facts.pool import Checkpoint
from calibrant.engine.items.item import PoolItem
from calibrant.engine.learning import blocks, periods
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior, learn_priors
from calibrant.engine.quality.drift import Drift
from calibrant.engine.state import State

_RECALLED = 2_500  # the most examinees of a period to learn from afresh, which bounds the cost
_DRIFT_BLOCK = 250
# An estimate is not learned from if its count of responses has since changed by this share.
_TAINTED = 0.1
_PRIOR_STEPS = 5


class Relearning:
    """A copy of what was learned, which another thread can work on."""

    def __init__(self, state: State) -> None:
        assert state.learned_under is not None
        self._old_rules, self._rules = state.learned_under, state.rules
        self._old = Checkpoint(state.population, state.priors, state.drift)
        self._settings, self._bank = state.settings, state.bank.snapshot()
        self._arrivals = state.next_number
        self._unlearned, self._uncounted = {*state.unlearned}, [*state.loads.uncounted.values()]
        tainted = {item.id for item in state.unfitted.values() if _is_tainted(item)}
        self._estimates = blocks.sound_estimates(state, tainted)
        self._new = self._old

    def learn(self, past: Past) -> None:
        try:
            self._new = self._learned(past)
        except NUMERICAL_ERRORS:
            # Keep the old checkpoint. A retry would fail again, and an erasure would never finish.
            logging.getLogger(__name__).exception("the population could not be learned afresh")

    def adopt(self, state: State) -> None:
        """Does nothing if there has been another correction or checkpoint since the copy."""
        learned = Checkpoint(state.population, state.priors, state.drift)
        if state.learned_under is None or state.rules != self._rules or learned != self._old:
            return
        since = list(state.unlearned.values())
        state.record(self._new)
        state.record(Relearned())
        blocks.learn(state, since)

    def _learned(self, past: Past) -> Checkpoint:
        old, new = self._old_rules, self._rules
        gone = self._evidence(past, sorted(new.voided - old.voided))
        back = self._evidence(past, sorted(old.voided - new.voided))
        rekeyed = old.rescored_items(new)
        if not (gone or back or rekeyed):
            return self._old
        recall = cache(partial(self._latest, past))
        change = periods.Change(gone, back, everyone=bool(rekeyed))
        population = periods.mended(
            self._old.population, change, recall, self._arrivals, self._settings
        )
        drift, net = self._old.drift, self._by_row(back)
        net.subtract(self._by_row(gone))
        if self._settings.quality_checks and (net or rekeyed):
            fresh = self._drift_of(recall(range(self._arrivals)), population)
            drift = self._mended_drift(fresh, net, rekeyed)
        return Checkpoint(population, self._priors(), drift)

    def _evidence(
        self, past: Past, numbers: Iterable[int], most: int | None = None
    ) -> list[Evidence]:
        """The evidence of those examinees who have been learned from, or would be unless voided."""
        learned = (
            number
            for number in numbers
            if number not in self._unlearned and not any(number in each for each in self._uncounted)
        )
        found = (each for each in past.examinees(learned) if each.could_teach)
        return [each.evidence for each in islice(found, most)]

    def _latest(self, past: Past, span: range) -> list[Evidence]:
        """The evidence of the span's last examinees who count, oldest first."""
        numbers = (number for number in reversed(span) if number not in self._rules.voided)
        return self._evidence(past, numbers, _RECALLED)[::-1]

    def _by_row(self, examinees: Sequence[Evidence]) -> Counter[int]:
        """How many responses these examinees gave to each row of the bank."""
        scored = (each.ability for each in examinees if isinstance(each.ability, ScoredAbility))
        rows_of = self._bank.rows.of_codes
        return Counter(row for ability in scored for row in rows_of(ability.codes).tolist())

    def _drift_of(self, examinees: Sequence[Evidence], population: Population) -> Drift:
        drift = Drift()
        for at in range(0, len(examinees), _DRIFT_BLOCK):
            drift = drift.updated(self._bank, examinees[at : at + _DRIFT_BLOCK], population)
        return drift

    def _mended_drift(self, fresh: Drift, net: Counter[int], rekeyed: set[str]) -> Drift:
        """The old drift, with `fresh` for the rows that changed. `net` is each row's gain."""
        old, rows = self._old.drift, {*net}
        if rekeyed:
            rows |= {row for key in rekeyed for row in self._bank.rows_of_item(key)}
            # Rescoring moved abilities, and so every row's tally. Also replace each row for which
            # `fresh` has seen all the responses.
            rows |= {
                row
                for row, tally in fresh.tallies.items()
                if row in old.tallies and tally.responses >= old.tallies[row].responses
            }
        tallies = {row: tally for row, tally in old.tallies.items() if row not in rows}
        for row in sorted(rows & fresh.tallies.keys()):
            tally = fresh.tallies[row]
            before = old.tallies[row].responses if row in old.tallies else 0
            tallies[row] = tally._replace(responses=max(tally.responses, before + net[row]))
        stretches = {row: own for row, own in old.stretches.items() if row not in rows}
        stretches |= {row: own for row, own in fresh.stretches.items() if row in rows}
        return Drift(tallies, stretches)

    def _priors(self) -> dict[str, Prior]:
        settings, bank = self._settings, self._bank
        priors = {family: Prior.start(settings, bank, family) for family in self._old.priors}
        for _ in range(_PRIOR_STEPS):
            priors = learn_priors(settings, bank, priors, self._estimates)
        return priors


def _is_tainted(item: PoolItem) -> bool:
    return abs(item.responses - item.fitted_at) > _TAINTED * item.fitted_at
