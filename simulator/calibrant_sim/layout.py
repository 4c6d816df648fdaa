"""How simulated pretest items fall into sets, and items and examinees into groups."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from calibrant.engine.inputs.arrival import MAX_TURNS
from calibrant.engine.inputs.fields import Input, Text
from calibrant.engine.inputs.items import PretestItem
from calibrant.errors import Invalid
from calibrant.irt.arrays import Array

_LEAST_SHARE = 0.001  # of examinees: a smaller group's items would take almost for ever


class Group(Input):
    name: Text
    weight: float = Field(default=1.0, gt=0)
    """Its share of examinees, relative to the other groups' weights."""
    shift: float = Field(default=0.0, ge=-10, le=10)
    """How far its mean ability is above the cohort's."""


class Layout(Input):
    set_size: int = Field(default=1, ge=1, le=MAX_TURNS)
    testlet_variance: float = Field(default=0.0, ge=0, le=10)
    """Of a normal effect on ability, drawn for each examinee and set."""
    groups: tuple[Group, ...] = ()
    """The sets, or lone items, are dealt to these in turn, and each is kept to its group."""

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        if self.testlet_variance and self.set_size == 1:
            raise ValueError("a testlet variance needs a set size above 1")
        if len({group.name for group in self.groups}) < len(self.groups):
            raise ValueError("a group is named twice")
        if (self.shares < _LEAST_SHARE).any():
            raise ValueError(f"every group needs at least {_LEAST_SHARE:.1%} of the examinees")
        return self

    @classmethod
    def from_options(cls, set_size: int, groups: str | None, testlet_variance: float = 0) -> Self:
        """`groups` is a comma list of NAME, NAME:WEIGHT or NAME:WEIGHT:SHIFT."""
        parts = [each.strip().split(":") for each in groups.split(",")] if groups else []
        if any(len(own) > len(Group.model_fields) for own in parts):
            raise Invalid(
                "invalid_option", "--groups: write each as NAME:WEIGHT:SHIFT, or shorter."
            )
        named = [dict(zip(Group.model_fields, own, strict=False)) for own in parts]
        fields = {"set_size": set_size, "testlet_variance": testlet_variance, "groups": named}
        return cls.model_validate(fields)

    @property
    def shares(self) -> Array:
        weights = np.array([group.weight for group in self.groups])
        return np.asarray(weights / weights.sum())

    @property
    def period(self) -> int:
        """The items that make one set for each group."""
        return self.set_size * (len(self.groups) or 1)

    def applied_to(self, items: Sequence[PretestItem]) -> list[PretestItem]:
        laid_out = []
        for at, item in enumerate(items):
            unit = at // self.set_size
            name = f"set{unit + 1}" if self.set_size > 1 else None
            groups = [self.groups[unit % len(self.groups)].name] if self.groups else []
            laid_out.append(item.model_copy(update={"set": name, "groups": groups}))
        return laid_out

    def draw_groups(self, rng: np.random.Generator, count: int) -> tuple[list[str | None], Array]:
        """Each examinee's group, and its shift in ability."""
        if not self.groups:
            return [None] * count, np.zeros(count)
        drawn = [self.groups[k] for k in rng.choice(len(self.groups), count, p=self.shares)]
        return [group.name for group in drawn], np.array([group.shift for group in drawn])

    def abilities_by_item(self, rng: np.random.Generator, thetas: Array, items: int) -> Array:
        """Examinees by items, with each one's testlet effects; one column if there are none."""
        if not self.testlet_variance:
            return thetas[:, None]
        sets = np.arange(items) // self.set_size
        effects = rng.normal(0, self.testlet_variance**0.5, (len(thetas), sets[-1] + 1))
        return np.asarray(thetas[:, None] + effects[:, sets])

    def __str__(self) -> str:
        """A sentence, or nothing for lone items that are open to everyone."""
        parts = [f"come in sets of {self.set_size}"] if self.set_size > 1 else []
        if self.groups:
            pairs = zip(self.groups, self.shares, strict=True)
            listed = ", ".join(f"{group.name} ({share:.0%})" for group, share in pairs)
            parts.append(f"are shared out evenly between the groups {listed}")
        return f"The new items {' and '.join(parts)}." if parts else ""
