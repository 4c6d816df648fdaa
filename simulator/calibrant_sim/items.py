"""Items whose true parameters are known: generated, or taken from a user's bank."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from calibrant.engine.inputs import OperationalItem, PretestItem
from calibrant.engine.methods import Model
from calibrant.irt.response import Array


@dataclass(frozen=True)
class Items:
    ids: list[str]
    a: Array
    b: Array
    c: Array

    @classmethod
    def of(cls, items: Sequence[OperationalItem]) -> Self:
        a, b, c = np.array([(item.a, item.b, item.c) for item in items]).T
        return cls([item.id for item in items], a, b, c)

    def __len__(self) -> int:
        return len(self.ids)

    def as_operational(self) -> list[OperationalItem]:
        rows = zip(self.ids, self.a.tolist(), self.b.tolist(), self.c.tolist(), strict=True)
        return [OperationalItem(id=id_, a=a, b=b, c=c) for id_, a, b, c in rows]

    def as_pretest(self) -> list[PretestItem]:
        return [PretestItem(id=id_) for id_ in self.ids]


def draw_items(
    rng: np.random.Generator,
    count: int,
    model: Model,
    prefix: str,
    *,
    log_a: tuple[float, float] = (0.0, 0.25),
    b: tuple[float, float] = (0.0, 1.0),
) -> Items:
    """Items with normal log a and b, each given as (mean, SD). Under the 3PL, c ~ Beta(5, 17).

    All three are always drawn, so that one seed gives every model the same difficulties.
    """
    slopes = rng.lognormal(*log_a, count)
    difficulties = rng.normal(*b, count)
    guessing = rng.beta(5, 17, count)
    return Items(
        numbered(prefix, count),
        np.ones(count) if model == "1pl" else slopes,
        difficulties,
        guessing if model == "3pl" else np.zeros(count),
    )


def numbered(prefix: str, count: int) -> list[str]:
    """Ids that sort in the order of their numbers."""
    return [f"{prefix}{number:0{len(str(count))}}" for number in range(1, count + 1)]
