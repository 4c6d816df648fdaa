"""The response curves of many items, whatever their models."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from calibrant.irt.arrays import Array, Indices
from calibrant.irt.models import ResponseModel
from calibrant.irt.models.base import AbilityTerms


class _Kind(NamedTuple):
    """Items whose curves have one form, and so can be worked out together."""

    model: ResponseModel
    items: Indices
    values: Array  # a column for each item, with the slope D·a in place of a


class _Asked(NamedTuple):
    """The responses to items of one kind, in the form that their model takes."""

    model: ResponseModel
    logits: Array
    c: Array
    slope: Array
    scores: Indices


class Curves:
    """Items are numbered in the order given.

    A response is one number, its code: the item's `first_code` plus the score. Where a method takes
    abilities and codes or items, they broadcast against each other.
    """

    def __init__(self, models: Sequence[ResponseModel], values: Sequence[Sequence[float]]) -> None:
        """Each item's values are a, its thresholds, and c."""
        self.max_scores: Indices = np.array([model.max_score for model in models], np.intp)
        self.first_code: Indices = np.cumsum(self.max_scores + 1) - self.max_scores - 1
        self.item_of_code: Indices = np.repeat(np.arange(len(models)), self.max_scores + 1)
        self.score_of_code = np.arange(len(self.item_of_code)) - self.first_code[self.item_of_code]
        members: dict[tuple[str, int], list[int]] = {}
        for item, model in enumerate(models):
            members.setdefault((model.curve, model.max_score), []).append(item)
        self._kinds: list[_Kind] = []
        self._kind_of, self._column_of = np.empty((2, len(models)), np.intp)
        # D·a, the mean threshold and c of every item.
        self.slopes, self.locations, self.c = np.empty((3, len(models)))
        for number, items in enumerate(members.values()):
            table = np.array([values[item] for item in items], np.float64).T.copy()
            table[0] *= [models[item].scale for item in items]
            self._kinds.append(_Kind(models[items[0]], np.array(items), table))
            self._kind_of[items], self._column_of[items] = number, range(len(items))
            self.slopes[items], self.c[items] = table[0], table[-1]
            self.locations[items] = table[1:-1].mean(axis=0)

    def __len__(self) -> int:
        return len(self.max_scores)

    def log_table(self, points: Array) -> Array:
        """The log-probability of every code (rows) at each point."""
        table = np.empty((len(self.item_of_code), len(points)))
        for model, items, values in self._kinds:
            slope, thresholds, c = values[0, :, None], values[1:-1, :, None], values[-1, :, None]
            codes = self.first_code[items] + np.arange(model.max_score + 1)[:, None]
            table[codes] = model.log_probabilities(slope * (points - thresholds), c)
        return table

    def log_probabilities(self, theta: ArrayLike, codes: ArrayLike) -> Array:
        def own(asked: _Asked) -> tuple[Array]:
            logs = asked.model.log_probabilities(asked.logits, asked.c)
            return (np.choose(asked.scores, logs),)

        return self._by_kind(own, theta, codes)[0]

    def ability_terms(self, theta: ArrayLike, codes: ArrayLike) -> AbilityTerms:
        return AbilityTerms(
            *self._by_kind(lambda asked: asked.model.ability_terms(*asked[1:]), theta, codes)
        )

    def information(self, theta: ArrayLike, items: Indices) -> Array:
        """Fisher information about θ."""
        return self.ability_terms(theta, self.first_code.take(items)).information

    def draw(self, theta: Array, items: Indices, uniforms: Array) -> Indices:
        """Random scores, from uniform numbers of the result's shape. A lower one scores higher."""

        def reached(asked: _Asked, uniforms: Array) -> tuple[Array]:
            chances = asked.model.probabilities(asked.logits, asked.c)
            return ((uniforms < chances[:0:-1].cumsum(axis=0)).sum(axis=0),)

        if not uniforms.size:
            return np.zeros(uniforms.shape, np.intp)
        return self._by_kind(reached, theta, self.first_code.take(items), uniforms)[0].astype(
            np.intp
        )

    def _by_kind(
        self, function: Callable[..., Sequence[Array]], theta: ArrayLike, codes: Any, *more: Array
    ) -> Sequence[Array]:
        """Call `function` for each kind of item, and put its results together."""
        theta, codes = np.asarray(theta, np.float64), np.asarray(codes)
        codes = codes.reshape((1,) * (theta.ndim - codes.ndim) + codes.shape)
        if len(self._kinds) == 1:
            return function(self._ask(self._kinds[0], theta, codes), *more)
        theta, codes = np.broadcast_arrays(theta, codes)
        kinds, results = self._kind_of[self.item_of_code[codes]], list[Array]()
        for number in np.unique(kinds).tolist():
            own = kinds == number
            asked = self._ask(self._kinds[number], theta[own], codes[own])
            found = function(asked, *(each[own] for each in more))
            results = results or [np.empty(codes.shape) for _ in found]
            for result, part in zip(results, found, strict=True):
                result[own] = part
        return results

    def _ask(self, kind: _Kind, theta: Array, codes: Indices) -> _Asked:
        values = kind.values.take(self._column_of[self.item_of_code[codes]], axis=1)
        logits = values[0] * (theta - values[1:-1])
        return _Asked(kind.model, logits, values[-1], values[0], self.score_of_code[codes])
