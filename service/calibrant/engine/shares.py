"""A guaranteed share of examinees, once items have entered the field at different times.

A selector may starve a newcomer (the D-optimal rules do) or give it every examinee. So an item
under half of an even share goes first, and one over one and a half times it goes last. A pool that
started all at once is left to its selector, as in the published study.
"""

import numpy as np

from calibrant.engine.state import State
from calibrant.engine.status import set_status
from calibrant.irt.response import Array

_LEAST, _MOST = 0.5, 1.5
_SLACK = 1.0


def start_counting(state: State) -> None:
    """Count the first items' shares from now, so that none pays for the selector's past."""
    field = state.field
    if field.has_first_entries:
        for item in field.items:
            if not item.entry_clock:
                set_status(state, item, "active")
        field.refresh()


def with_shares(state: State, scores: Array) -> Array:
    field = state.field
    due = state.tally.clock - field.entry_clock
    got = field.given - field.entry_given
    tiers = (got < _LEAST * due - _SLACK).astype(np.float64) - (got > _MOST * due + _SLACK)
    if not tiers.any():
        return scores
    # Scores scaled into [−1, 1] keep the selector's order within each tier.
    return np.asarray(scores / (np.abs(scores).max() or 1.0) + 3 * tiers)
