"""A bank that the responses contradict: not an item or two that drifted, but much of it."""

import numpy as np

from calibrant.engine.items.bank import Bank
from calibrant.engine.quality.drift import Drift
from calibrant.engine.quality.drift_tallies import SD_OF_INFIT, Tallies

_FEWEST_RESPONSES = 30
_FEWEST_ITEMS = 3
_SHARE = 1 / 3  # of the items, which must be that far off
# How far an item's mean residual must be from 0, in SDs of one response. On a 0/1 item that half
# get right, it is 7 answers in 100.
_FAR = 0.15
_CRITICAL = 2.0
_ERRATIC = 1.2  # an infit mean square; real banks stay under 1.1
_NAMED = 3
_ADVICE = (
    "Abilities and new items' estimates will be wrong. Check that b is a difficulty and not an "
    "intercept or an easiness, that the ids match, that no guessing parameter was lost, and that "
    "`scale` is the bank's D."
)


def warnings(bank: Bank, drift: Drift) -> list[str]:
    """If the bank is off the θ scale, say only that, since it explains any misfit."""
    return bank.warnings or _contradicted(bank, drift)


def _contradicted(bank: Bank, drift: Drift) -> list[str]:
    rows, tallies = drift.table(bank, _FEWEST_RESPONSES)
    if len(rows) < _FEWEST_ITEMS:
        return []
    evidence = _many_are_off([bank.rows.ids[row] for row in rows], tallies) or _erratic(tallies)
    return [f"The bank contradicts the responses: {evidence}. {_ADVICE}"] if evidence else []


def _many_are_off(ids: list[str], tallies: Tallies) -> str | None:
    gaps = tallies.gradient / np.sqrt(tallies.weight * tallies.information)
    # A gap that all items share comes from the population that was assumed, not from the bank.
    gaps = np.abs(gaps - np.median(gaps))
    far = int((gaps > _FAR + _CRITICAL / np.sqrt(tallies.weight)).sum())
    if far < max(_SHARE * len(ids), _FEWEST_ITEMS):
        return None
    worst = ", ".join(ids[k] for k in np.argsort(-gaps)[:_NAMED])
    return (
        f"{far:,} of the {len(ids):,} operational items checked are far easier or harder than it "
        f"says, above all {worst}"
    )


def _erratic(tallies: Tallies) -> str | None:
    """An adaptive test that runs on a wrong bank can hide each item's gap, but not its misfit."""
    mean_square = float(np.median(tallies.infit))
    if mean_square < _ERRATIC + _CRITICAL * SD_OF_INFIT / np.sqrt(tallies.weight.sum()):
        return None
    return (
        f"the typical operational item's infit mean square is {mean_square:.2f}, where a bank that "
        "fits gives 1"
    )
