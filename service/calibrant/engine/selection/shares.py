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


def restart_counts(state: State) -> None:
    """Count afresh for the items that started the pool, and for those that have run far ahead."""
    active, clock = state.active, state.tally.clock
    credit = active.given - active.entry_given - _LEAST * (clock - active.entry_clock)
    first = active.entry_clock == 0
    if first.any() or credit.max() > _CREDIT:
        # Those half-way there go along, which keeps these facts few.
        items = compress(active.items, (first | (credit > _CREDIT / 2)).tolist())
        state.record(SharesRestarted(clock, {item.id: item.given for item in items}))


def with_shares(state: State, scores: Array) -> Array:
    active = state.active
    due = state.tally.clock - active.entry_clock
    got = active.given - active.entry_given
    tiers = (got < _LEAST * due - _SLACK).astype(np.float64) - (got > _MOST * due + _SLACK)
    if not tiers.any():
        return scores
    # Scores scaled into [−1, 1] keep the selector's order within each tier.
    return np.asarray(scores / (np.abs(scores).max() or 1.0) + 3 * tiers)
