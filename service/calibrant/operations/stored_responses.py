"""Items' stored responses, held compactly, and made into samples one item at a time."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, compress

import numpy as np
from scipy.sparse import csr_array

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import TabulatedAbility
from calibrant.engine.items.bank import Bank
from calibrant.engine.learning.population import Population
from calibrant.engine.review.reference import Reference
from calibrant.engine.review.statistics import Context, item_statistics
from calibrant.engine.review.summary import Statistics
from calibrant.engine.review.totals import Totals, totals_of
from calibrant.irt.arrays import Indices
from calibrant.irt.models import ResponseModel
from calibrant.store.statistics import Answers, Takers

_LEAST_LOG = -200  # far below anything that counts, and keeps sums exact in single precision


class StoredResponses:
    """An examinee's row is their position in `numbers`."""

    def __init__(
        self,
        bank: Bank,
        population: Population,
        models: Mapping[str, ResponseModel],
        answers: Mapping[str, Answers],
        parts: Sequence[Takers],
        representatives: Indices,
    ) -> None:
        self._bank, self.population, self._models = bank, population, models
        self._representatives = representatives
        self.numbers = np.fromiter(chain(*(part.numbers for part in parts)), np.intp)
        self._groups = list(chain(*(part.groups for part in parts)))
        self._teach = np.fromiter(chain(*(part.teach for part in parts)), np.bool_)
        self._reported = {k: ability for part in parts for k, ability in part.reported.items()}
        starts = np.cumsum([0, *chain(*(part.lengths for part in parts))], dtype=np.int32)
        codes = np.concatenate([np.empty(0, np.int32), *(part.codes for part in parts)])
        # Only the codes in use get a column, since a bank may have been revised many times.
        is_used = np.bincount(codes, minlength=1) > 0
        self._used = np.flatnonzero(is_used)
        self._log_table = np.maximum(bank.rows.log_table(self._used), _LEAST_LOG).astype(np.float32)
        self._codes = csr_array(
            (np.ones(len(codes), np.float32), is_used.cumsum(dtype=np.int32)[codes] - 1, starts),
            shape=(len(self.numbers), len(self._log_table)),
        )
        self._answers = {item_id: self._still_stored(own) for item_id, own in answers.items()}
        self._other_scores: list[Indices] = []  # each with the columns examinee, item and score
        self._other_items: dict[str, int] = {}

    def responses(self, item_id: str) -> ItemResponses:
        own = self._answers[item_id]
        sample = self._sample(self._rows(own.examinees), own.scores.tolist(), own.options)
        return ItemResponses(self._models[item_id], sample, self.population)

    def statistics(self, item_id: str, responses: ItemResponses) -> Statistics:
        own = self._answers[item_id]
        totals = totals_of(self._rows(own.examinees), self._operational, self._pretest)
        omitted = len(own.left_out.get("omitted", ()))
        return item_statistics(responses, self.reference, Context(totals, own.seconds, omitted))

    def left_out(self, item_id: str) -> dict[str, list[int]]:
        """By reason, the arrival numbers of those whose response doesn't count."""
        return self._answers[item_id].left_out

    def respondents(self) -> tuple[Indices, Indices]:
        """The arrival numbers of those with a response that counts, and their tests' lengths."""
        responded = np.zeros(len(self.numbers), np.bool_)
        for own in self._answers.values():
            responded[self._rows(own.examinees)] = True
        return self.numbers[responded], np.diff(self._codes.indptr).astype(np.intp)[responded]

    def on_one_operational_form(self) -> list[int]:
        """The respondents of the items that may have a rest score, which needs all their scores."""
        numbers = (own.examinees for own in self._answers.values())
        alike = [each for each in numbers if self._operational.is_one_form(self._rows(each))]
        return np.unique(np.concatenate(alike)).tolist() if alike else []

    def add_other_scores(self, scores: Sequence[tuple[int, str, int]]) -> None:
        """Only before any statistics are asked for."""
        known, items = self._answers, self._other_items
        other = [
            (number, items.setdefault(item_id, len(known) + len(items)), score)
            for number, item_id, score in scores
            if item_id not in known
        ]
        self._other_scores.append(np.array(other, np.intp).reshape(-1, 3).T)

    @cached_property
    def reference(self) -> Reference | None:
        rows = np.flatnonzero(np.isin(self.numbers, self._representatives) & self._teach)
        if not rows.size:  # all evidence is still provisional
            rows = np.arange(min(len(self.numbers), len(self._representatives)))
        if not rows.size:
            return None
        return Reference.of(self._sample(rows, [0] * len(rows), []), self.population)

    @cached_property
    def _operational(self) -> Totals:
        bank, codes = self._bank.rows, self._codes.indices
        rows = bank.of_codes(self._used)
        position: dict[str, int] = {}  # an item keeps it through its revisions
        items = np.array([position.setdefault(bank.ids[k], len(position)) for k in rows], np.int32)
        scores = (self._used - bank.first_code[rows]).astype(np.int8)
        owners = np.repeat(
            np.arange(len(self.numbers), dtype=np.int32), np.diff(self._codes.indptr)
        )
        return Totals.of(owners, items[codes], scores[codes], len(self.numbers))

    @cached_property
    def _pretest(self) -> Totals:
        own = [
            np.array([each.examinees, np.full(len(each.scores), k), each.scores])
            for k, each in enumerate(self._answers.values())
        ]
        numbers, items, scores = np.concatenate([*own, *self._other_scores], axis=1)
        return Totals.of(self._rows(numbers), items, scores, len(self.numbers))

    def _rows(self, numbers: Indices) -> Indices:
        return np.searchsorted(self.numbers, numbers)

    def _sample(self, rows: Indices, scores: list[int], options: list[str | None]) -> Sample:
        logs = self._codes[rows] @ self._log_table
        logs -= logs.max(axis=1, keepdims=True)
        numbers = self.numbers[rows].tolist()
        abilities = list(map(self._reported.get, numbers, map(TabulatedAbility, logs)))
        groups = list(map(self._groups.__getitem__, rows.tolist()))
        return Sample(numbers, abilities, scores, groups, options=options)

    def _still_stored(self, own: Answers) -> Answers:
        """Without those who were erased between one read and the next."""
        kept = np.append(self.numbers, -1)[self._rows(own.examinees)] == own.examinees
        if kept.all():
            return own
        options = list(compress(own.options, kept))
        return Answers(
            own.examinees[kept], own.scores[kept], options, own.seconds[kept], own.left_out
        )
