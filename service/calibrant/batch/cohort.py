"""A file's responses parted into operational evidence of ability and pretest scores."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Generic, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from calibrant.batch.entries import Entries, Numbers
from calibrant.batch.responses import Responses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Ability, TabulatedAbility, reported_ability
from calibrant.engine.inputs.fields import GROUP
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items.bank import Bank
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.periods import learned_at_once
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.errors import Invalid
from calibrant.irt.ability import estimate_ability
from calibrant.irt.arrays import Indices, Singles
from calibrant.irt.grid import GRID

_T = TypeVar("_T")

_BLOCK = 2_000  # examinees at a time, whose working arrays fit in the processor's cache
# For choosing between a sparse and a dense matrix product. Both are in cells of the dense one: the
# sparse one's time for each response, and the time to import SciPy.
_SPARSE_COST, _IMPORT_COST = 8, 30_000_000


class _LazyList(Generic[_T]):
    """A list with an entry for each of some examinees, which is made only when it is read."""

    def __init__(self, make: Callable[[int], _T], examinees: list[int]) -> None:
        self._make, self._examinees = make, examinees

    def __len__(self) -> int:
        return len(self._examinees)

    def __iter__(self) -> Iterator[_T]:
        return map(self._make, self._examinees)

    def __getitem__(self, rows: slice) -> list[_T]:
        return list(map(self._make, self._examinees[rows]))


class Cohort:
    """A file's examinees, numbered from 0, and what the operational test says of each."""

    def __init__(
        self,
        responses: Responses,
        items: Sequence[OperationalItem],
        settings: MethodSettings,
        described: Sequence[PretestItem] = (),
    ) -> None:
        """A pretest item that is not `described` is scored 0 or 1."""
        self.settings = settings
        self.responses = responses
        self.size = len(responses.examinees)
        self.groups, self.attributes = responses.groups, responses.attributes
        self.bank = Bank(settings.scale)
        self.bank.revise(items)
        self.definitions = responses.pretest_items(items, described)
        self.items = [item.id for item in self.definitions]
        self.models = [settings.model_of(item) for item in self.definitions]
        self.max_scores = np.array([model.max_score for model in self.models], np.intp)

        def among(numbers: dict[str, int]) -> Entries:
            number = np.array([numbers.get(item, -1) for item in responses.items], np.int32)
            own = (number >= 0)[responses.item]
            items = number[responses.item[own]]
            return Entries(responses.examinee[own], items, responses.score[own])

        # `item` is a row of the bank in the first, and a position in `items` in the second.
        self.operational = among(self.bank.row_of)
        self.pretest = among({item: k for k, item in enumerate(self.items)})
        self.lengths = np.diff(self.operational.starts(self.size))
        self.reported = {k: e for k, e in responses.abilities.items() if not self.lengths[k]}
        self._reported = {k: reported_ability(e, settings) for k, e in self.reported.items()}
        self._thetas: dict[int, float] = {}
        self.has_evidence = self.lengths > 0
        self.has_evidence[list(self.reported)] = True
        if not self.items:
            raise Invalid("no_pretest_items", "Every item in the responses is in the bank.")
        if not self.has_evidence.any():
            raise Invalid(
                "no_operational_items",
                "No item in the responses is in the bank, so nothing fixes the scale. "
                f"The responses begin with the item {self.items[0]!r}.",
            )

    def blocks(self, size: int) -> Iterator[slice]:
        return (slice(start, min(start + size, self.size)) for start in range(0, self.size, size))

    @cached_property
    def log_likelihoods(self) -> NDArray[np.float32]:
        """Each examinee's operational log-likelihood on the grid, with its maximum at 0."""
        table = np.empty((self.size, GRID.size), np.float32)
        # The floor is far below anything that counts, and keeps sums exact in single precision.
        log_table = np.maximum(self.bank.curves.log_table(GRID), -200).astype(np.float32)
        for block, logs in zip(self.blocks(_BLOCK), self._sums(log_table), strict=True):
            np.subtract(logs, logs.max(axis=1, keepdims=True), out=table[block])
        for k, ability in self._reported.items():
            table[k] = ability.log_likelihood
            ability.log_likelihood = table[k]
        return table

    def _sums(self, rows: Singles) -> Iterator[Singles]:
        """Block by block, each examinee's sum of the `rows` whose codes they earned."""
        entries, curves = self.operational, self.bank.curves
        is_sparse = len(rows) * self.size > _SPARSE_COST * len(entries.item) + _IMPORT_COST
        starts = np.append(0, self.lengths.cumsum())
        for block in self.blocks(_BLOCK):
            own = entries.where(slice(starts[block.start], starts[block.stop]))
            own, count = own._replace(examinee=own.examinee - block.start), block.stop - block.start
            if is_sparse:
                yield own.indicators(count, curves.max_scores) @ rows
            else:
                earned = np.zeros((count, len(rows)), np.float32)
                codes = curves.first_code.take(own.item) + own.score
                earned.put(own.examinee * len(rows) + codes, 1)
                yield earned @ rows

    @cached_property
    def rebuilt_log_likelihoods(self) -> NDArray[np.float32]:
        """`log_likelihoods`, with those of ability estimates refined by a `Rebuilder`."""
        if (rebuilder := self.population.rebuilder) is None:
            return self.log_likelihoods
        logs = np.empty_like(self.log_likelihoods)
        for block in self.blocks(_BLOCK):
            numbers = np.arange(self.size)[block]
            abilities, groups = list(map(self.ability, numbers.tolist())), self.groups_of(numbers)
            logs[block] = rebuilder.log_likelihoods(numbers.tolist(), abilities, groups)
        return logs

    def groups_of(self, examinees: Indices | Numbers) -> list[str | None]:
        if not self.groups:
            return [None] * len(examinees)
        return list(map(self.groups.get, examinees.tolist()))

    def ability(self, examinee: int) -> Ability:
        if examinee in self._reported:
            return self._reported[examinee]
        ability = TabulatedAbility(self.log_likelihoods[examinee])
        if examinee in self._thetas:
            ability.theta = self._thetas[examinee]
        return ability

    def estimate_thetas(self) -> None:
        """Give every ability its point estimate, scoring tests of one length together."""
        starts, curves = self.lengths.cumsum() - self.lengths, self.bank.curves
        needed = np.bincount(self.pretest.examinee, minlength=self.size) > 0
        for length in np.unique(self.lengths[needed & (self.lengths > 0)]):
            alike = np.flatnonzero(needed & (self.lengths == length))
            for some in np.array_split(alike, 1 + len(alike) * length // 2**20):
                at = starts[some, None] + np.arange(length)
                codes = curves.first_code[self.operational.item[at]] + self.operational.score[at]
                thetas = estimate_ability("wle", curves, codes).theta
                self._thetas.update(zip(some.tolist(), thetas.tolist(), strict=True))

    @cached_property
    def population(self) -> Population:
        numbers = np.flatnonzero(self.has_evidence).tolist()
        known = _LazyList(lambda k: Evidence(k, self.ability(k), self.groups.get(k)), numbers)
        return learned_at_once(cast("Sequence[Evidence]", known), self.settings)

    @cached_property
    def levels(self) -> dict[str, Counter[str]]:
        """By factor, how many examinees each level has."""
        levels = defaultdict(Counter, {GROUP: Counter(self.groups.values())})
        for attributes, count in Counter(self.attributes.values()).items():
            for factor, level in attributes:
                levels[factor][level] += count
        return {factor: sizes for factor, sizes in levels.items() if sizes}

    @cached_property
    def _by_item(self) -> tuple[Entries, NDArray[np.intp]]:
        usable = self.pretest.where(self.has_evidence[self.pretest.examinee])
        order = np.argsort(usable.item.astype(np.uint16), kind="stable")  # a radix sort
        ordered = Entries(usable.examinee[order], usable.item[order], usable.score[order])
        return ordered, np.searchsorted(
            ordered.item, np.arange(len(self.items) + 1, dtype=np.int32)
        )

    def usable(self, item: int) -> Entries:
        """An item's responses from the examinees of whose ability something is known."""
        ordered, starts = self._by_item
        return ordered.where(slice(starts[item], starts[item + 1]))

    def sample(self, item: int) -> Sample:
        own = self.usable(item)
        numbers, groups = own.examinee.tolist(), self.groups_of(own.examinee)
        abilities = cast("list[Ability]", _LazyList(self.ability, numbers))
        attributes = [self.attributes.get(k, ()) for k in numbers] if self.attributes else []
        options = (
            [] if self.responses.option is None else self.responses.options_at(self.places(item))
        )
        return Sample(numbers, abilities, own.score.tolist(), groups, attributes, options)

    def places(self, item: int) -> Indices:
        """The positions in the file's `Responses` of the item's `usable` responses."""
        starts = self._by_item[1]
        return self._places[starts[item] : starts[item + 1]]

    @cached_property
    def _places(self) -> Indices:
        in_file, pretest = self.responses, set(self.items)
        places = np.flatnonzero(np.array([item in pretest for item in in_file.items])[in_file.item])
        places = places[self.has_evidence[in_file.examinee[places]]]
        # The pretest items are in the file's order.
        return places[np.argsort(in_file.item[places], kind="stable")]
