"""Items whose true parameters are known: generated, or taken from a user's bank."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items.bank import curves_of
from calibrant.errors import Invalid
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.curves import Curves
from calibrant.irt.models import MODELS


class Polytomous(NamedTuple):
    model: str
    thresholds: list[float]


@dataclass(frozen=True)
class Items:
    ids: list[str]
    a: Array
    b: Array
    c: Array
    polytomous: Mapping[str, Polytomous] = field(default_factory=dict)
    """By id. Such an item's b is the mean of its thresholds, and any other is scored 0 or 1."""

    @classmethod
    def of(cls, items: Sequence[OperationalItem]) -> Self:
        a, b, c = np.array([(item.a, item.b, item.c) for item in items]).reshape(-1, 3).T
        polytomous = {
            item.id: Polytomous(item.model_name, item.steps)
            for item in items
            if MODELS[item.model_name].polytomous
        }
        return cls([item.id for item in items], a, b, c, polytomous)

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def thresholds(self) -> list[list[float]]:
        """Of each item. A 0/1 item's only one is b."""
        return [
            self.polytomous[id_].thresholds if id_ in self.polytomous else [b]
            for id_, b in zip(self.ids, self.b.tolist(), strict=True)
        ]

    @property
    def highest_score(self) -> int:
        return max((len(item.thresholds) for item in self.polytomous.values()), default=1)

    def renamed(self, prefix: str, chosen: Indices) -> Self:
        """The items at these positions, which may repeat, under new ids."""
        ids = numbered(prefix, len(chosen))
        polytomous = {
            id_: known
            for id_, at in zip(ids, chosen, strict=True)
            if (known := self.polytomous.get(self.ids[at]))
        }
        return type(self)(ids, self.a[chosen], self.b[chosen], self.c[chosen], polytomous)

    def curves(self, scale: float) -> Curves:
        return curves_of(self.as_operational(), scale)

    def as_operational(self) -> list[OperationalItem]:
        rows = zip(self.ids, self.a.tolist(), self.b.tolist(), self.c.tolist(), strict=True)
        return [
            OperationalItem(id=id_, a=a, **self.polytomous[id_]._asdict())
            if id_ in self.polytomous
            else OperationalItem(id=id_, a=a, b=b, c=c)
            for id_, a, b, c in rows
        ]

    def as_pretest(self) -> list[PretestItem]:
        return [
            PretestItem(id=id_, model=known.model, max_score=len(known.thresholds))
            if (known := self.polytomous.get(id_))
            else PretestItem(id=id_)
            for id_ in self.ids
        ]


def draw_items(
    rng: np.random.Generator,
    count: int,
    model: str,
    prefix: str,
    *,
    log_a: tuple[float, float] = (0.0, 0.25),
    b: tuple[float, float] = (0.0, 1.0),
) -> Items:
    """0/1 items with normal log a and b, each given as (mean, SD). Under the 3PL, c ~ Beta(5, 17).

    All three are always drawn, so that one seed gives every model the same difficulties.
    """
    slopes = rng.lognormal(*log_a, count)
    difficulties = rng.normal(*b, count)
    guessing = rng.beta(5, 17, count)
    return Items(
        numbered(prefix, count),
        slopes if MODELS[model].fixed_a is None else np.ones(count),
        difficulties,
        guessing * MODELS[model].guessing,
    )


def with_polytomous(rng: np.random.Generator, items: Items, model: str, share: float) -> Items:
    """With this share of the items, evenly spread among them, drawn afresh and scored 0 to 3.

    Under partial credit, log a ~ N(−0.2, 0.25), and the steps are N(0, 0.8) + (−0.6, 0, 0.6), each
    + N(0, 0.4). Under a model with ordered thresholds, log a ~ N(0.5, 0.25), and the thresholds are
    centred on N(0, 0.6) with log gaps ~ N(−0.2, 0.25).
    """
    if not 0 <= share <= 1:
        raise Invalid("invalid_option", f"The polytomous share must be from 0 to 1, not {share}.")
    drawn = items.as_operational()
    for at in np.flatnonzero(np.diff(np.floor(share * np.arange(len(items) + 1) + 1e-9))):
        if MODELS[model].ordered:
            a, steps = rng.lognormal(0.5, 0.25), np.cumsum([0, *rng.lognormal(-0.2, 0.25, 2)])
            steps += rng.normal(0, 0.6) - steps.mean()
        else:
            a, steps = rng.lognormal(-0.2, 0.25), rng.normal([-0.6, 0, 0.6], 0.4)
            steps += rng.normal(0, 0.8)
        a = MODELS[model].fixed_a or a
        drawn[at] = OperationalItem(id=items.ids[at], model=model, a=a, thresholds=steps.tolist())
    return Items.of(drawn)


def numbered(prefix: str, count: int) -> list[str]:
    """Ids that sort in the order of their numbers."""
    return [f"{prefix}{number:0{len(str(count))}}" for number in range(1, count + 1)]
