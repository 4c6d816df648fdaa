"""A guaranteed share of examinees, once items have entered the field at different times.

A selector may starve a newcomer (the D-optimal rules do) or give it every examinee. So an item
under half of an even share goes first, and one over one and a half times it goes last. A pool that
started all at once is left to its selector, as in the published study.
"""

from itertools import compress

import numpy as np

from calibrant.engine.facts.pool import SharesRestarted
from calibrant.engine.state import State
from calibrant.irt.response import Array

_LEAST, _MOST = 0.5, 1.5
_SLACK = 1.0
_CREDIT = 30  # the most assignments by which an item's past may put off its guaranteed share


def forgive(state: State) -> None:
    """Count afresh for the items that started the pool, and for those that have run far ahead."""
    field, clock = state.field, state.tally.clock
    credit = field.given - field.entry_given - _LEAST * (clock - field.entry_clock)
    first = field.entry_clock == 0
    if first.any() or credit.max() > _CREDIT:
        # Those half-way there go along, which keeps these facts few.
        items = compress(field.items, (first | (credit > _CREDIT / 2)).tolist())
        state.record(SharesRestarted(clock, {item.id: item.given for item in items}))


def with_shares(state: State, scores: Array) -> Array:
    field = state.field
    due = state.tally.clock - field.entry_clock
    got = field.given - field.entry_given
    tiers = (got < _LEAST * due - _SLACK).astype(np.float64) - (got > _MOST * due + _SLACK)
    if not tiers.any():
        return scores
    # Scores scaled into [−1, 1] keep the selector's order within each tier.
    return np.asarray(scores / (np.abs(scores).max() or 1.0) + 3 * tiers)
