"""A simulated testing programme: its true items, and an endless, repeatable run of examinees."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple, Self

import numpy as np

from calibrant.engine.examinees.ability import Ability, ScoredAbility
from calibrant.engine.inputs.arrival import AbilityEstimate, Arrival, OperationalResponse
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items.bank import Bank
from calibrant.engine.items.keys import key_of
from calibrant.irt.ability import Method, estimate_ability
from calibrant.irt.curves import Curves
from calibrant_sim.cat.administer import Cat, Sittings
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.cohort import Cohort
from calibrant_sim.items import Items, draw_items, with_polytomous
from calibrant_sim.layout import Layout
from calibrant_sim.multiple_choice import MultipleChoice
from calibrant_sim.testlets import marginal_items

Evidence = Literal["responses"] | Method

_BLOCK = 256  # examinees drawn at a time


class Examinee(NamedTuple):
    id: str
    arrival: Arrival
    answers: Mapping[str, int]
    """The score on each pretest item, should it be given. An item left out would be omitted."""
    theta: float | None = None
    """The true ability, where it is known."""
    ability: Ability | None = None
    """`arrival` as the engine would score it, so that calibrations needn't each do so again."""
    options: Mapping[str, str] = {}
    """The option chosen on each pretest item that has options."""
    seconds: Mapping[str, float] = {}
    """The time taken on each pretest item, where it is known."""


@dataclass(frozen=True)
class Scenario:
    bank: Items
    pretest: Items
    seed: int | Sequence[int]
    scale: float = 1.0
    cohort: Cohort = field(default_factory=Cohort)
    design: CatDesign = field(default_factory=CatDesign)
    evidence: Evidence = "responses"
    """What the platform sends: the response vector, or only an estimate by this method."""
    layout: Layout = field(default_factory=Layout)
    multiple_choice: MultipleChoice | None = None
    """Gives the pretest items that are scored 0 or 1 options, and a key that may be wrong."""

    def __post_init__(self) -> None:
        self.design.check_fits(len(self.bank), self.bank.highest_score)

    @classmethod
    def generated(
        cls,
        model: str,
        seed: int | Sequence[int],
        *,
        bank_size: int = 250,
        pretest_size: int = 25,
        polytomous_model: str = "gpcm",
        polytomous_share: float = 0.0,
    ) -> Self:
        """The study's design, with `polytomous_share` of the bank and the pool scored 0 to 3.

        Vary it further with `dataclasses.replace`.
        """
        rng = np.random.default_rng(seed)
        drawn = draw_items(rng, bank_size, model, "op"), draw_items(rng, pretest_size, model, "new")
        bank, pretest = (with_polytomous(rng, d, polytomous_model, polytomous_share) for d in drawn)
        return cls(bank, pretest, seed)

    def pretest_items(self) -> list[PretestItem]:
        """The items as they are sent to a calibration: with sets, groups and keys."""
        items = self.layout.applied_to(self.pretest.as_pretest())
        if choice := self.multiple_choice:
            for at in self._with_options:
                items[at] = items[at].model_copy(update={"key": key_of(choice.key(at))})
        return items

    def truth(self) -> Items:
        """What a calibration should find: under a testlet effect, the marginal curves."""
        return marginal_items(self.pretest, self.layout.testlet_variance, self.scale, self.cohort)

    def examinees(self) -> Iterator[Examinee]:
        """The same examinees at every call. They are kept, for the next calibration to share."""
        for block in count():
            if block == len(self._blocks):
                self._blocks.append(self._draw(block))
            yield from self._blocks[block]

    def stream(self) -> Iterator[Examinee]:
        """The same examinees, but not kept: for one long run."""
        for block in count():
            yield from self._draw(block)

    @cached_property
    def _blocks(self) -> list[list[Examinee]]:
        return []

    @cached_property
    def _cat(self) -> Cat:
        return Cat(self.bank, self.scale, self.design)

    @cached_property
    def _engine_bank(self) -> Bank:
        bank = Bank(self.scale)
        bank.revise(self.bank.as_operational())
        return bank

    @cached_property
    def _responses(self) -> list[OperationalResponse]:
        """Every possible response to the bank, indexed by its code in `Curves`."""
        items = zip(self.bank.ids, self._cat.curves.max_scores.tolist(), strict=True)
        return [{"item_id": id_, "score": x} for id_, highest in items for x in range(highest + 1)]

    @cached_property
    def _pretest_curves(self) -> Curves:
        return self.pretest.curves(self.scale)

    @cached_property
    def _with_options(self) -> list[int]:
        return [at for at, id_ in enumerate(self.pretest.ids) if id_ not in self.pretest.polytomous]

    def _draw(self, block: int) -> list[Examinee]:
        rng = np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(block,)))
        groups, shifts = self.layout.draw_groups(rng, _BLOCK)
        thetas = self.cohort.draw(rng, _BLOCK) + shifts
        sittings = self._cat.administer(thetas, rng)
        new = self.pretest
        luck = rng.random((_BLOCK, len(new)))
        by_item = self.layout.abilities_by_item(rng, thetas, len(new))
        answers = self._pretest_curves.draw(by_item, np.arange(len(new)), luck)
        options: list[dict[str, str]] = [{}] * _BLOCK
        if self.multiple_choice:
            chosen, scores = self.multiple_choice.choose(rng, by_item, answers > 0)
            answers[:, self._with_options] = scores[:, self._with_options]
            options = [{new.ids[at]: row[at] for at in self._with_options} for row in chosen]
        scored = [dict(zip(new.ids, row, strict=True)) for row in answers.tolist()]
        rows = zip(self._evidence(sittings, groups), scored, thetas.tolist(), options, strict=True)
        return [
            Examinee(f"e{number}", arrival, row, theta, ability, own)
            for number, ((arrival, ability), row, theta, own) in enumerate(rows, block * _BLOCK + 1)
        ]

    def _evidence(
        self, sittings: Sittings, groups: Sequence[str | None]
    ) -> Iterator[tuple[Arrival, Ability | None]]:
        # Sorted and scored as the engine does it, so that both agree to the last digit.
        codes = np.sort(self._cat.curves.first_code[sittings.items] + sittings.scores, axis=1)
        method = "wle" if self.evidence == "responses" else self.evidence
        thetas, errors = estimate_ability(method, self._cat.curves, codes)
        for row, theta, se, group in zip(
            codes, thetas.tolist(), errors.tolist(), groups, strict=True
        ):
            if self.evidence == "responses":
                responses = [self._responses[code] for code in row.tolist()]
                arrival = Arrival.model_construct(responses=responses, prefetch=True, group=group)
                yield arrival, ScoredAbility(self._engine_bank, row, theta)
            else:
                estimate = AbilityEstimate(theta=theta, se=min(se, 1e6), method=method)
                yield Arrival(ability=estimate, prefetch=True, group=group), None
