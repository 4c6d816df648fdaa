"""A guaranteed share of examinees, once items have become active at different times.

A selector may starve a newcomer (the D-optimal rules do) or give it every examinee. So an item
under half of an even share goes first, and one over one and a half times it goes last. A pool that
started all at once is left to its selector, as in the published study. An even share
counts only the examinees who were eligible for the item.
"""

from itertools import compress

import numpy as np

from calibrant.engine.facts.pool import SharesRestarted
from calibrant.engine.state import State
from calibrant.irt.arrays import Array

_LEAST, _MOST = 0.5, 1.5
_SLACK = 1.0  # assignments
# An item's count restarts once it is this many assignments ahead of its guaranteed share. Otherwise
# a popular past would let it starve for long.
_CREDIT = 30


def restart_counts(state: State) -> None:
    """Count afresh for the items that started the pool, and for those that have run far ahead."""
    active, even_share = state.active, _even_shares(state)
    credit = active.given - active.given_at_entry - _LEAST * (even_share - active.share_at_entry)
    first = active.share_at_entry == 0
    if state.tally.audiences:
        first &= even_share > 0  # the others have nothing to count afresh yet
    if first.any() or credit.max() > _CREDIT:
        # Also restart those that are half-way there, so that fewer facts are needed.
        items = compress(active.items, (first | (credit > _CREDIT / 2)).tolist())
        given: dict[int, dict[str, int]] = {}
        for item in items:
            given.setdefault(item.audience, {})[item.id] = item.given
        for audience, counts in given.items():
            state.record(SharesRestarted(state.turnout(audience).even_share, counts))


def with_shares(state: State, priorities: Array) -> Array:
    """The priorities, with items under their share first and those over it last."""
    active = state.active
    due = _even_shares(state) - active.share_at_entry
    got = active.given - active.given_at_entry
    tiers = (got < _LEAST * due - _SLACK).astype(np.float64) - (got > _MOST * due + _SLACK)
    if not tiers.any():
        return priorities
    # Priorities scaled into [−1, 1] keep the selector's order within each tier.
    return np.asarray(priorities / (np.abs(priorities).max() or 1.0) + 3 * tiers)


def _even_shares(state: State) -> Array | float:
    """The `even_share` of each active item's audience."""
    if not state.tally.audiences:
        return state.tally.even_share
    return np.array([turnout.even_share for turnout in state.turnouts])[state.active.audiences]
