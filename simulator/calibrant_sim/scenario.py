"""A simulated testing programme: its true items, and an endless, repeatable line of examinees."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple, Self

import numpy as np

from calibrant.engine.examinees.ability import Ability, ScoredAbility
from calibrant.engine.inputs import AbilityEstimate, Arrival, OperationalResponse, Score
from calibrant.engine.items.bank import Bank
from calibrant.engine.methods import Model
from calibrant.irt.ability import Method, estimate_ability
from calibrant.irt.response import probability
from calibrant_sim.cat.administer import Cat, Sittings
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.cohort import Cohort
from calibrant_sim.items import Items, draw_items

Evidence = Literal["responses"] | Method

_BLOCK = 256


class Examinee(NamedTuple):
    id: str
    arrival: Arrival
    answers: Mapping[str, Score]
    """The score on each pretest item, should it be given. An item left out would be omitted."""
    theta: float | None = None
    """The true ability, where it is known."""
    ability: Ability | None = None
    """What the engine would make of `arrival`, built once for every calibration that shares it."""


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

    def __post_init__(self) -> None:
        self.design.check_fits(len(self.bank))

    @classmethod
    def generated(
        cls,
        model: Model,
        seed: int | Sequence[int],
        *,
        bank_size: int = 250,
        pretest_size: int = 25,
    ) -> Self:
        """The study's design. Vary it with `dataclasses.replace`."""
        rng = np.random.default_rng(seed)
        bank = draw_items(rng, bank_size, model, "op")
        return cls(bank, draw_items(rng, pretest_size, model, "new"), seed)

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
        """By the engine's code, 2 × item + score."""
        scores: tuple[Score, ...] = (0, 1)
        return [{"item_id": id_, "score": score} for id_ in self.bank.ids for score in scores]

    def _draw(self, block: int) -> list[Examinee]:
        rng = np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(block,)))
        thetas = self.cohort.draw(rng, _BLOCK)
        sittings = self._cat.administer(thetas, rng)
        new = self.pretest
        chance = probability(thetas[:, None], new.a, new.b, new.c, self.scale)
        answers = (rng.random(chance.shape) < chance).astype(int).tolist()
        rows = zip(self._evidence(sittings), answers, thetas.tolist(), strict=True)
        return [
            Examinee(f"e{number}", arrival, dict(zip(new.ids, row, strict=True)), theta, ability)
            for number, ((arrival, ability), row, theta) in enumerate(rows, block * _BLOCK + 1)
        ]

    def _evidence(self, sittings: Sittings) -> Iterator[tuple[Arrival, Ability | None]]:
        # Sorted and scored as the engine does it, so that both agree to the last digit.
        codes = np.sort(2 * sittings.items + sittings.scores, axis=1)
        method = "wle" if self.evidence == "responses" else self.evidence
        a, b, c = (values[codes >> 1] for values in (self.bank.a, self.bank.b, self.bank.c))
        thetas, errors = estimate_ability(method, codes & 1, a, b, c, self.scale)
        for row, theta, se in zip(codes, thetas.tolist(), errors.tolist(), strict=True):
            if self.evidence == "responses":
                responses = [self._responses[code] for code in row.tolist()]
                arrival = Arrival.model_construct(responses=responses, prefetch=True)
                yield arrival, ScoredAbility(self._engine_bank, row, theta)
            else:
                estimate = AbilityEstimate(theta=theta, se=min(se, 1e6), method=method)
                yield Arrival(ability=estimate, prefetch=True), None
