"""Which option the responses point to, where that is not the key alone.

The rival is the distractor that rises most with ability. That proves little by itself, since on a
hard item the able may follow a lure. So two hypotheses are weighed, as log-odds: that the rival is
right, and that the key is right and the rival a lure.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.quality import key_odds, miskey
from calibrant.engine.quality.choices import Choices
from calibrant.irt.arrays import Array
from calibrant.wording import some

# `python -m benchmarks.defaults suggested-key` measures what these limits find and how they err.
_FEWEST = 20
_ENOUGH_TO_MISS_THE_KEY = 100  # responses, of which some would name even the hardest key
_MOST_DISTRACTORS = 7
_ABLEST = 0.25  # the share of an item's examinees who are called its ablest
_RISES, _CLEARLY_RISES = 1.0, 2.5  # limits for the z of an option's rise with ability
_GAINS = 2.0  # the z at which one of two options rises clearly faster than the other
# The log-odds that the rival needs over the key is `_CLEAR` + `_EARLY_LOOKS` / responses, since
# small samples are looked at often. An item that is already flagged needs less.
_CLEAR, _EARLY_LOOKS, _ENOUGH_ONCE_FLAGGED = 4.25, 80.0, 1.0
# Most wrong keys have shown by this many responses, so a later doubt is more likely a lure.
_SOON, _LATE_LOOKS = 150, 1.5
# The log-odds that the rival needs over each other distractor, and the most by which it may trail
# the hypothesis that both it and the key are right.
_AHEAD, _AHEAD_ONCE_FLAGGED, _BEHIND_BOTH = 1.5, 0.5, 1.0
# For naming both as right: the log-odds needed, the key's least share of the two options'
# responses, and their least share of the ablest. A key with less looks like one beside a lure.
_CLEAR_FOR_BOTH, _KEY_SHARE, _BOTH_AMONG_ABLEST = 3.75, 0.46, 0.7


def check(
    responses: ItemResponses, falls: Finding | None, standing: Finding | None
) -> Finding | None:
    """The `miskeyed` finding, with its key if one can be named.

    `falls` is what `miskey.check` found from the slope, and `standing` the item's present finding.
    """
    choices = Choices.of(responses) if responses.model.max_score == 1 else None
    if choices is None or len(choices.rows) < _FEWEST or choices.is_key.all():
        return falls
    table = _Table(choices, responses.theta[choices.rows] / responses.population.sd)
    if table.z[table.rival] < _RISES:
        return falls
    keyed = [name for name, is_key in zip(choices.names, choices.is_key, strict=True) if is_key]
    rival = table.names[table.rival]
    named = standing.key if standing else ()
    is_unchosen = not keyed and len(choices.rows) >= _ENOUGH_TO_MISS_THE_KEY
    if _rival_is_right(table, is_flagged=bool(falls) or named == (rival,) or is_unchosen):
        key, verdict = [rival], f"Option {rival!r} looks like the key"
    elif _both_are_right(table, is_flagged=rival in named):
        key, verdict = sorted([*keyed, rival]), f"Option {rival!r} looks right as well as the key"
    else:
        return falls
    scored_right = some(list(map(repr, keyed))) if keyed else "an option that no one chose"
    evidence = (
        f"{verdict}: {table.among_ablest[table.rival]:.0%} of the ablest quarter chose it "
        f"(z = {table.z[table.rival]:.1f} for its rise with ability), and "
        f"{table.among_ablest[0]:.0%} chose {scored_right}, which is scored right "
        f"(z = {table.z[0]:.1f}). Read the item, and if you agree, rescore it by its true key."
    )
    return Finding(
        miskey.FLAG, f"Abler examinees do worse. {evidence}" if falls else evidence, tuple(key)
    )


class _Table:
    """Who chose what. Row 0 is the options scored right, and each other row a distractor."""

    def __init__(self, choices: Choices, theta: Array) -> None:
        distractors = choices.distractors[:_MOST_DISTRACTORS]
        self.names = ["", *(choices.names[k] for k in distractors)]
        self.theta = theta
        chosen = choices.chosen
        self.chose = np.vstack([choices.is_key[chosen], chosen == distractors[:, None]])
        self.z = _trends(self.chose, theta)
        self.rival = 1 + int(self.z[1:].argmax()) if len(distractors) else 0

    @cached_property
    def among_ablest(self) -> Array:
        ablest = self.theta >= np.quantile(self.theta, 1 - _ABLEST)
        return np.asarray(self.chose[:, ablest].mean(axis=1))

    @cached_property
    def counts(self) -> Array:
        nearest = np.abs(self.theta[:, None] - key_odds.POINTS).argmin(axis=1)
        return np.array([np.bincount(nearest, own, len(key_odds.POINTS)) for own in self.chose])

    @cached_property
    def _as_keyed(self) -> float:
        return key_odds.if_first_is_right(self.counts, self.rival)

    def log_odds(self, *right: int) -> float:
        """The log-odds that these rows are the right ones, against row 0 alone."""
        return key_odds.if_right(self.counts, list(right)) - self._as_keyed


def _rival_is_right(table: _Table, is_flagged: bool) -> bool:
    rival, z = table.rival, table.z
    if not rival or z[0] > _CLEARLY_RISES or table.among_ablest.argmax() != rival:
        return False
    log_odds = table.log_odds(rival)
    count = len(table.theta)
    needed = _CLEAR + _EARLY_LOOKS / count + _LATE_LOOKS * (count > _SOON)
    if log_odds < (_ENOUGH_ONCE_FLAGGED if is_flagged else needed):
        return False
    others = (table.log_odds(k) for k in range(1, len(z)) if k != rival and z[k] > 0)
    lead = _AHEAD_ONCE_FLAGGED if is_flagged else _AHEAD
    is_ahead = log_odds > max(others, default=-math.inf) + lead
    return is_ahead and log_odds > table.log_odds(0, rival) - _BEHIND_BOTH


def _both_are_right(table: _Table, is_flagged: bool) -> bool:
    both = [0, table.rival]
    if not table.rival or table.z[both].min() < (_RISES if is_flagged else _CLEARLY_RISES):
        return False
    either = table.chose[both].any(axis=0)
    chose_key = table.chose[:1, either]
    # Of two right options, neither gains on the other with ability.
    is_even = abs(_trends(chose_key, table.theta[either]).item()) < _GAINS
    is_shared = (
        chose_key.mean() > _KEY_SHARE and table.among_ablest[both].sum() > _BOTH_AMONG_ABLEST
    )
    if not (is_even and (is_shared or is_flagged)):
        return False
    log_odds = table.log_odds(*both) - max(table.log_odds(table.rival), 0.0)
    return log_odds > (0.0 if is_flagged else _CLEAR_FOR_BOTH)


def _trends(chose: NDArray[np.bool_], theta: Array) -> Array:
    """For each row, the z of a test that choosing it goes with ability."""
    centred, shares = theta - theta.mean(), chose.mean(axis=1)
    return np.asarray(chose @ centred / np.sqrt(centred @ centred * shares * (1 - shares) + 1e-9))
